package io.carillon.limits;

import static io.carillon.limits.SmallHeaps.text;
import static io.carillon.testing.ApiClient.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs, their lists and their logs, at and past their limits. */
class RunLimitsIT {
    private static final String LONGEST_MESSAGE = "repeat('账', 15000)";
    private static final String LONGEST_PARAM = "jsonb_build_object('param', repeat('账', 65536))";

    @RegisterExtension
    final SmallHeaps small = new SmallHeaps();

    @Test
    void aPageOfLongMessagesEndsEarlyAndItsCursorLosesNone() {
        long job = small.createJob("wordy", json("handler: echo"));
        small.addFailures(job, 1000, LONGEST_MESSAGE, "null");

        List<JsonObject> runs = allPages("runs?limit=1000&job=" + job, 94);

        assertThat(runs).extracting(run -> run.getLong("id")).hasSize(1000).doesNotHaveDuplicates();
        assertThat(runs).allMatch(run -> run.getString("message").length() == 15_000);
    }

    @Test
    void aPageOfLargeAuditLinesEndsEarlyAndItsCursorLosesNone() {
        small.database().execute("""
                insert into audit (who, action, object, name, before, after)
                select 'wordy', 'update', 'job/0', 'j', %1$s, %1$s from generate_series(1, 30)
                """.formatted(LONGEST_PARAM));

        assertThat(allPages("audit?limit=1000&who=wordy", 11))
                .extracting(line -> line.getLong("id"))
                .hasSize(30)
                .doesNotHaveDuplicates();
    }

    @Test
    void aFireOfAThousandShardsTakesALongParameterAndSharesOutItsMessages() {
        long job = small.createJob("sharded", json("handler: fail, shards: 1000"));
        String trigger = "jobs/" + job + "/trigger";

        assertThat(small.api().post(trigger, Map.of("param", text(65_536))).problem(400, "param"))
                .contains("at most 8388 characters for 1000 shards");
        long fire = small.api().trigger(job, "param: " + text(8388));
        ApiClient.await(
                () -> small.database().number("select count(*) from run where job_id = ?", job), n -> n == 1000);

        List<JsonObject> runs =
                ApiReply.objects(small.api().get("fires/" + fire).json().getJsonArray("runs"));
        assertThat(runs).hasSize(1000).allMatch(run -> run.getString("message").equals(text(4194) + "..."));
        assertThat(small.api().get("runs/" + fire).json().getString("message")).isEqualTo(text(8388));
    }

    @Test
    void aRerunMakesTenThousandRunsAndNoMore() {
        long job = small.createJob("repeated", json("handler: echo, overlap: allow"));
        small.addFailures(job, 10_001, LONGEST_MESSAGE, "null");

        assertThat(rerun(job, "2021-01-01T00:00:00Z").problem(400, null)).contains("at most 10000 runs");
        assertThat(rerun(job, "2020-01-01T02:46:41Z").expect(202).json().getInteger("fires"))
                .isEqualTo(10_000);
        ApiClient.await(
                () -> small.database().number("select count(*) from run where job_id = ? and state = 'succeeded'", job),
                count -> count == 10_000);
    }

    @Test
    void aRerunOfMoreParametersThanFitIsRefused() {
        long job = small.createJob("heavy", json("handler: echo, overlap: allow"));
        small.addFailures(job, 1000, "''", LONGEST_PARAM);

        assertThat(rerun(job, "2021-01-01T00:00:00Z").problem(400, null)).contains("rerun fewer");
        rerun(job, "2020-01-01T00:00:41Z").expect(202);
        small.api().awaitRuns("state=succeeded&job=" + job, 40);
    }

    @Test
    void twoHundredClientsThatDoNotReadGetALogAndTheNextIsRefused() throws IOException {
        long job = small.createJob(
                "chatty", json("script: {language: shell, source: 'yes 账 | head -c 3000000; sleep 100'}"));
        long run = small.api().trigger(job);
        String log = "runs/" + run + "/log";
        ApiClient.await(
                () -> small.api().get(log + "?limit=1").header("Log-Size"), size -> Long.parseLong(size) >= 3_000_000);
        assertThat(small.api().get(log + "?limit=1048576").expect(200).text().getBytes(UTF_8).length)
                .isBetween(1_048_572, 1_048_576);
        small.api().get(log + "?limit=1048577").problem(400, "limit");

        List<Socket> clients = new ArrayList<>();
        try {
            for (int i = 0; i < 230; i++) {
                clients.add(follow(log));
            }
            List<String> statuses = new ArrayList<>();
            for (Socket client : clients) {
                statuses.add(new String(client.getInputStream().readNBytes(12), UTF_8));
            }
            assertThat(statuses).filteredOn("HTTP/1.1 503"::equals).hasSize(30);
            assertThat(statuses).filteredOn("HTTP/1.1 200"::equals).hasSize(200);
            small.api().get(log + "?limit=100").expect(200);
        } finally {
            for (Socket client : clients) {
                client.close();
            }
        }

        ApiClient.await(() -> small.api().get(log + "?offset=-100").status(), status -> status == 200);
        small.api().post("runs/" + run + "/kill").expect(202);
    }

    @Test
    void theLongestScriptAndParameterRunAndLongerOnesAreRefused() {
        Map<String, Object> script = Map.of("language", "shell", "source", "#" + text(524_287));
        long job = small.createJob("long-script", JsonObject.of("script", script));
        long echo = small.createJob("long-param", JsonObject.of("handler", "echo", "param", text(65_536)));

        small.api().awaitFire(small.api().trigger(job), "succeeded");
        assertThat(small.api().awaitFire(small.api().trigger(echo), "succeeded").getString("message"))
                .hasSize(15_000);
        small.api()
                .post("jobs/" + echo + "/trigger", Map.of("param", text(65_537)))
                .problem(400, "param");
        Map<String, Object> longer = Map.of("language", "shell", "source", text(524_289));
        small.api()
                .put("jobs/" + job, Map.of("group", "g", "name", "long-script", "script", longer))
                .problem(400, "script.source");
    }

    @Test
    void aBackfillMakesTenThousandFiresAndNoMore() {
        long job = small.createJob("backfilled", json("handler: echo, overlap: allow"));
        String backfill = "jobs/" + job + "/backfill";
        JsonObject most = json("from: '1990-01-01', to: '2017-05-18'");

        assertThat(small.api()
                        .post(backfill, most.copy().put("to", "2017-05-19"))
                        .expect(400)
                        .text())
                .contains("10000");
        small.api().post(backfill, most.copy().put("param", text(4001))).problem(400, "param");
        small.api().post(backfill, most.copy().put("param", text(4000))).problem(400, "param");
        small.api().post(backfill, most).expect(202);
        ApiClient.await(
                () -> small.database().number("select count(*) from run where job_id = ?", job), n -> n == 10_000);
    }

    @Test
    void childrenOfAThousandShardsGetTheLongestMessage() {
        List<Long> children = SmallHeaps.many(3, i -> small.createJob("c" + i, json("handler: echo, shards: 1000")));
        JsonObject parent = json("handler: echo, children: [c0, c1, c2]").put("param", text(15_000));

        small.api().trigger(small.createJob("parent", parent));

        children.forEach(child -> small.api().awaitRuns("state=succeeded&job=" + child, 1000));
    }

    private ApiReply rerun(long job, String to) {
        return small.api().post("runs/rerun", Map.of("job", job, "from", "2020-01-01T00:00:00Z", "to", to));
    }

    private List<JsonObject> allPages(String list, int onFirst) {
        JsonObject page = small.api().get(list).expect(200).json();
        List<JsonObject> items = new ArrayList<>(ApiReply.objects(page.getJsonArray("items")));
        assertThat(items.size()).isEqualTo(onFirst);
        while (page.getString("next") != null) {
            page = small.api().get(list + "&cursor=" + page.getString("next")).json();
            items.addAll(ApiReply.objects(page.getJsonArray("items")));
        }
        return items;
    }

    private Socket follow(String log) throws IOException {
        Socket socket = new Socket("127.0.0.1", URI.create(small.url()).getPort());
        socket.setSoTimeout((int) ApiClient.PATIENCE.toMillis());
        String request =
                "GET /api/v1/%s HTTP/1.1\r\nHost: localhost\r\nAccept: text/event-stream\r\nAuthorization: Bearer %s\r\n\r\n";
        socket.getOutputStream()
                .write(request.formatted(log, SmallHeaps.ADMIN_TOKEN).getBytes(UTF_8));
        return socket;
    }
}
