package io.carillon.access;

import static io.carillon.access.People.PASSWORD;
import static io.carillon.access.People.attempt;
import static io.carillon.testing.ApiClient.await;
import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.access.login.SessionScope;
import io.carillon.access.token.AdminToken;
import io.carillon.access.user.RightsInput;
import io.carillon.platform.auth.Visitor;
import io.carillon.server.Wiring;
import io.carillon.server.config.Setting;
import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoginTest {
    private static TestNode node;
    private static TestNode other;

    @BeforeAll
    static void start() {
        node = TestNode.start(Map.of(Setting.TRUST_PROXY, "true"));
        other = TestNode.on(
                node.database(), Map.of(Setting.TRUST_PROXY, "true", Setting.ADMIN_PASSWORD, "comes too late"));
    }

    @AfterAll
    static void stop() {
        other.close();
        node.close();
    }

    @Test
    void onlyTheFirstStartMakesAPasswordAndOnlyItsOwnerCanReadIt() throws Exception {
        Path file = node.node().wiring().config().dataDir().resolve("admin-password");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(attempt(other.api(null), "admin", Files.readString(file).strip())
                        .expect(200)
                        .json()
                        .getBoolean("administrator"))
                .isTrue();
        attempt(other.api(null), "admin", "comes too late").expect(401);
    }

    @Test
    void aSessionIsGoodOnEveryNodeUntilItsUserLogsOut() {
        People.create(node, "Zoë", "role: viewer");
        ApiReply login = attempt(node.api(null), " ZOË ", PASSWORD);
        assertThat(login.header("Set-Cookie"))
                .containsIgnoringCase("HttpOnly")
                .contains("SameSite=Strict", "Path=/;")
                .doesNotContain("Secure");
        ApiClient here = node.api(null).withHeader("Cookie", People.cookie(login));
        ApiClient there = other.api(null).withHeader("Cookie", People.cookie(login));
        assertThat(there.get("session").expect(200).json().getMap())
                .containsEntry("name", "Zoë")
                .containsEntry("role", "viewer");

        assertThat(here.delete("session").expect(204).header("Set-Cookie")).contains("Max-Age=0");
        here.get("session").expect(401);
        await(() -> there.get("session").status(), status -> status == 401);
    }

    @Test
    void aSessionEndsWhenIdleAndWhenOldEvenWithNoNotice() {
        ApiClient idle = People.createAndLogIn(node, "idle", "");
        ApiClient old = People.createAndLogIn(node, "old", "");
        List.of(idle, old).forEach(client -> client.get("session").expect(200));
        String whose = " where account_id = (select id from account where name = ?)";
        node.database().execute("update login_session set seen_at = now() - interval '121 minutes'" + whose, "idle");
        node.database().execute("update login_session set expires_at = now()" + whose, "old");
        List.of(idle, old).forEach(client -> await(() -> client.get("session").status(), status -> status == 401));
    }

    @Test
    void usersSeeAndEndOnlyTheirOwnSessions() {
        ApiClient laptop = People.createAndLogIn(node, "ann", "");
        ApiClient phone = People.logIn(node, "ann");
        List<JsonObject> sessions = laptop.get("sessions").items();
        assertThat(sessions)
                .extracting(session -> session.getBoolean("current"))
                .containsExactly(false, true);
        String phones = "sessions/" + sessions.get(0).getLong("id");
        People.createAndLogIn(node, "bob", "role: editor").delete(phones).expect(404);
        phone.get("session").expect(200);
        laptop.delete(phones).expect(204);
        phone.get("session").expect(401);
    }

    @Test
    void changingOnesPasswordEndsTheOtherSessions() {
        ApiClient laptop = People.createAndLogIn(node, "cy", "");
        ApiClient phone = People.logIn(node, "cy");
        laptop.put("session/password", json("current: guessed, password: another password"))
                .problem(400, "current");
        laptop.put("session/password", json("password: short").put("current", PASSWORD))
                .problem(400, "password");
        phone.get("session").expect(200);
        laptop.put("session/password", json("password: another password").put("current", PASSWORD))
                .expect(204);
        phone.get("session").expect(401);
        laptop.get("session").expect(200);
        attempt(node.api(null), "cy", PASSWORD).expect(401);
        attempt(node.api(null), "cy", "another password").expect(200);
    }

    @Test
    void allOfALongPasswordCounts() {
        String start = "密码".repeat(40);
        node.api()
                .post("users", JsonObject.of("name", "long", "password", start + "é"))
                .expect(201);
        attempt(node.api(null), "long", start + "x").expect(401);
        attempt(node.api(null), "long", start + "e\u0301").expect(200);
    }

    @Test
    void knownAndUnknownNamesAreRefusedAndThrottledAlikeAcrossNodes() {
        long id = People.create(node, "dee", "");
        for (int i = 0; i < 7; i++) {
            ApiClient guesser = from(i % 2 == 0 ? node : other, "203.0.113." + i + ", 192.0.2.1");
            assertThat(attempt(guesser, "dee", "wrong")
                            .expect(i < 5 ? 401 : 429)
                            .text())
                    .isEqualTo(attempt(guesser, "nobody", "wrong").text());
        }
        attempt(from(node, "192.0.2.1"), "dee", PASSWORD).expect(429);
        attempt(from(node, "192.0.2.2"), "dee", PASSWORD).expect(200);
        assertThat(node.api().get("audit?object=user/" + id).items())
                .extracting(line -> line.getString("action"))
                .containsExactly(
                        "login",
                        "login_failed",
                        "login_failed",
                        "login_failed",
                        "login_failed",
                        "login_failed",
                        "create");

        node.database().execute("update login_failure set at = at - interval '5 minutes'");
        attempt(from(node, "192.0.2.1"), "dee", PASSWORD).expect(200);
    }

    @Test
    void wrongPasswordsFromManyAddressesLeaveTheUsersOwnOpen() {
        long id = People.create(node, "eve", "");
        attempt(from(node, "2001:db8:1::1"), "eve", PASSWORD).expect(200);
        IntStream.range(0, 20)
                .forEach(i ->
                        attempt(from(node, "198.51.100." + i), "eve", "wrong").expect(401));
        attempt(from(other, "198.51.100.99"), "eve", PASSWORD).expect(429);
        attempt(from(other, "[2001:db8:1::2]:4711"), "eve", PASSWORD).expect(200);

        node.api()
                .put("users/" + id + "/password", json("password: set by the administrator"))
                .expect(204);
        attempt(from(other, "198.51.100.99"), "eve", "set by the administrator").expect(200);
    }

    @Test
    void attemptsAtOnceGetNoMoreTriesAndRightOnesAllPass() {
        People.create(node, "fay", "");
        assertThat(atOnce("fay", PASSWORD)).containsOnly(200);
        assertThat(atOnce("fay", "wrong"))
                .containsOnly(401, 429)
                .filteredOn(status -> status == 401)
                .hasSize(5);
    }

    @Test
    void aCookieChangesNothingFromAnotherOrigin() {
        ApiClient gil = People.createAndLogIn(node, "gil", "role: viewer");
        JsonObject token = json("name: ci, role: viewer");
        for (String origin :
                List.of("http://elsewhere.example", "http://127.0.0.1:1", "null", node.url() + ".example")) {
            gil.withHeader("Origin", origin).post("tokens", token).expect(403);
            attempt(node.api(null).withHeader("Origin", origin), "gil", PASSWORD)
                    .expect(403);
        }
        gil.withHeader("Sec-Fetch-Site", "same-site").post("tokens", token).expect(403);
        gil.withHeader("Authorization", "Bearer wrong").post("tokens", token).expect(401);
        gil.withHeader("Origin", node.url()).post("tokens", token).expect(201);
    }

    @Test
    void aSessionIsGoodForItsOwnScopeOnly() {
        People.create(node, "hal", "role: editor");
        Access access = node.node().wiring().access();
        String cookie = access.logins()
                .logIn("hal", PASSWORD, SessionScope.XXL_JOB, new Visitor("127.0.0.1", ""))
                .await()
                .cookie();
        assertThat(access.identities().ofSession(cookie, SessionScope.XXL_JOB).await())
                .isPresent();
        node.api(null)
                .withHeader("Cookie", "carillon_session=" + cookie)
                .get("jobs")
                .expect(401);
        node.api(cookie).get("jobs").expect(401);
    }

    @ParameterizedTest
    @ValueSource(strings = {"MD5", "SHA-256"})
    void anImportedDigestIsWrappedAndReplacedAtTheFirstLogin(String algorithm) throws Exception {
        Wiring services = node.node().wiring();
        String digest = HexFormat.of()
                .formatHex(MessageDigest.getInstance(algorithm).digest("旧 pw".getBytes(StandardCharsets.UTF_8)));
        String wrapped = services.access().passwords().wrap(digest).await();
        services.backend()
                .change(
                        AdminToken.HOLDER,
                        work -> services.access()
                                .users()
                                .createIfAbsent(
                                        work, algorithm, wrapped, new RightsInput(false, null, Map.of(), false)))
                .await();
        assertThat(wrapped).doesNotContain(digest);

        attempt(node.api(null), algorithm, digest).expect(401);
        attempt(node.api(null), algorithm, "旧 pw").expect(200);
        assertThat(node.database()
                        .number("select count(*) from account where name = ? and password like 'hmac:%'", algorithm))
                .isOne();
        attempt(node.api(null), algorithm, "旧 pw").expect(200);
    }

    @Test
    void aUserWithNoPasswordCannotLogIn() {
        assertThat(node.api()
                        .post("users", json("name: ivy"))
                        .expect(201)
                        .json()
                        .getBoolean("hasPassword"))
                .isFalse();
        attempt(node.api(null), "ivy", "").expect(401);
    }

    private static List<Integer> atOnce(String name, String password) {
        List<CompletableFuture<Integer>> replies = IntStream.range(0, 8)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> attempt(from(node, "192.0.2.77"), name, password).status(),
                        task -> new Thread(task).start()))
                .toList();
        return replies.stream().map(CompletableFuture::join).toList();
    }

    /** As a proxy passes on a client at this address. */
    private static ApiClient from(TestNode at, String address) {
        return at.api(null).withHeader("X-Forwarded-For", address);
    }
}
