package io.carillon.alert;

import static io.carillon.testing.ApiClient.await;
import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.junit5.GreenMailExtension;
import com.icegreen.greenmail.util.ServerSetupTest;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.http.Authenticator;
import io.carillon.testing.ApiClient;
import io.carillon.testing.Receiver;
import io.carillon.testing.TestNode;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AlertChannelsTest {
    private static final Receiver RECEIVER = new Receiver();
    private static final Map<String, Principal> PEOPLE = new ConcurrentHashMap<>();

    @RegisterExtension
    static final GreenMailExtension MAIL = new GreenMailExtension(ServerSetupTest.SMTP.dynamicPort());

    private static TestNode node;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        node = TestNode.start(
                Map.of(),
                Authenticator.bearer(token -> Future.succeededFuture(Optional.ofNullable(PEOPLE.get(token)))));
        api = node.api();
        node.executor("g");
    }

    @AfterAll
    static void stop() {
        node.close();
        RECEIVER.close();
    }

    @Test
    void addressesAreMailedOnceAnEmailChannelExists() throws Exception {
        long job = api.post(
                        "jobs",
                        json("group: g, handler: fail, alerts: {emails: [a@example.com, b@example.com]}")
                                .put("name", "<i>\"it's\"<i>")
                                .put("param", "<b>one</b>\nBcc: c@example.com"))
                .expect(201)
                .id();
        api.trigger(job);
        long alert = await(() -> alerts("job=" + job), found -> !found.isEmpty())
                .get(0)
                .getLong("id");
        await(() -> api.get("alerts/" + alert).text(), shown -> shown.contains("No e-mail channel is set up"));

        api.post(
                        "alert-channels",
                        json("name: smtp, type: email, host: 127.0.0.1, security: none, from: c@example.com")
                                .put("port", MAIL.getSmtp().getPort()))
                .expect(201);

        assertThat(MAIL.waitForIncomingEmail(ApiClient.PATIENCE.toMillis(), 2)).isTrue();
        assertThat(MAIL.getReceivedMessages()[0].getSubject()).isEqualTo("[Carillon] Job g/<i>\"it's\"<i> failed");
        assertThat((String) MAIL.getReceivedMessages()[0].getContent()).contains("<b>one</b>\r\nBcc: c@example.com");
    }

    @Test
    void aSilentAndABrokenChannelDelayNoOtherAndTheFailureShows() {
        Inbox broken = inbox("broken");
        Inbox sound = inbox("sound");
        inbox("silent");
        RECEIVER.neverAnswer("/silent");
        RECEIVER.answer("/broken", 503, "down");
        api.trigger(api.createJob("g", "three", "handler: fail, alerts: {channels: [silent, broken, sound]}"));

        sound.awaitNews("failure opened");
        JsonObject channel = await(() -> api.get("alert-channels/broken").json(), shown -> shown.getBoolean("failing"));
        assertThat(channel.getString("lastFailure")).isEqualTo("HTTP 503: down");
        RECEIVER.accept("/broken");
        await(() -> api.get("alert-deliveries?channel=broken&state=sent").items(), sent -> sent.size() == 1);
        assertThat(broken.messages()).hasSizeGreaterThan(1);
        assertThat(RECEIVER.at("/broken").stream()
                        .map(request -> request.headers().get("webhook-id"))
                        .distinct())
                .hasSize(1);
    }

    @Test
    void secretsGoInAndNeverComeOut() {
        JsonObject created = api.post(
                        "alert-channels",
                        json("name: ding, type: dingtalk, secret: SECtopsecret")
                                .put("url", RECEIVER.url("/ding?access_token=topsecret-token")))
                .expect(201)
                .json();
        api.put("alert-channels/ding", created.put("interval", "5m")).expect(200);
        assertThat(api.post("alert-channels/ding/test").json().getBoolean("delivered"))
                .isTrue();
        assertThat(RECEIVER.at("/ding").get(0).query().names()).contains("access_token", "sign");

        RECEIVER.answer("/ding", 400, "bad token topsecret-token");
        assertThat(api.post("alert-channels/ding/test").json().getString("error"))
                .isEqualTo("HTTP 400: bad token ***");
        assertThat(api.get("alert-channels").text() + node.database().query("select * from audit"))
                .contains("alert-channel/ding")
                .doesNotContain("topsecret");
        api.delete("alert-channels/ding").expect(204);
    }

    @Test
    void rulesThatCouldNeverAlertAreRefused() {
        inbox("ops");
        assertThat(api.post("jobs", json("group: g, name: typo, handler: echo, alerts: {channels: [opps]}"))
                        .problem(400, "alerts.channels"))
                .contains("did you mean \"ops\"?");
        api.post("jobs", json("group: g, name: typo, handler: echo, alerts: {deadline: 1h}"))
                .problem(400, "alerts.deadline");
        api.createJob("g", "user", "handler: echo, alerts: {channels: [ops]}");
        assertThat(api.delete("alert-channels/ops").problem(409, null)).contains("job g/user");
    }

    @Test
    void peopleSeeOnlyTheirGroupsAlertsAndNoChannelSettings() {
        inbox("listed");
        long job = api.createJob("g", "private", "handler: fail");
        api.awaitFire(api.trigger(job), "failed");
        JsonObject alert = alerts("job=" + job).get(0);
        String path = "alerts/" + alert.getLong("id");
        int group = alert.getInteger("groupId");
        PEOPLE.put("outsider", new Principal("outsider", false, null, Map.of(group + 1, Role.EDITOR), false));
        PEOPLE.put(
                "viewer",
                new Principal("viewer", false, null, Map.of(group, Role.VIEWER, group + 1, Role.OPERATOR), false));

        ApiClient outsider = node.api("outsider");
        assertThat(outsider.get("alerts").items()).isEmpty();
        assertThat(outsider.get("alerts?group=g").items()).isEmpty();
        outsider.get(path).expect(404);
        outsider.post(path + "/resolve").expect(404);
        assertThat(outsider.get("alert-channels").items().get(0).fieldNames()).containsOnly("name", "type", "failing");
        node.api("viewer").get(path).expect(200);
        node.api("viewer").post(path + "/resolve").expect(403);
    }

    private static Inbox inbox(String name) {
        return Inbox.open(api, RECEIVER, name);
    }

    private static List<JsonObject> alerts(String query) {
        return api.get("alerts?" + query).items();
    }
}
