package io.carillon.limits;

import static io.carillon.limits.SmallHeaps.many;
import static io.carillon.limits.SmallHeaps.text;
import static io.carillon.testing.ApiClient.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.vertx.core.json.JsonObject;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The executor protocol in both directions, and XXL-JOB's management endpoints, at and past their limits. */
class ProtocolLimitsIT {
    private static final int BODY = 16 << 20;
    private static final long UNUSED_ID = 1L << 50;
    private static final String TINY_VALUES = "{\"x\":[" + "{},".repeat(BODY / 3 - 10) + "{}]}";

    private interface Peer {
        ApiReply post(String path, Object body);
    }

    @RegisterExtension
    final SmallHeaps small = new SmallHeaps();

    @Test
    void aNodeTakesTheLargestReportAndRefusesLarger() {
        accepted(small::callNode, "/api/report", report(2000, 2700));
        assertThat(refused(small::callNode, "/api/report", report(2001, 0))).contains("at most 2000 items; got 2001");
        assertThat(refused(
                        small::callNode,
                        "/api/report",
                        report(2000, 1).put("returned", List.of(Map.of("id", UNUSED_ID)))))
                .contains("got 2001");
        assertThat(refused(small::callNode, "/api/report", " ".repeat(BODY + 1)))
                .contains("larger than");
        assertThat(refused(small::callNode, "/api/report", TINY_VALUES)).contains("2000000");
        assertThat(refused(small::callNode, "/api/registry", " ".repeat(1 << 20)))
                .contains("larger than");
    }

    @Test
    void aStockExecutorMayCallBackWithItsWholeBacklog() {
        accepted(
                small::callNode,
                "/api/callback",
                many(300_000, i -> Map.of("logId", UNUSED_ID + i, "handleCode", 200)));
    }

    @Test
    void anExecutorTakesTheLargestBatchAndRefusesLarger() {
        assertThat(accepted(small::callExecutor, "/runs", batch(1000, 5400)).getJsonArray("refused"))
                .isNullOrEmpty();
        assertThat(refused(small::callExecutor, "/runs", batch(1001, 0))).contains("at most 1000 items; got 1001");
        assertThat(refused(small::callExecutor, "/runs", TINY_VALUES)).contains("at most 2000000 JSON tokens");
        assertThat(refused(small::callExecutor, "/runs", "[".repeat(100_000))).contains("nesting");
        assertThat(small.callExecutor("/runs", " ".repeat(BODY + 1)).expect(413).text())
                .contains("larger than");
    }

    @Test
    void aNumberedPageHoldsTenThousandRunsUnlessTheirTextIsTooLong() {
        Peer old = loggedIn();
        long brief = small.createJob("brief", json("handler: echo"));
        long wordy = small.createJob("wordy-runs", json("handler: echo"));
        long heavy = small.createJob("wordy-job", json("handler: echo").put("param", text(65_536)));
        small.addFailures(brief, 10_001, "repeat('账', 270)", "null");
        small.addFailures(wordy, 2000, "repeat('账', 15000)", "null");
        small.addFailures(heavy, 2000, "''", "null");
        String page = "length=20000&jobId=";

        assertThat(old.post("/joblog/pageList", page + brief)
                        .json()
                        .getJsonArray("data")
                        .size())
                .isEqualTo(10_000);
        assertThat(refused(old, "/joblog/pageList", page + wordy)).contains("ask for fewer");
        assertThat(refused(old, "/joblog/pageList", page + heavy)).contains("ask for fewer");
        assertThat(refused(old, "/joblog/pageList", "start=100000")).contains("newest 100000");
        assertThat(old.post("/joblog/pageList", "length=100&jobId=" + heavy)
                        .json()
                        .getJsonArray("data")
                        .size())
                .isEqualTo(100);
    }

    @Test
    void theLongestScriptIsSavedByFormAndAPageOfTooManyIsRefused() {
        Peer old = loggedIn();
        String source = URLEncoder.encode(text(524_288), UTF_8);
        long job = 0;
        for (int i = 0; i < 7; i++) {
            job = small.createJob("glue-" + i, json("script: {language: shell, source: 'true'}"));
            accepted(old, "/jobcode/save", "id=" + job + "&glueRemark=long&glueSource=" + source);
        }

        assertThat(refused(old, "/jobcode/save", "id=" + job + "&glueSource=x" + source))
                .contains("524288");
        assertThat(refused(old, "/jobcode/save", source + source)).contains("larger than");
        assertThat(refused(old, "/jobcode/save", "id=" + "9".repeat(5_000_000))).contains("a whole number");
        assertThat(refused(old, "/jobinfo/pageList", "jobDesc=glue-")).contains("ask for fewer");
        assertThat(old.post("/jobinfo/pageList", "jobDesc=glue-&length=5")
                        .json()
                        .getJsonArray("data")
                        .size())
                .isEqualTo(5);
    }

    @Test
    void theFirstFourMegabytesOfALogOfShortLinesAreRead() {
        long job = small.createJob("short-lines", json("script: {language: shell, source: 'yes | head -c 4300000'}"));
        long run = small.api().trigger(job);
        small.api().awaitFire(run, "succeeded");

        JsonObject log = accepted(loggedIn(), "/joblog/logDetailCat", "fromLineNum=1&logId=" + run)
                .getJsonObject("content");

        assertThat(log.getString("logContent").length()).isBetween(4_000_000, 4_200_000);
        assertThat(log.getLong("toLineNum"))
                .isEqualTo(log.getString("logContent").lines().count());
    }

    private static JsonObject report(int results, int messageLength) {
        String message = text(messageLength);
        return JsonObject.of(
                "results", many(results, i -> Map.of("id", UNUSED_ID + i, "state", "failed", "message", message)));
    }

    private JsonObject batch(int runs, int paramLength) {
        String param = text(paramLength);
        long now = System.currentTimeMillis();
        return JsonObject.of(
                "instance", accepted(small::callExecutor, "/beat", "{}").getString("instance"),
                "sentAt", now,
                "runs",
                        many(
                                runs,
                                i -> Map.of(
                                        "id",
                                        UNUSED_ID + i,
                                        "jobId",
                                        1,
                                        "handler",
                                        "echo",
                                        "param",
                                        param,
                                        "scheduledAt",
                                        now)));
    }

    private Peer loggedIn() {
        ApiClient form =
                new ApiClient(small.url(), null).withHeader("Content-Type", "application/x-www-form-urlencoded");
        String cookie = form.post("/login", "userName=admin&password=" + URLEncoder.encode(SmallHeaps.PASSWORD, UTF_8))
                .header("Set-Cookie");
        return form.withHeader("Cookie", cookie.split(";")[0])::post;
    }

    private static JsonObject accepted(Peer peer, String path, Object body) {
        return answered(200, peer, path, body);
    }

    private static String refused(Peer peer, String path, Object body) {
        return answered(500, peer, path, body).getString("msg");
    }

    private static JsonObject answered(int code, Peer peer, String path, Object body) {
        JsonObject reply = peer.post(path, body).expect(200).json();
        assertThat(reply.getInteger("code"))
                .as("%s: %s", path, reply.getString("msg"))
                .isEqualTo(code);
        return reply;
    }
}
