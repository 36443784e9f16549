package io.carillon.xxljob;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.platform.auth.Permission;
import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Who may call the management endpoints, and from where. */
class ManagementAccessTest {
    private static final String PASSWORD = "correct horse";

    private static TestNode node;
    private static ApiClient api;
    private static long job;
    private static long run;
    private static long group;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        api = node.api();
        node.executor("secret");
        api.createGroup("own");
        job = api.createJob("secret", "payroll", "handler: echo, param: payroll, enabled: false");
        run = api.trigger(job);
        api.awaitFire(run, "succeeded");
        group = node.database().number("select id from job_group where name = 'secret'");
        Map.of(
                        "viewer",
                        "role: viewer",
                        "operator",
                        "role: operator",
                        "editor",
                        "role: editor",
                        "outsider",
                        "roles: {own: editor}, scripts: true")
                .forEach((name, rights) -> api.post(
                                "users",
                                ApiClient.json(rights).put("name", name).put("password", PASSWORD))
                        .expect(201));
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void withoutALoginEachGenerationIsToldInItsOwnWay() {
        ApiClient stranger = new OldClient(node.url()).http();
        eachPath((path, permission) ->
                assertThat(stranger.post(path).text()).as(path).contains("not login"));

        ApiReply redirect = stranger.post("/xxl-job-admin/jobinfo/pageList").expect(302);
        assertThat(redirect.header("Location")).isEqualTo("/xxl-job-admin/toLogin");
        assertThat(stranger.get(redirect.header("Location")).expect(200).text()).contains("not login");
        stranger.withHeader("Cookie", "xxl_job_login_token=ended")
                .post("/jobinfo/pageList")
                .expect(200);
    }

    @Test
    void eachCallNeedsItsRole() {
        for (Permission held : List.of(Permission.VIEWER, Permission.OPERATOR, Permission.EDITOR)) {
            ApiClient http = OldClient.older(node.url(), held.name(), PASSWORD).http();

            eachPath((path, needed) -> assertThat(http.post(path).text().contains("This needs the"))
                    .as(held + " " + path)
                    .isEqualTo(needed.compareTo(held) > 0));
        }
        assertThat(OldClient.older(node.url(), "editor", PASSWORD).refused("/jobinfo/add", """
                        jobGroup: %d, jobDesc: code, scheduleType: NONE, executorRouteStrategy: FIRST,
                        executorBlockStrategy: SERIAL_EXECUTION, glueType: GLUE_SHELL, glueSource: date
                        """.formatted(group)))
                .contains("the right to edit scripts");
    }

    @Test
    void anotherGroupsJobsAreNeitherShownNorChanged() {
        OldClient outsider = OldClient.older(node.url(), "outsider", PASSWORD);
        JsonObject before = api.get("jobs/" + job).json();
        String everything = """
                id: %d, jobId: %1$d, logId: %d, jobGroup: %d, type: 9, jobDesc: x, scheduleType: NONE, glueType: BEAN,
                executorHandler: echo, executorRouteStrategy: FIRST, executorBlockStrategy: SERIAL_EXECUTION, glueSource: x
                """.formatted(job, run, group);

        eachPath((path, permission) ->
                assertThat(outsider.post(path, everything).encode()).as(path).doesNotContain("payroll", "secret"));
        outsider.ok("/joblog/clearLog", "type: 9");

        assertThat(api.get("jobs/" + job).json()).isEqualTo(before);
        assertThat(api.runs("group=secret")).hasSize(1);
        assertThat(api.get("jobs?group=secret").items()).hasSize(1);
    }

    @Test
    void neitherAGetNorAnotherSiteChangesAnything() {
        OldClient client = OldClient.older(node.url(), "operator", PASSWORD);
        ApiClient http = client.http();
        String start = "/jobinfo/start?id=" + job;

        assertThat(client.cookie()).containsIgnoringCase("HttpOnly").contains("SameSite=Strict");
        assertThat(http.get(start).text()).contains("must be sent as POST");
        assertThat(http.withHeader("Origin", "https://elsewhere.example")
                        .post(start)
                        .text())
                .contains("another site");
        assertThat(http.withHeader("Sec-Fetch-Site", "same-site").post(start).text())
                .contains("another site");
        assertThat(http.withHeader("Sec-Fetch-Site", "cross-site")
                        .get("/jobinfo/pageList")
                        .text())
                .contains("another site");
        assertThat(api.get("jobs/" + job).json().getBoolean("enabled")).isFalse();
    }

    @Test
    void theCookieIsGoodForTheseEndpointsOnlyAndUntilTheLogout() {
        OldClient client = OldClient.newer(node.url(), "viewer", PASSWORD);
        String secret = client.cookie().split("[=;]")[1];
        String[] console = node.api(null)
                .post("session", JsonObject.of("name", "viewer", "password", PASSWORD))
                .header("Set-Cookie")
                .split("[=;]");

        client.http().get("jobs").expect(401);
        node.api(null)
                .withHeader("Cookie", console[0] + "=" + secret)
                .get("jobs")
                .expect(401);
        node.api(null)
                .withHeader("Cookie", "XXL_JOB_LOGIN_IDENTITY=" + console[1])
                .get("/jobinfo/pageList")
                .expect(302);
        assertThat(client.page("/jobinfo/pageList")).hasSize(1);
        client.ok("/auth/logout", "");
        assertThat(client.refused("/jobinfo/pageList", "")).isEqualTo("not login");
    }

    private static void eachPath(BiConsumer<String, Permission> check) {
        node.node()
                .wiring()
                .xxlJobRoutes()
                .operations()
                .forEach(operation -> operation.paths().forEach(path -> check.accept(path, operation.permission())));
    }
}
