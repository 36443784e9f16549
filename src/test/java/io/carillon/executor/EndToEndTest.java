package io.carillon.executor;

import static io.carillon.testing.ApiClient.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.Receiver;
import io.carillon.testing.TestDatabase;
import io.carillon.testing.TestNode;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.Router;
import java.io.File;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The library under a real node and PostgreSQL, seen through the API. */
@Timeout(180)
class EndToEndTest {
    private static TestNode node;
    private static ApiClient api;
    private static Receiver site;

    @TempDir
    Path directory;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        api = node.api();
        site = new Receiver();
        String host = URI.create(site.url("/")).getAuthority();
        node.executor("open", options -> options.allowScripts(true).httpHosts(host), executor -> {});
        node.executor("closed");
    }

    @AfterAll
    static void stop() {
        node.close();
        site.close();
    }

    @Test
    void anExecutorOnTheHostsRouterSharesItsPort() {
        Router router = Router.router(node.vertx());
        router.get("/own").handler(context -> context.end("the host's page"));
        int port = node.vertx()
                .createHttpServer()
                .requestHandler(router)
                .listen(0, "127.0.0.1")
                .await()
                .actualPort();
        node.executor(
                "mounted",
                options -> options.port(port),
                executor ->
                        executor.mountOn(router, "/carillon").handler("ping", run -> Future.succeededFuture("pong")));

        JsonObject run = ended(fire("mounted", handler("ping", "")), "succeeded");

        assertThat(run.getString("message")).isEqualTo("pong");
        assertThat(run.getString("executor")).startsWith("http://127.0.0.1:" + port + "/carillon");
        assertThat(get("http://127.0.0.1:" + port + "/own")).containsExactly("the host's page");
    }

    @Test
    void aStandaloneExecutorShowsProgressAndItsLogLiveAndTheTailOutlivesIt() {
        CountDownLatch goOn = new CountDownLatch(1);
        ExecutorOptions options = options(node, "plain", api.createGroup("plain"));
        ExecutorVerticle verticle = new ExecutorVerticle(options).blockingHandler("report", run -> {
            run.log("first line");
            run.progress(40, "posting");
            goOn.await();
            run.log("x".repeat(100_000));
            run.log("last line");
            run.result("42 rows");
        });
        long id;
        try (StandaloneExecutor executor = StandaloneExecutor.start(verticle)) {
            id = fire("plain", handler("report", ""));
            JsonObject going = await(
                    () -> api.get("runs/" + id).json(),
                    run -> Integer.valueOf(40).equals(run.getInteger("progress")));
            assertThat(going.getString("state")).isEqualTo("running");
            assertThat(executor.address()).startsWith(going.getString("executor"));
            Iterator<String> events =
                    get(node.url() + "/api/v1/runs/" + id + "/log").iterator();
            skipTo(events, "first line");
            goOn.countDown();
            skipTo(events, "last line");
            skipTo(events, "event: end");
            assertThat(ended(id, "succeeded").getString("message")).isEqualTo("42 rows");
        }

        ApiReply log = api.get("runs/" + id + "/log");
        assertThat(log.header("Log-Source")).isEqualTo("tail");
        assertThat(log.text()).contains("last line").doesNotContain("first line");
    }

    @Test
    void aResultSpooledWhileTheNodeIsDownIsDeliveredByTheNextExecutor() throws InterruptedException {
        CountDownLatch started = new CountDownLatch(1);
        CountDownLatch nodeDown = new CountDownLatch(1);
        try (TestDatabase database = TestDatabase.create()) {
            String token;
            long id;
            StandaloneExecutor first;
            try (TestNode before = TestNode.on(database, Map.of())) {
                token = before.api().createGroup("g");
                first = StandaloneExecutor.start(
                        new ExecutorVerticle(options(before, "g", token)).blockingHandler("settle", run -> {
                            started.countDown();
                            nodeDown.await();
                            run.result("settled");
                        }));
                id = before.api().trigger(before.api().createJob("g", "settle", "handler: settle"));
                started.await();
            }
            nodeDown.countDown();
            first.close();
            assertThat(database.number("select count(*) from run")).isZero();

            try (TestNode after = TestNode.on(database, Map.of());
                    StandaloneExecutor second =
                            StandaloneExecutor.start(new ExecutorVerticle(options(after, "g", token)))) {
                after.api().awaitFire(id, "succeeded");
                assertThat(after.api().runs("group=g"))
                        .extracting(run -> run.getString("message"))
                        .containsExactly("settled");
            }
        }
    }

    static Stream<String[]> scripts() {
        return Stream.of(
                new String[] {"shell", "bash", "printf '%s|' \"$@\" \"$CARILLON_JOB_PARAM\" \"$CARILLON_RUN_ID\""},
                new String[] {"python", "python3", """
                    import os, sys
                    print(*sys.argv[1:], os.environ['CARILLON_JOB_PARAM'], os.environ['CARILLON_RUN_ID'], '', sep='|')
                    """},
                new String[] {"nodejs", "node", """
                    const {argv, env} = process;
                    console.log([...argv.slice(2), env.CARILLON_JOB_PARAM, env.CARILLON_RUN_ID, ''].join('|'));
                    """});
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("scripts")
    void aScriptGetsItsParameterAsArgumentAndVariable(String language, String program, String source) {
        assumeTrue(Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, program))));
        String param = "--a b; $(echo no) 'q' \\n 结算";

        long id = fire("open", script(language, source).put("param", param));

        ended(id, "succeeded");
        assertThat(log(id).strip()).isEqualTo("%s|0|1|%s|%d|", param, param, id);
    }

    @Test
    void aKillEndsAScriptsWholeProcessTree() {
        long id = fire("open", script("shell", "(sleep 120 & echo $!)\nsleep 120 & echo $!\necho $$\nwait"));
        List<ProcessHandle> tree = await(() -> log(id).lines().toList(), pids -> pids.size() == 3).stream()
                .map(pid -> ProcessHandle.of(Long.parseLong(pid)).orElseThrow())
                .toList();

        assertThat(api.post("runs/" + id + "/kill").status()).isLessThan(300);

        ended(id, "killed");
        // A zombie that nobody reaps counts as alive, but has no command.
        await(
                () -> tree,
                all -> all.stream().allMatch(one -> one.info().command().isEmpty()));
    }

    @Test
    void scriptsCommandsAndHttpCallsRunOnlyWhereAllowed() {
        Path mark = directory.resolve("mark");
        JsonObject command = handler("command", "touch '" + mark + "'");
        JsonObject call = handler("http", site.url("/hook"));
        site.answer("/hook", 200, "thanks");

        assertThat(refusal(script("shell", "touch '" + mark + "'"))).contains("allowScripts");
        assertThat(refusal(command)).contains("allowCommand");
        assertThat(refusal(call)).contains("httpHosts");
        assertThat(mark).doesNotExist();
        assertThat(site.at("/hook")).isEmpty();

        ended(fire("open", command), "succeeded");
        assertThat(mark).exists();
        assertThat(ended(fire("open", call), "succeeded").getString("message")).isEqualTo("thanks");
    }

    private ExecutorOptions options(TestNode scheduler, String group, String token) {
        return new ExecutorOptions()
                .scheduler(scheduler.url())
                .group(group)
                .token(token)
                .port(0)
                .dataDir(directory);
    }

    private static JsonObject handler(String name, String param) {
        return JsonObject.of("handler", name, "param", param);
    }

    private static JsonObject script(String language, String source) {
        return JsonObject.of("script", JsonObject.of("language", language, "source", source));
    }

    /** Gives the id of the fire, which is also that of its first run. */
    private static long fire(String group, JsonObject settings) {
        JsonObject job = settings.copy().put("group", group).put("name", "job-" + UUID.randomUUID());
        return api.trigger(api.post("jobs", job).expect(201).id());
    }

    private static JsonObject ended(long id, String state) {
        return await(() -> api.get("runs/" + id).json(), run -> state.equals(run.getString("state")));
    }

    private static String refusal(JsonObject settings) {
        return ended(fire("closed", settings.copy().put("executorWait", "0s")), "failed")
                .getString("message");
    }

    private static String log(long id) {
        return api.get("runs/" + id + "/log").expect(200).text();
    }

    /** The lines of a reply, as they arrive. */
    private static Stream<String> get(String url) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Authorization", "Bearer " + TestNode.ADMIN_TOKEN)
                .header("Accept", "text/event-stream")
                .build();
        return HttpClient.newHttpClient()
                .sendAsync(request, HttpResponse.BodyHandlers.ofLines())
                .join()
                .body();
    }

    private static void skipTo(Iterator<String> lines, String text) {
        do {
            assertThat(lines).as("a line with %s", text).hasNext();
        } while (!lines.next().contains(text));
    }
}
