package io.carillon.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.platform.http.Endpoint;
import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Calls every route as every kind of person, on real objects. A new route needs a line in {@code route-rights.txt}. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RouteByRoleTest {
    /** All that a request can change and the engine by itself does not. */
    private static final String STORED = Stream.concat(
                    Stream.of(
                                    "job",
                                    "job_group",
                                    "job_script",
                                    "calendar",
                                    "resource",
                                    "flow_version",
                                    "account",
                                    "group_role")
                            .map(table -> "select string_agg(t::text, '' order by t::text) from " + table + " t"),
                    Stream.of(
                            "select held from installation",
                            "select count(*) + count(closed_at) from task",
                            "select count(*) from audit",
                            "select count(*) from alert_channel",
                            "select count(*) from api_token",
                            "select count(*) from login_session",
                            "select count(*) from (select fire_id from live_run union select fire_id from run) fires"))
            .collect(Collectors.joining("), (", "select md5(concat_ws(' ', (", "))) as state"));

    /** Calls that succeed without changing anything here, and those on tasks, which are too many: they leave no audit line. */
    private static final String WITHOUT_EFFECT = ".*(preview|resume|restore|runs/rerun|/tasks.*)";

    private static final Map<String, ApiClient> PEOPLE = new LinkedHashMap<>();
    private static final List<String> SECRETS = new ArrayList<>();
    private static TestNode node;
    private static Estate estate;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        estate = new Estate(node);
        PEOPLE.put("anonymous", node.api(null));
        join("outsider", "roles: {other: editor}, scripts: true");
        join("viewer", "roles: {payroll: viewer}, scripts: true");
        join("operator", "roles: {payroll: operator}");
        join("editor", "roles: {payroll: editor}");
        join("scripter", "roles: {payroll: editor}, scripts: true");
        join("administrator", "administrator: true");
        SECRETS.addAll(List.of(
                People.PASSWORD,
                TestNode.ADMIN_TOKEN,
                Estate.HOOK_SECRET,
                Estate.HOOK_PATH,
                "$2a$",
                People.token(node.api(), "name: ci, role: viewer").getString("token")));
        node.database()
                .query(
                        "select token as secret from job_group union select hash from api_token union select hash from login_session union select admin_token_hash from installation")
                .forEach(row -> SECRETS.add((String) row.get("secret")));
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    @Order(1)
    void everyDocumentedRouteHasALineInRouteRightsTxt() throws IOException {
        assertThat(node.node().wiring().routes().endpoints().stream()
                        .filter(Endpoint::documented)
                        .map(Endpoint::toString))
                .hasSameElementsAs(
                        RouteRight.all().stream().map(RouteRight::endpoint).toList());
    }

    @Test
    @Order(2)
    void routesOutsideTheApiDoNothingForAConsoleSessionAndShowNothingPrivate() {
        Object before = stored();
        for (Endpoint endpoint : node.node().wiring().routes().endpoints().stream()
                .filter(each -> !each.documented())
                .toList()) {
            String path = endpoint.path().replaceAll("\\{\\w+}|\\*", "1");
            PEOPLE.forEach((name, client) -> assertThat(
                            client.send(endpoint.method().name(), path, null).text())
                    .as("%s as %s", endpoint, name)
                    .doesNotContain("payroll-")
                    .doesNotContain(SECRETS));
            assertThat(stored()).as("what is stored after %s", endpoint).isEqualTo(before);
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("io.carillon.access.RouteRight#all")
    @Order(3)
    void onlyThoseWithTheRightGetThrough(RouteRight right) {
        RouteRight.Request request = right.request(estate);
        Object before = stored();
        PEOPLE.keySet().stream()
                .filter(name -> !right.allowed().contains(name))
                .forEach(name -> refuses(request, name));
        assertThat(stored()).as("what is stored after the refusals").isEqualTo(before);

        boolean reads = right.method().equals("GET");
        for (String name : right.allowed()) {
            serves(right, reads || name.equals(right.allowed().get(0)) ? request : right.request(estate), name);
        }
        if (reads) {
            assertThat(stored()).as("what is stored after a GET").isEqualTo(before);
        }
    }

    @Test
    @Order(4)
    void theAuditTrailOfAllThatHoldsNoSecret() {
        assertThat(node.database().query("select * from audit").toString())
                .contains("set_password", "rotate_token")
                .doesNotContain(SECRETS)
                .doesNotContain(Identities.TOKEN_PREFIX);
    }

    private static void refuses(RouteRight.Request request, String name) {
        ApiReply reply = request.sendAs(PEOPLE.get(name));
        // To an outsider, a group that is named in a body is a field with a wrong value.
        boolean unknownGroup = reply.status() == 400 && reply.text().contains("there is no group");
        assertThat(unknownGroup ? 404 : reply.status())
                .as("%s as %s gave %s", request, name, reply.text())
                .isIn(name.equals("anonymous") ? List.of(401) : List.of(403, 404));
        assertThat(reply.text()).doesNotContain(SECRETS);
        if (name.equals("outsider")) {
            assertThat(reply.text()).doesNotContain("payroll-");
        }
    }

    private static void serves(RouteRight right, RouteRight.Request request, String name) {
        long lastLine = node.database().number("select max(id) from audit");
        ApiReply reply = request.sendAs(PEOPLE.get(name));
        assertThat(reply.status())
                .as("%s as %s gave %s", request, name, reply.text())
                .matches(status -> status / 100 == 2 || status == right.alsoAccepted());
        assertThat(reply.text()).doesNotContain(SECRETS);
        if (name.equals("outsider") && !right.who().equals("anyone")) {
            assertThat(reply.text()).as("%s as an outsider", request).doesNotContain(Estate.GROUP);
        }
        if (!right.method().equals("GET")
                && reply.status() < 300
                && !right.who().equals("anyone")
                && !right.route().matches(WITHOUT_EFFECT)) {
            assertThat(node.database().number("select count(*) from audit where id > ? and who = ?", lastLine, name))
                    .as("audit lines of %s as %s", request, name)
                    .isPositive();
        }
    }

    private static void join(String name, String rights) {
        People.create(node, name, rights);
        String cookie = People.cookie(People.attempt(node.api(null), name, People.PASSWORD));
        SECRETS.add(cookie.substring(cookie.indexOf('=') + 1));
        PEOPLE.put(name, node.api(null).withHeader("Cookie", cookie));
    }

    private static Object stored() {
        return node.database().query(STORED).get(0).get("state");
    }
}
