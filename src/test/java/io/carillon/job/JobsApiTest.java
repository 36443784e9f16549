package io.carillon.job;

import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.http.Authenticator;
import io.carillon.server.config.Setting;
import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestNode;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class JobsApiTest {
    private static TestNode node;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        Map<String, Role> roles = Map.of("viewer", Role.VIEWER, "editor", Role.EDITOR);
        node = TestNode.start(
                Map.of(Setting.ZONE, "Asia/Shanghai"),
                Authenticator.bearer(token -> Future.succeededFuture(Optional.ofNullable(roles.get(token))
                        .map(role -> new Principal(token, false, null, Map.of(1, role), false)))));
        api = node.api();
        List.of("g", "hidden", "many").forEach(api::createGroup);
    }

    @Test
    void labelsAreStoredAndBadOnesNamed() {
        api.createGroup("labelled");
        long job = api.createJob("labelled", "canary", "handler: echo, labels: {zone: east, version: 2}");
        assertThat(api.get("jobs/" + job).json().getJsonObject("labels")).isEqualTo(json("zone: east, version: '2'"));
        api.post("jobs", json("group: labelled, name: bad, handler: echo, labels: {zone: 'a b'}"))
                .problem(400, "labels.zone");
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void whatGetGivesCanBePutBackAndAStaleVersionIsRefused() {
        String path = "jobs/" + api.createJob("g", "hourly", "handler: echo, schedule: {every: 1h}");
        JsonObject job = api.get(path).json();

        assertThat(api.put(path, job).expect(200).json()).isEqualTo(job);
        assertThat(api.put(path, job.put("param", "x")).json().getString("nextFireAt"))
                .isNotNull()
                .isEqualTo(job.getString("nextFireAt"));
        api.put(path, job).problem(409, "version");
        assertThat(api.post(path + "/pause").json().getString("nextFireAt")).isNull();
        assertThat(api.put(path, json("group: g, name: hourly, handler: echo"))
                        .json()
                        .getBoolean("enabled"))
                .isFalse();
        api.post("jobs", json("group: g, name: hourly, handler: echo")).problem(409, "name");
        assertThat(api.get("audit?object=" + path.replace("jobs", "job")).items())
                .extracting(line -> line.getString("action"))
                .containsExactly("update", "pause", "update", "create");
    }

    @Test
    void tenThousandJobsAreCreatedPagedAndPausedInBulk() {
        List<JsonObject> jobs = IntStream.range(0, 10_000)
                .mapToObj(i -> JsonObject.of(
                        "group",
                        "many",
                        "name",
                        "j" + i,
                        "handler",
                        "echo",
                        "schedule",
                        JsonObject.of("cron", "0 0 1 1 *"),
                        "children",
                        i == 9999 ? List.of() : List.of("j" + (i + 1))))
                .toList();
        assertThat(api.post("jobs", jobs).expect(201).items())
                .hasSize(10_000)
                .first()
                .satisfies(job -> assertThat(job.getJsonObject("schedule").getString("zone"))
                        .isEqualTo("Asia/Shanghai"));

        String next = api.get("jobs?group=many&limit=2").json().getString("next");
        assertThat(names("group=many&limit=2&cursor=" + next)).containsExactly("j2", "j3");
        assertThat(api.post("jobs/bulk", json("action: pause, filter: {group: many, q: J999}, dryRun: true"))
                        .json()
                        .getInteger("changed"))
                .isEqualTo(11);
        assertThat(names("group=many&enabled=false")).isEmpty();
        api.post("jobs/bulk", json("action: pause, filter: {group: many, q: J999}"))
                .expect(200);
        assertThat(names("group=many&enabled=false")).hasSize(11);
    }

    @Test
    void aCycleIsRefusedEvenWhenItsHalvesAreSavedAtOnceAndADeletedChildDropsOut() {
        Map<String, Long> ids =
                Map.of("a", api.createJob("g", "a", "handler: echo"), "b", api.createJob("g", "b", "handler: echo"));
        List<ApiReply> replies = Stream.of("a", "b")
                .parallel()
                .map(name -> api.put(
                        "jobs/" + ids.get(name),
                        json("group: g, handler: echo, name: %s, children: [%s]"
                                .formatted(name, name.equals("a") ? "b" : "a"))))
                .sorted(Comparator.comparingInt(ApiReply::status))
                .toList();

        assertThat(replies.get(1).problem(400, "children")).contains("g/a -> g/b -> g/a");
        JsonObject parent = replies.get(0).expect(200).json();
        api.delete("jobs/" + ids.get(parent.getJsonArray("children").getString(0)))
                .expect(204);
        assertThat(api.get("jobs/" + parent.getLong("id")).json().getJsonArray("children"))
                .isEmpty();
    }

    @Test
    void anEarlierScriptIsRestoredAndNoSourceReachesTheAuditTrail() {
        String path = "jobs/" + api.createJob("g", "script", "script: {language: shell, source: echo secret-one}");
        api.put(path, json("group: g, name: script, script: {language: shell, source: echo two}, scriptNote: second"))
                .expect(200);
        List<JsonObject> versions = api.get(path + "/scripts").items();

        assertThat(versions).extracting(version -> version.getString("note")).containsExactly("second", "");
        assertThat(api.post(path + "/scripts/" + versions.get(1).getLong("version") + "/restore")
                        .text())
                .contains("secret-one");
        assertThat(api.get(path + "/scripts").items()).hasSize(3);
        assertThat(api.get("audit?group=g").text()).doesNotContain("secret-one");
    }

    @Test
    void rolesHoldForJobsChildrenRunsAndTotals() {
        long hidden = api.createJob("hidden", "private", "handler: echo");
        long fire = api.trigger(hidden);
        long parent = api.createJob("g", "parent", "handler: echo, children: [hidden/private]");
        long command = api.createJob("g", "command", "handler: command, param: date");
        ApiClient editor = node.api("editor");

        List.of("jobs/" + hidden, "runs/" + fire, "fires/" + fire, "runs/" + fire + "/log", "groups/hidden")
                .forEach(path -> editor.get(path).expect(404));
        List.of("jobs", "runs", "groups", "overview/attention", "overview/load", "overview/hours")
                .forEach(path -> assertThat(editor.get(path).expect(200).text()).doesNotContain("hidden"));
        editor.post("jobs/" + hidden + "/trigger").expect(404);
        editor.put("jobs/" + hidden, json("group: g, name: stolen, handler: echo"))
                .expect(404);
        editor.post("jobs", json("group: g, name: x, handler: echo, children: [hidden/private]"))
                .problem(400, "children[0]");
        editor.post("jobs", json("group: g, name: x, script: {language: shell, source: date}"))
                .expect(403);
        editor.post("jobs/" + command + "/trigger", json("param: whoami")).expect(403);
        node.api("viewer").post("jobs/" + parent + "/pause").expect(403);
        editor.put("jobs/" + parent, editor.get("jobs/" + parent).json().put("param", "x"))
                .expect(200);
        assertThat(api.get("jobs/" + parent).json().getJsonArray("children")).containsExactly("hidden/private");
    }

    @Test
    void anIdempotencyKeyMakesOneFireAcrossNodesAndAFullQueueGives429() {
        long job = api.createJob("g", "queued", "handler: echo, queueLimit: 2");
        try (TestNode other = TestNode.on(node.database(), Map.of())) {
            assertThat(IntStream.range(0, 20)
                            .parallel()
                            .mapToObj(i -> (i % 2 == 0 ? api : other.api()).trigger(job, "idempotencyKey: k"))
                            .distinct())
                    .hasSize(1);
        }
        api.trigger(job);
        assertThat(api.get("runs/" + api.trigger(job, "at: '2020-01-01T00:00:00Z'"))
                        .json()
                        .getString("scheduledAt"))
                .isEqualTo("2020-01-01T00:00:00Z");
        api.post("jobs/" + job + "/trigger").expect(429);
        api.post("jobs/" + job + "/trigger", json("executor: 'http://127.0.0.1:1'"))
                .problem(400, "executor");
    }

    @Test
    void aPreviewFollowsTheZoneAndTheLanguage() {
        JsonObject preview = api.withHeader("Accept-Language", "zh-CN,en;q=0.5")
                .post(
                        "schedules/preview",
                        json("schedule: {cron: '30 2 * * *'}, after: '2030-01-01T00:00:00Z', count: 1"))
                .json();
        assertThat(preview.getJsonArray("next")).containsExactly("2030-01-01T18:30:00Z");
        assertThat(preview.getString("description")).contains("每天");
    }

    private static List<String> names(String query) {
        return api.get("jobs?" + query).items().stream()
                .map(job -> job.getString("name"))
                .toList();
    }
}
