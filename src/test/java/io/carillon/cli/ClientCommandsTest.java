package io.carillon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.FreePort;
import io.carillon.testing.TestCertificate;
import io.carillon.testing.TestNode;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClientCommandsTest {
    private record Result(int exit, String out, String err) {
        Result expect(int code) {
            assertThat(exit).as(out + err).isEqualTo(code);
            return this;
        }
    }

    @TempDir
    static Path directory;

    private static TestNode node;
    private static String token;

    @BeforeAll
    static void start() throws IOException {
        node = TestNode.start();
        node.executor("ops");
        token = write("token", TestNode.ADMIN_TOKEN + "\r\n");
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void applyShowsADiffAndPlacesItsErrors() throws IOException {
        String job = "groups: [{name: code}]\njobs:\n  - group: code\n    name: a\n    handler: echo\n    overlap: ";
        assertThat(client("apply", write("a.yaml", job + "que")).expect(2).err())
                .contains("a.yaml:6: jobs[0].overlap: expected queue");
        assertThat(client("apply", write("a.yaml", job + "skip")).expect(0).out())
                .contains("+ job code/a");
        assertThat(client("apply", "--dry-run", write("a.yaml", job + "allow")).out())
                .contains("~ job code/a\n    overlap: \"skip\" -> \"allow\"");
        assertThat(client("apply", write("b.json", client("export", "--json").out()))
                        .expect(0)
                        .out())
                .startsWith("No changes");
    }

    @Test
    void aResourceIsSetShownAndDeleted() {
        client("resources", "set", "core", "3", "--description", "The core database")
                .expect(0);
        client("resources", "set", "core", "1").expect(0);
        assertThat(client("resources", "set", "core", "0").expect(2).err()).contains("limit");
        long job = node.api().createJob("ops", "holds", "handler: sleep, param: '60000', shards: 2, resources: [core]");
        long fire = node.api().trigger(job);

        ApiClient.await(() -> node.api().get("resources/core").json().getLong("held"), held -> held == 1);
        assertThat(client("resources", "show", "core").expect(0).out())
                .contains("HOLDING RUN", "WAITING RUN", "ops/holds");
        assertThat(client("resources", "list").expect(0).out()).containsPattern("core +1 +1 +1 +The core database");

        node.api().delete("jobs/" + job).expect(204);
        node.api().post("runs/" + fire + "/kill");
        client("resources", "delete", "core").expect(0);
        node.api().get("resources/core").expect(404);
    }

    @Test
    void oneFileServesTwoEnvironmentsAndDriftIsToldByTheExitCode() throws IOException {
        String file = write(
                "env.yaml",
                "variables: {a: file, b: file}\njobs:\n- {group: ops, name: env, handler: echo, param: '${var:a} ${var:b} ${var:c}'}");
        String staging = write("staging.yaml", "b: 0123\nc: staging");
        assertThat(client("apply", file).expect(2).err())
                .contains("env.yaml:3: jobs[0].param: the variable c has no value")
                .doesNotContain("(line");
        assertThat(client("apply", write("broken.yaml", "a: 1\na: 2")).expect(2).err())
                .contains("broken.yaml:2: duplicate key");
        assertThat(client("apply", file, "--var-file", write("blank.yaml", "\uFEFFb: 1\r\nc:\r\n"))
                        .expect(2)
                        .err())
                .contains("blank.yaml:2: c: expected one value");
        assertThat(client("apply", file, "--var-file", write("prod.env", "c=hunter2"))
                        .expect(2)
                        .err())
                .contains("prod.env: ", "NAME: VALUE")
                .doesNotContain("hunter2");

        client("apply", file, "--var-file", staging, "--source", "repo", "--check")
                .expect(8);
        assertThat(client("apply", file, "--var-file", staging, "--source", "repo")
                        .expect(0)
                        .out())
                .contains("file 0123 staging", "source: \"repo\"");
        client("apply", file, "--var-file", staging, "--source", "repo", "--check")
                .expect(0);
        assertThat(client("apply", file, "--var-file", staging, "--var", "c=x=y", "--source", "repo", "--check")
                        .expect(8)
                        .out())
                .contains("file 0123 x=y");
        client("apply", file, "--var", "c=other").expect(6);
    }

    @Test
    void waitingFollowsTheLogAndExitsWithTheOutcome() {
        node.api().createJob("ops", "good", "handler: echo");
        node.api().createJob("ops", "bad", "handler: fail, param: broken, retry: {max: 1, backoff: 10ms}");

        assertThat(client("jobs", "trigger", "ops/good", "--param", "你好\033[2J", "--wait")
                        .expect(0)
                        .out())
                .contains("你好\\u001b[2J");
        assertThat(client("jobs", "trigger", "bad", "--wait").expect(1).err()).contains("attempt 2", "failed: broken");
        JsonObject fire = new JsonObject(client("jobs", "trigger", "good", "--param", "again", "--wait", "--json")
                .out());
        assertThat(client("runs", "log", fire.getString("id")).expect(0).out()).contains("again");
        assertThat(client("jobs", "show", "good").expect(0).out()).contains("echo", "succeeded");
    }

    @Test
    void aJobIsPausedWithAReasonAndItsRunsAreRerunOnceForAKey() {
        long job = node.api().createJob("ops", "flaky", "handler: fail, shards: 2");
        String fire = node.api().awaitFire(node.api().trigger(job), "failed").getString("id");
        assertThat(client("cluster", "attention").expect(1).out()).contains("failing: ops/flaky, run ");
        client("jobs", "pause", "flaky", "--reason", "bad input").expect(0);
        assertThat(client("jobs", "show", "flaky").out()).contains("bad input");
        client("runs", "rerun", fire, "--idempotency-key", "k", "--wait").expect(1);
        client("runs", "rerun", fire, "--idempotency-key", "k").expect(0);
        assertThat(node.api().runs("job=" + job)).hasSize(3);
        assertThat(client(
                                "runs",
                                "rerun-all",
                                "--from",
                                "2020-01-01T00:00:00Z",
                                "--to",
                                "2100-01-01T00:00:00Z",
                                "--job",
                                "flaky",
                                "--dry-run")
                        .out())
                .contains("to run again: 1");
        node.api()
                .put("jobs/" + job, ApiClient.json("group: ops, name: flaky, handler: sleep, shards: 2"))
                .expect(200);
        client("runs", "rerun", "--fire", fire, "--wait").expect(0);
        String later = String.valueOf(node.api().trigger(job, "at: '2099-01-01T00:00:00Z'"));
        assertThat(client("runs", "kill", "--fire", "--force", later, "--json").out())
                .contains("by force");
    }

    @Test
    void aRunThatOutlastsTheWaitCanBeKilled() {
        long job = node.api().createJob("ops", "slow", "handler: sleep, param: '600000'");
        client("jobs", "trigger", "ops/slow", "--timeout", "500ms").expect(7);
        String run = node.api().awaitRuns("state=running&job=" + job, 1).get(0).getString("id");

        client("runs", "kill", run).expect(0);
        client("runs", "log", "-f", run).expect(0);
        assertThat(client("runs", "list", "--job", "ops/slow").out()).contains("killed");
        client("runs", "kill", run).expect(6);
    }

    @Test
    void aTaskIsSetListedAndCancelledUntilItHasStarted() {
        long job = node.api().createJob("ops", "expire", "handler: echo");
        client("tasks", "set", "ops/expire", "order/1", "--in", "30m", "--param", "one")
                .expect(0);
        assertThat(client("tasks", "list", "expire").expect(0).out()).containsPattern("order/1 +pending .* one");
        assertThat(client("tasks", "cancel", "expire", "order/1").expect(0).out())
                .contains("is cancelled");
        client("tasks", "set", "expire", "order/1", "--in", "0s").expect(0);
        node.api().awaitRuns("state=succeeded&job=" + job, 1);
        assertThat(client("tasks", "cancel", "expire", "order/1").expect(6).out())
                .contains("had started");
        client("tasks", "show", "expire", "none").expect(5);
    }

    @Test
    void tablesLineUpWideCharacters() {
        assertThat(client("groups", "create", "wide").expect(0).out().lines()).hasSize(1);
        node.api().createJob("wide", "日终结算", "handler: echo");
        node.api().createJob("wide", "abc", "handler: echo");
        client("jobs", "pause", "wide/日终结算").expect(0);

        assertThat(client("jobs", "list", "--group", "wide").out())
                .contains("wide/日终结算  paused", "wide/abc       enabled");
    }

    @Test
    void aFailedFlowRunIsResumed() throws IOException {
        String file =
                "jobs: [{group: ops, name: step, handler: %s}]\nflows: [{group: ops, name: eod, steps: [{name: one, job: step}]}]";
        client("apply", write("f.yaml", file.formatted("fail"))).expect(0);
        String run = new JsonObject(client("flows", "trigger", "ops/eod", "--wait", "--json")
                        .expect(1)
                        .out())
                .getString("id");
        client("apply", write("f.yaml", file.formatted("echo"))).expect(0);

        assertThat(client("flow-runs", "resume", run, "--wait").expect(0).out()).contains("one: succeeded");
        assertThat(client("flow-runs", "step", run, "approve", "nothing").err()).contains("nothing");
        client("cluster", "hold").expect(0);
        assertThat(client("cluster", "show").out()).containsPattern("held +true");
        assertThat(client("cluster", "attention").expect(1).out()).startsWith("held: all firing");
        assertThat(client("cluster", "attention", "--json").expect(1).out()).contains("problems", "held: all firing");
        client("cluster", "release").expect(0);
    }

    @Test
    void aNightIsGivenItsEventAndRunsADateOnce() throws IOException {
        client(
                        "apply",
                        write(
                                "n.yaml",
                                "flows: [{group: ops, name: night, ordered: true, steps: [{name: a, waitFor: {event: rates}}, {name: b, waitFor: {time: 01:00}}]}]"))
                .expect(0);
        assertThat(client("flows", "show", "ops/night").out())
                .contains("waits for event rates", "waits for time 01:00");
        String[] trigger = {"flows", "trigger", "ops/night", "--business-date", "2026-01-05", "--json"};
        String run = new JsonObject(client(trigger).expect(0).out()).getString("flowRunId");
        ApiClient.await(() -> client("flow-runs", "show", run).out(), shown -> shown.contains("Waits for the event"));

        String event = new JsonObject(
                        client("events", "post", "ops", "rates", "--business-date", "2026-01-05", "--json")
                                .expect(0)
                                .out())
                .getJsonObject("event")
                .getString("id");
        client("flow-runs", "step", run, "release", "b", "--reason", "early").expect(0);

        assertThat(client(trigger).err()).contains("--repeat");
        assertThat(client("flows", "backfill", "ops/night", "--from", "2026-01-04", "--to", "2026-01-05", "--dry-run")
                        .expect(0)
                        .out())
                .contains("to make: 1", "have run: 1");
        assertThat(client("events", "list", "ops").expect(0).out()).contains("rates");
        client("events", "withdraw", "ops", event).expect(0);
        client("flows", "trigger", "ops/night", "--business-date", "2026-01-05", "--repeat")
                .expect(0);
    }

    @Test
    void eachKindOfTroubleHasItsLineAndCode() throws IOException {
        assertThat(run("jobs", "list", "--url", "http://127.0.0.1:" + FreePort.find(), "--token-file", token)
                        .expect(3)
                        .err())
                .contains("cannot reach the node")
                .hasLineCount(1);
        assertThat(run("cluster", "hold", "--url", node.url(), "--token-file", write("wrong", "wrong"))
                        .expect(4)
                        .err())
                .contains("refused the token");
        client("jobs", "show", "ops/none").expect(5);
        client("jobs", "pause", "ops/").expect(2);
        assertThat(run("jobs").expect(2).err()).contains("trigger");
    }

    @Test
    void aCertificateIsTrustedOnlyWhenGiven() throws Exception {
        TestCertificate certificate = TestCertificate.create(directory, "node");
        HttpServer server = node.vertx()
                .createHttpServer(new HttpServerOptions()
                        .setSsl(true)
                        .setKeyCertOptions(new PemKeyCertOptions()
                                .setCertPath(certificate.cert().toString())
                                .setKeyPath(certificate.key().toString())))
                .requestHandler(request -> request.response().end("{\"items\": [{\"name\": \"secure\"}]}"))
                .listen(0, "127.0.0.1")
                .await();
        String url = "https://127.0.0.1:" + server.actualPort();

        assertThat(run("groups", "list", "--url", url, "--token-file", token)
                        .expect(3)
                        .err())
                .contains("--ca-file");
        assertThat(run(
                                "groups",
                                "list",
                                "--url",
                                url,
                                "--token-file",
                                token,
                                "--ca-file",
                                certificate.cert().toString())
                        .expect(0)
                        .out())
                .contains("secure");
    }

    @Test
    void cronHelpAndCompletionNeedNoNode() {
        assertThat(run("cron", "30 2 * * MON", "--zone", "Asia/Shanghai", "--after", "2027-01-01T00:00:00Z")
                        .expect(0)
                        .out())
                .contains("MON 2027-01-04 02:30:00+08:00");
        run("cron", "61 * * * *").expect(2);
        assertThat(run("jobs", "trigger", "--help").expect(0).out()).contains("--wait");
        assertThat(run("completion").expect(0).out()).contains("--dry-run", "flow-runs");
    }

    private static String write(String name, String content) throws IOException {
        return Files.writeString(directory.resolve(name), content).toString();
    }

    private static Result client(String... arguments) {
        return run(Stream.concat(Stream.of(arguments), Stream.of("--url", node.url(), "--token-file", token))
                .toArray(String[]::new));
    }

    private static Result run(String... arguments) {
        PrintStream stdout = System.out;
        PrintStream stderr = System.err;
        var out = new OwnOutput();
        var err = new OwnOutput();
        System.setOut(new PrintStream(out, true, UTF_8));
        System.setErr(new PrintStream(err, true, UTF_8));
        try {
            return new Result(Main.execute(arguments), out.toString(UTF_8), err.toString(UTF_8));
        } finally {
            System.setOut(stdout);
            System.setErr(stderr);
        }
    }

    /** Leaves out what the node logs meanwhile. */
    private static final class OwnOutput extends ByteArrayOutputStream {
        private final Thread owner = Thread.currentThread();

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            if (Thread.currentThread().equals(owner)) {
                super.write(bytes, offset, length);
            }
        }
    }

    @Test
    void anExecutorIsTakenOutOfServiceAndPutBack() {
        String address = node.executor("fleet", options -> options.labels(Map.of("zone", "east")), executor -> {})
                .address();
        client("groups", "out-of-service", "fleet", address, "--reason", "a new disk")
                .expect(0);
        assertThat(client("groups", "show", "fleet").out()).contains("out_of_service", "zone=east");
        client("groups", "in-service", "fleet", address).expect(0);
        assertThat(client("groups", "show", "fleet").out()).doesNotContain("out_of_service");
    }
}
