package io.carillon.alert.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.icegreen.greenmail.junit5.GreenMailExtension;
import com.icegreen.greenmail.util.ServerSetupTest;
import io.carillon.alert.Alert;
import io.carillon.alert.AlertDelivery;
import io.carillon.alert.AlertNews;
import io.carillon.core.job.AlertRules.Event;
import io.carillon.core.run.RunState;
import io.carillon.core.trouble.Trouble;
import io.carillon.input.Phrase;
import io.carillon.platform.net.Outbound;
import io.carillon.testing.Receiver;
import io.carillon.testing.Samples;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import jakarta.mail.internet.MimeMessage;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SenderTest {
    private static final String NAME = "<b>\"结算\" 🔥🔥🔥🔥🔥🔥🔥🔥 & <!channel> =?utf-8?q?x?=";
    private static final String REASON =
            "it's <a href=\"http://x\">bad</a>\r\nBcc: x@example.com\r\n.\r\n<@all> <at user_id=\"all\">";
    private static final Instant NOW = Instant.ofEpochSecond(1_800_000_000);
    private static final Vertx VERTX = Vertx.vertx();
    private static final Receiver RECEIVER = new Receiver();
    private static final ChannelSender SENDER =
            new ChannelSender(VERTX, new Outbound(VERTX, null), InstantSource.fixed(NOW));

    @RegisterExtension
    static final GreenMailExtension MAIL = new GreenMailExtension(ServerSetupTest.SMTP.dynamicPort());

    @AfterAll
    static void stop() {
        RECEIVER.close();
        VERTX.close().await();
    }

    @Test
    void mailIsPlainTextAndNoTextBecomesAHeader() throws Exception {
        MAIL.setUser("carillon", "s3cret-pass");
        send(mail("'security': 'none', 'username': 'carillon', 'password': 's3cret-pass'"), failure(1));

        MimeMessage mail = MAIL.getReceivedMessages()[0];
        assertThat(mail.getSubject()).isEqualTo("[Carillon] Job billing/" + NAME + " failed");
        assertThat(mail.getContentType()).startsWith("text/plain");
        assertThat(mail.getHeader("Bcc")).isNull();
        assertThat((String) mail.getContent())
                .contains(
                        REASON, "At: 2027-03-01 08:00:00 Asia/Shanghai", "red line", "https://ops.example/c/#/runs/77")
                .doesNotContain("[31m");
    }

    @Test
    void aWrongMailPasswordIsReportedWithoutIt() {
        MAIL.setUser("carillon", "s3cret-pass");
        SendFailure failure = refused(mail("'security': 'none', 'username': 'carillon', 'password': 'wrong-pass'"));
        assertThat(failure).hasMessageContaining("535").hasMessageNotContaining("wrong-pass");
    }

    @Test
    void mailIsNotSentInTheClearUnlessAsked() {
        assertThat(refused(mail("'interval': '1m'"))).hasMessageContaining("STARTTLS");
        assertThat(MAIL.getReceivedMessages()).isEmpty();
    }

    @Test
    void aWebhookIsSignedOverItsIdTimeAndBody() throws Exception {
        byte[] key = "a key of twenty-four b..".getBytes(UTF_8);
        Receiver.Request request =
                post("webhook", "/signed", "whsec_" + Base64.getEncoder().encodeToString(key), failure(1));

        assertThat(request.headers().get("webhook-id")).isEqualTo("msg_1");
        assertThat(request.headers().get("webhook-timestamp")).isEqualTo("1800000000");
        assertThat(request.headers().get("webhook-signature"))
                .isEqualTo("v1," + hmac(key, "msg_1.1800000000." + request.body()));
        JsonObject alert =
                request.json().getJsonObject("data").getJsonArray("alerts").getJsonObject(0);
        assertThat(alert.getMap())
                .containsEntry("job", NAME)
                .containsEntry("reason", REASON)
                .containsEntry("url", "https://ops.example/c/#/runs/77");
    }

    @Test
    void slackGetsOtherPeoplesTextOnlyAsPlainText() {
        JsonObject body = post("slack", "/slack", null, failure(100)).json();

        assertThat(body.getString("text")).contains("&lt;!channel&gt;").doesNotContain("<");
        JsonArray blocks = body.getJsonArray("blocks");
        JsonObject details = blocks.getJsonObject(1).getJsonObject("text");
        assertThat(details.getString("type")).isEqualTo("plain_text");
        assertThat(details.getString("text"))
                .contains("<@all>", "more alerts in the console")
                .hasSizeLessThanOrEqualTo(3000);
        assertThat(blocks.getJsonObject(2).getJsonObject("text").getString("text"))
                .isEqualTo("<https://ops.example/c/#/runs/77|Open in Carillon>");
    }

    @Test
    void dingTalkIsSignedInTheQuery() throws Exception {
        Receiver.Request request = post("dingtalk", "/ding?access_token=abcdefgh123", "SECabc", failure(1));

        assertThat(request.query().get("access_token")).isEqualTo("abcdefgh123");
        assertThat(request.query().get("timestamp")).isEqualTo("1800000000000");
        assertThat(request.query().get("sign")).isEqualTo(hmac("SECabc".getBytes(UTF_8), "1800000000000\nSECabc"));
        assertThat(request.json().getString("msgtype")).isEqualTo("text");
        assertThat(request.json().getJsonObject("text").getString("content")).contains(NAME);
    }

    @Test
    void weComGetsNoTagsAndAtMostItsLimit() {
        String content = post("wecom", "/wecom", null, failure(100))
                .json()
                .getJsonObject("text")
                .getString("content");

        assertThat(content)
                .doesNotContain("<@", "<a")
                .contains("and 99 more alerts")
                .endsWith("/#/runs/77");
        assertThat(content.getBytes(UTF_8).length).isBetween(1000, 2048);
    }

    @Test
    void feishuIsSignedInTheBody() throws Exception {
        Receiver.Request request = post("feishu", "/feishu", "key", failure(100));

        assertThat(request.json().getString("timestamp")).isEqualTo("1800000000");
        assertThat(request.json().getString("sign")).isEqualTo(hmac("1800000000\nkey".getBytes(UTF_8), ""));
        assertThat(request.json().getString("msg_type")).isEqualTo("post");
        assertThat(request.body().getBytes(UTF_8).length).isLessThan(20_000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dingtalk | 200 | {"errcode": 310000, "errmsg": "sign not match"} | Error 310000: sign not match | true
            wecom    | 200 | {"errcode": 93000, "errmsg": "bad key tok3n-abcdef"} | Error 93000: bad key *** | true
            feishu   | 200 | {"code": 19021, "msg": "sign match fail"} | Error 19021: sign match fail | true
            feishu   | 200 | <html> | The reply is not the service's JSON: <html> | false
            slack    | 404 | no_service | HTTP 404: no_service | true
            slack    | 429 | rate_limited | HTTP 429: rate_limited | false
            webhook  | 302 | moved | HTTP 302: redirects are not followed | true
            webhook  | 503 | Cannot POST /no?key=tok3n-abcdef | HTTP 503: Cannot POST /no?key=*** | false
            """)
    void errorsAreReadInEachServicesOwnWay(String type, int status, String reply, String reason, boolean refusal) {
        RECEIVER.answer("/no", status, reply);
        SendFailure failure = refused(hook(type, "/no?key=tok3n-abcdef", null));
        assertThat(failure).hasMessage(reason);
        assertThat(failure.isRefusal()).isEqualTo(refusal);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"120 | 120", "Fri, 15 Jan 2027 08:01:30 GMT | 90", "soon | 2", "0 | 2", "999999999999999999 | 3600"
            })
    void theNextAttemptWaitsAsLongAsThePeerAsksUpToAnHour(String retryAfter, long seconds) {
        RECEIVER.askToWait("/busy", retryAfter);
        AlertDelivery first = new AlertDelivery(
                1,
                new AlertDelivery.Destination("h", ""),
                List.of(),
                0,
                AlertDelivery.State.PENDING,
                1,
                null,
                NOW,
                NOW,
                null);

        assertThat(first.waitAfterFailure(refused(hook("slack", "/busy", null))))
                .hasSeconds(seconds);
    }

    private static AlertMessage failure(int total) {
        Trouble trouble =
                Trouble.of(Event.FAILURE, 1, 5, Phrase.verbatim(REASON)).in(77, RunState.FAILED);
        List<AlertNews> news = LongStream.range(0, total)
                .mapToObj(id -> new Alert(id, trouble, "billing", NAME, false, Samples.T0, Samples.T0, null))
                .map(alert -> new AlertNews(
                        alert, AlertNews.Change.OPENED, 1, "日志\n".repeat(300) + "\033[31mred line\033[0m\n"))
                .toList();
        return new AlertMessage(
                "msg_1", news, total, new Links("https://ops.example/c"), ZoneId.of("Asia/Shanghai"), Locale.ENGLISH);
    }

    private static AlertChannel mail(String fields) {
        return AlertChannel.read(
                Samples.json("{'name': 'm', 'type': 'email', 'host': '127.0.0.1', 'from': 'c@example.com', 'port': "
                        + MAIL.getSmtp().getPort() + ", " + fields + "}"),
                null);
    }

    private static AlertChannel hook(String type, String path, String secret) {
        return AlertChannel.read(
                Samples.json("{'name': 'h', 'type': '%s', 'url': '%s'%s}"
                        .formatted(type, RECEIVER.url(path), secret == null ? "" : ", 'secret': '" + secret + "'")),
                null);
    }

    private static Receiver.Request post(String type, String path, String secret, AlertMessage message) {
        send(hook(type, path, secret), message);
        return RECEIVER.at(path.split("\\?", 2)[0]).get(0);
    }

    private static void send(AlertChannel channel, AlertMessage message) {
        SENDER.send(channel, List.of("ops@example.com"), message).await();
    }

    private static SendFailure refused(AlertChannel channel) {
        return catchThrowableOfType(SendFailure.class, () -> send(channel, failure(1)));
    }

    private static String hmac(byte[] key, String text) throws Exception {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        return Base64.getEncoder().encodeToString(mac.doFinal(text.getBytes(UTF_8)));
    }
}
