package io.carillon.access;

import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.carillon.server.config.Setting;
import io.carillon.testing.ApiClient;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class UsersAndTokensTest {
    private static TestNode node;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        node = TestNode.start(Map.of(Setting.ADMIN_PASSWORD, People.PASSWORD));
        api = node.api();
        node.executor("billing");
        api.createGroup("reports");
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void theLastAdministratorStaysEvenWhenTwoAreDemotedAtOnce() {
        long first = People.logIn(node, "admin").get("session").json().getLong("userId");
        long passwordless = api.post("users", json("name: locked, administrator: true"))
                .expect(201)
                .id();
        api.delete("users/" + first).expect(409);
        api.put("users/" + first, json("role: editor")).expect(409);
        api.delete("users/" + passwordless).expect(204);

        long second = People.create(node, "second", "administrator: true");
        assertThat(Stream.of(first, second)
                        .parallel()
                        .map(id -> api.put("users/" + id, json("role: editor")).status()))
                .containsExactlyInAnyOrder(200, 409);
    }

    @Test
    void badUsersAreRefusedByFieldAndAStaleEditToo() {
        long id = People.create(node, "Ann", "roles: {billing: viewer}");
        api.post("users", json("name: ANN")).problem(409, "name");
        List.of("admin-token", "'ann:ci'", "'(host)'", "' '")
                .forEach(name -> api.post("users", json("name: " + name)).problem(400, "name"));
        api.post("users", json("name: b, roles: {nowhere: viewer}")).problem(400, "roles.nowhere");
        api.post("users", json("name: b, roles: {billing: boss}")).problem(400, "roles.billing");
        assertThat(api.post("users", json("name: b, password: 123456789")).problem(400, "password"))
                .doesNotContain("1234");

        JsonObject read = api.get("users/" + id).json();
        api.put("users/" + id, read.copy().put("name", "Anna").put("scripts", true))
                .problem(400, "name");
        api.put("users/" + id, read.copy().put("scripts", true)).expect(200);
        api.put("users/" + id, read).problem(409, "version");
        JsonObject line = api.get("audit?action=update&from=2020-01-01T00:00:00Z&object=user/" + id)
                .items()
                .get(0);
        assertThat(List.of(line.getJsonObject("before"), line.getJsonObject("after")))
                .extracting(rights -> rights.getBoolean("scripts"))
                .containsExactly(false, true);
        assertThat(api.get("audit?to=2020-01-01T00:00:00Z").items()).isEmpty();
    }

    @Test
    void aTokenNeverOutranksItsMakerThenOrLater() {
        long id = People.create(node, "bo", "roles: {billing: operator}");
        ApiClient bo = People.logIn(node, "bo");
        List.of(
                        "administrator: true",
                        "role: viewer",
                        "roles: {billing: editor}",
                        "roles: {billing: viewer}, scripts: true")
                .forEach(
                        rights -> bo.post("tokens", json("name: ci, " + rights)).expect(403));
        bo.post("tokens", json("name: ci, roles: {reports: viewer}")).problem(400, "roles.reports");
        ApiClient ci = node.api(
                People.token(bo, "name: ci, roles: {billing: operator}").getString("token"));
        long job = api.createJob("billing", "by-token", "handler: echo");
        ci.trigger(job);
        assertThat(api.get("audit?who=bo:ci").items()).hasSize(1);
        ci.post("tokens", json("name: child, roles: {billing: viewer}")).expect(403);
        ci.get("sessions").expect(403);

        api.put("users/" + id, json("role: viewer")).expect(200);
        ci.post("jobs/" + job + "/trigger").expect(403);
        assertThat(ci.get("session").json().getJsonObject("roles")).isEqualTo(json("billing: viewer"));
        api.delete("users/" + id).expect(204);
        List.of(ci, bo).forEach(client -> client.get("session").expect(401));
    }

    @Test
    void aTokenEndsWhenRevokedOrExpired() {
        JsonObject revoked = People.token(api, "name: revoked, role: viewer, expiresIn: never");
        assertThat(revoked.getString("expiresAt")).isNull();
        api.post("tokens", json("name: revoked, role: viewer")).problem(409, "name");
        api.post("tokens", json("name: past, role: viewer, expiresAt: '2020-01-01T00:00:00Z'"))
                .problem(400, "expiresAt");
        node.api(revoked.getString("token")).get("jobs").expect(200);
        api.delete("tokens/" + revoked.getLong("id")).expect(204);
        node.api(revoked.getString("token")).get("jobs").expect(401);

        JsonObject expired = People.token(api, "name: expired, role: viewer");
        node.database().execute("update api_token set expires_at = now() where name = 'expired'");
        node.api(expired.getString("token")).get("jobs").expect(401);
    }

    @Test
    void aTokenInUseIsNotReadForEachRequest() {
        String secret = People.token(api, "name: busy, role: operator").getString("token");
        Identities identities = node.node().wiring().access().identities();
        Set<Identity> reads = Collections.newSetFromMap(new IdentityHashMap<>());
        IntStream.range(0, 5000)
                .forEach(i -> reads.add(identities.ofToken(secret).await().orElseThrow()));
        assertThat(reads.size()).isLessThan(50);
    }

    @Test
    void revokingATokenEndsTheLogThatItFollows() throws Exception {
        JsonObject token = People.token(api, "name: follower, role: viewer");
        long run = api.trigger(api.createJob("billing", "long", "handler: sleep, param: '600000'"));
        api.awaitFire(run, "running");
        HttpRequest follow = HttpRequest.newBuilder(URI.create(node.url() + "/api/v1/runs/" + run + "/log"))
                .header("Accept", "text/event-stream")
                .header("Authorization", "Bearer " + token.getString("token"))
                .build();
        HttpResponse<InputStream> stream =
                HttpClient.newHttpClient().send(follow, HttpResponse.BodyHandlers.ofInputStream());
        assertThat(stream.statusCode()).isEqualTo(200);

        api.delete("tokens/" + token.getLong("id")).expect(204);
        CompletableFuture<Void> rest = CompletableFuture.runAsync(
                () -> assertThatThrownBy(stream.body()::readAllBytes).isInstanceOf(IOException.class));
        assertThat(rest).succeedsWithin(ApiClient.PATIENCE);
        api.post("runs/" + run + "/kill").expect(202);
    }

    @Test
    void totalsBulkCallsChildrenAndStepsStayWithinOnesGroups() {
        long job = api.createJob("billing", "private", "handler: fail");
        api.awaitFire(api.trigger(job), "failed");
        ApiClient outsider = People.createAndLogIn(node, "outsider", "roles: {reports: editor}");
        JsonObject all = json("from: '2020-01-01T00:00:00Z', to: '2090-01-01T00:00:00Z', dryRun: true");
        assertThat(api.post("runs/rerun", all).json().getInteger("fires")).isPositive();
        assertThat(api.get("overview/hours").items()).isNotEmpty();

        assertThat(outsider.post("runs/rerun", all).json().getInteger("fires")).isZero();
        assertThat(outsider.post("jobs/bulk", json("action: delete, filter: {}"))
                        .json()
                        .getInteger("matched"))
                .isZero();
        List.of("overview/hours", "overview/hours?group=billing", "runs?job=" + job, "jobs?q=private")
                .forEach(path -> assertThat(outsider.get(path).items()).isEmpty());
        assertThat(outsider.get("overview/attention")
                        .json()
                        .getJsonObject("failing")
                        .getInteger("count"))
                .isZero();
        outsider.post("jobs", json("group: reports, name: a, handler: echo, children: [billing/private]"))
                .problem(400, "children[0]");
        outsider.post("flows", json("group: reports, name: a, steps: [{name: a, job: billing/private}]"))
                .problem(400, "steps[0].job");
    }

    @Test
    void noSecretReachesTheLogEvenAtDebugLevel() {
        Logger ours = (Logger) LoggerFactory.getLogger("io.carillon");
        ListAppender<ILoggingEvent> lines = new ListAppender<>();
        Level level = ours.getLevel();
        lines.start();
        ours.addAppender(lines);
        ours.setLevel(Level.DEBUG);
        try {
            ApiClient cy = People.createAndLogIn(node, "cy", "role: viewer");
            String token = People.token(cy, "name: ci, role: viewer").getString("token");
            People.attempt(node.api(null), People.PASSWORD, "in the wrong field")
                    .expect(401);
            String groupToken = node.executor("logged").token();

            assertThat(List.copyOf(lines.list).toString())
                    .contains("logged")
                    .doesNotContain(People.PASSWORD, token, groupToken);
            assertThat(node.database()
                            .query(
                                    "select t::text from audit t union all select t::text from login_failure t union all select t::text from api_token t")
                            .toString())
                    .doesNotContain(People.PASSWORD, token);
        } finally {
            ours.setLevel(level);
            ours.detachAppender(lines);
        }
    }
}
