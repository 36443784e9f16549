package io.carillon.access;

import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.server.config.Setting;
import io.carillon.testing.ApiClient;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SingleSignOnTest {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final StandInProvider PROVIDER = new StandInProvider();
    private static final String PUBLIC_URL = "https://ops.invalid/jobs";

    /** Where the console is sent, and the session's cookie if there is one. */
    private record Arrival(String outcome, String cookie) {
        ApiClient api() {
            return node.api(null).withHeader("Cookie", cookie.split(";", 2)[0]);
        }
    }

    /** What a browser has when the provider sends it back. */
    private record Return(String query, String cookie) {}

    private static TestNode node;

    @BeforeAll
    static void start() {
        node = TestNode.start(Map.of(
                Setting.BASE_PATH,
                "/jobs",
                Setting.PUBLIC_URL,
                PUBLIC_URL,
                Setting.ADMIN_PASSWORD,
                "correct horse",
                Setting.OIDC_ISSUER,
                PROVIDER.issuer(),
                Setting.OIDC_CLIENT_ID,
                "carillon",
                Setting.OIDC_CLIENT_SECRET,
                "s3cret+/=%20:",
                Setting.OIDC_PASSWORD_LOGIN,
                "false",
                Setting.OIDC_SESSION_LIFETIME,
                "30m",
                Setting.OIDC_ROLES,
                json("admins: {administrator: true}, staff: {role: viewer, roles: {g: viewer}}, team: {roles: {g: editor, unmade: editor}}")
                        .encode()));
        node.api().createGroup("g");
    }

    @AfterAll
    static void stop() {
        node.close();
        PROVIDER.close();
    }

    @Test
    void groupsGiveRightsAtEverySignInAndNoMappedGroupTakesThemAway() throws Exception {
        Arrival first = signIn("sub: a1, preferred_username: ann, groups: [staff, team, other]");
        JsonObject session = first.api().get("session").json();
        assertThat(PROVIDER.credentials()).isEqualTo("carillon:s3cret+/=%20:");
        assertThat(first.cookie()).contains("Secure", "SameSite=Strict", "Path=/jobs");
        assertThat(session.getMap()).containsEntry("name", "ann").containsEntry("role", "viewer");
        assertThat(session.getJsonObject("roles")).isEqualTo(json("g: editor"));
        assertThat(Instant.parse(session.getString("expiresAt")))
                .isBefore(Instant.now().plus(Duration.ofMinutes(31)));
        ApiClient token = node.api(first.api()
                .post("tokens", json("name: ci, roles: {g: editor}"))
                .json()
                .getString("token"));

        JsonObject again = signIn("sub: a1, preferred_username: renamed, groups: staff")
                .api()
                .get("session")
                .json();
        assertThat(again.getLong("userId")).isEqualTo(session.getLong("userId"));
        assertThat(token.get("session").json().getJsonObject("roles")).isEqualTo(json("g: viewer"));

        assertThat(signIn("sub: a1, groups: [other]")).isEqualTo(new Arrival("unmapped", ""));
        first.api().get("session").expect(401);
        token.get("groups/g").expect(403);
        assertThat(signIn("sub: b1, preferred_username: stranger").outcome()).isEqualTo("unmapped");
        assertThat(node.api().get("users").text()).doesNotContain("stranger");
    }

    @Test
    void aNameAtTheProviderTakesOverNobodyAndGetsNoPassword() throws Exception {
        JsonObject session = signIn("sub: c1, preferred_username: Admin, groups: [staff]")
                .api()
                .get("session")
                .json();

        assertThat(session.getString("name")).startsWith("Admin-");
        assertThat(session.getBoolean("administrator")).isFalse();
        assertThat(signIn("sub: c2, preferred_username: admin-token, groups: [staff]")
                        .api()
                        .get("session")
                        .json()
                        .getString("name"))
                .isEqualTo("user");
        node.api()
                .put("users/" + session.getLong("userId") + "/password", json("password: correct horse"))
                .expect(409);
        node.api()
                .put("users/" + session.getLong("userId"), json("administrator: true"))
                .expect(409);
        assertThat(node.api(null)
                        .post("session", json("name: admin, password: correct horse"))
                        .problem(403, null))
                .contains("turned off");
    }

    @Test
    void tokensWorkOnlyWhileTheProviderHasLatelyVouchedForTheirOwner() throws Exception {
        String claims = "sub: d1, preferred_username: dan, groups: [admins]";
        ApiClient token = node.api(signIn(claims)
                .api()
                .post("tokens", json("name: ci, role: viewer, expiresIn: never"))
                .json()
                .getString("token"));

        assertThat(
                        node.database()
                                .number(
                                        "with aged as (update account set vouched_until = vouched_until - interval '7 days' where subject = 'd1' returning 1) select count(*) from aged"))
                .isOne();
        token.get("session").expect(401);
        signIn(claims);
        token.get("session").expect(200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "exp: 1000",
                "exp: null",
                "nonce: of-an-earlier-sign-in",
                "aud: another",
                "aud: null",
                "iss: 'https://other.invalid'",
                "sub: ''"
            })
    void aTokenWithAWrongClaimIsRefused(String wrong) throws Exception {
        PROVIDER.signsIn(json("sub: e1, groups: [admins]").mergeIn(json(wrong)));

        assertThat(arrive(visitProvider())).isEqualTo(new Arrival("failed", ""));
    }

    @Test
    void onlyAPublishedKeyCountsAndANewOneDoesAtOnce() throws Exception {
        String claims = "sub: f1, preferred_username: fay, groups: [admins]";
        PROVIDER.signWith(StandInProvider.newKey());
        Arrival forged = signIn(claims);
        PROVIDER.signWith(null);
        Arrival unsigned = signIn(claims);
        PROVIDER.rotateKey();

        assertThat(List.of(forged, unsigned)).containsOnly(new Arrival("failed", ""));
        assertThat(signIn(claims).outcome()).isEqualTo("done");
    }

    @Test
    void theWayBackWorksOnceAndOnlyInTheBrowserThatLeft() throws Exception {
        PROVIDER.signsIn(json("sub: g1, preferred_username: gil, groups: [staff]"));
        Return mine = visitProvider();

        assertThat(arrive(new Return(mine.query(), visitProvider().cookie()))).isEqualTo(new Arrival("expired", ""));
        Arrival arrival = arrive(mine);
        assertThat(arrival.outcome()).isEqualTo("done");
        assertThat(arrive(mine)).isEqualTo(new Arrival("failed", ""));
        assertThat(arrival.api().get("session/provider-logout").json().getString("url"))
                .startsWith(PROVIDER.issuer() + "/logout?")
                .contains("id_token_hint=ey");
    }

    private static Arrival signIn(String claims) throws Exception {
        PROVIDER.signsIn(json(claims));
        return arrive(visitProvider());
    }

    private static Return visitProvider() throws Exception {
        HttpResponse<Void> left = get(node.url() + "/oidc/login", "none=");
        String back = location(get(location(left), "none="));
        assertThat(back).startsWith(PUBLIC_URL + "/oidc/callback?");
        return new Return(
                URI.create(back).getRawQuery(),
                left.headers().firstValue("Set-Cookie").orElseThrow().split(";", 2)[0]);
    }

    private static Arrival arrive(Return back) throws Exception {
        HttpResponse<Void> reply = get(node.url() + "/oidc/callback?" + back.query(), back.cookie());
        return new Arrival(
                location(reply).replace(PUBLIC_URL + "/#/sign-on/", ""),
                reply.headers().allValues("Set-Cookie").stream()
                        .filter(cookie -> cookie.startsWith(Credentials.COOKIE))
                        .findFirst()
                        .orElse(""));
    }

    private static String location(HttpResponse<Void> reply) {
        return reply.headers().firstValue("Location").orElseThrow();
    }

    private static HttpResponse<Void> get(String url, String cookie) throws Exception {
        return HTTP.send(
                HttpRequest.newBuilder(URI.create(url)).header("Cookie", cookie).build(),
                HttpResponse.BodyHandlers.discarding());
    }
}
