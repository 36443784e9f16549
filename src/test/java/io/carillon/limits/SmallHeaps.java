package io.carillon.limits;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.protocol.Wire;
import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.CarillonProcess;
import io.carillon.testing.TestDatabase;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A node and an executor with 256 MB of heap each, and a job that fires every second. A test fails if it makes either run
 * out of memory, or the job lose a fire. The processes are shared by all tests, and replaced after a failure.
 */
final class SmallHeaps implements BeforeEachCallback, AfterEachCallback {
    static final String PASSWORD = "a password for tests";
    static final String ADMIN_TOKEN = "an-admin-token-for-tests";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final String[] JVM = {
        "-Xmx256m", "-XX:+UseG1GC", "-XX:+ExitOnOutOfMemoryError", "-XX:TieredStopAtLevel=1"
    };

    private static final class Running implements AutoCloseable {
        final TestDatabase database = TestDatabase.create();
        final File directory = temporaryDirectory();
        final CarillonProcess node = CarillonProcess.command("server", "--port", "0", "--zone", "UTC")
                .args("--database", database.url(), "--data-dir", directory + "/node")
                .env("CARILLON_ADMIN_TOKEN", ADMIN_TOKEN)
                .env("CARILLON_ADMIN_PASSWORD", PASSWORD)
                .jvm(JVM)
                .start();
        final String url = node.awaitUrl();
        final ApiClient api = new ApiClient(url, ADMIN_TOKEN);
        final String token = api.createGroup("g");
        final CarillonProcess executor = CarillonProcess.command("executor", "--scheduler", url, "--group", "g")
                .args("--port", "0", "--allow-scripts", "--data-dir", directory + "/executor")
                .env("CARILLON_GROUP_TOKEN", token)
                .jvm(JVM)
                .start();
        final String executorUrl = executor.awaitUrl();
        final long tick = api.createJob("g", "tick", "handler: echo, schedule: {every: 1s}");

        @Override
        public void close() {
            try (database;
                    node;
                    executor) {
                executor.kill();
                node.kill();
            }
            FileUtils.deleteQuietly(directory);
        }
    }

    private Running running;

    @Override
    public void beforeEach(ExtensionContext context) {
        running = store(context).getOrComputeIfAbsent(Running.class, key -> new Running(), Running.class);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        try {
            assertFiringGoesOn();
        } catch (RuntimeException | AssertionError e) {
            String output = running.node.output() + running.executor.output();
            store(context).remove(Running.class, Running.class).close();
            throw new AssertionError("Firing did not go on. The processes printed:\n" + output, e);
        }
    }

    String url() {
        return running.url;
    }

    ApiClient api() {
        return running.api;
    }

    TestDatabase database() {
        return running.database;
    }

    /** Calls the node as an executor of the group {@code g}. */
    ApiReply callNode(String path, Object body) {
        return call(running.url, path, body);
    }

    /** Calls the executor as a node. */
    ApiReply callExecutor(String path, Object body) {
        return call(running.executorUrl, path, body);
    }

    long createJob(String name, JsonObject settings) {
        return api().post("jobs", settings.put("group", "g").put("name", name))
                .expect(201)
                .id();
    }

    /** Puts failed runs on record, one a second from 2020 on. The message and detail are SQL. */
    void addFailures(long job, int count, String message, String detail) {
        long first = database().number("select nextval('run_id')") * 1_000_000;
        database().execute("""
                insert into run (id, fire_id, job_id, group_id, scheduled_at, ended_at, shard_index, shard_total, attempt, trigger, state, message, detail)
                select ?::bigint + n, ?::bigint + n, id, group_id, timestamptz '2020-01-01Z' + n * interval '1 s', now(), 0, 1, 1, 'manual', 'failed', %s, %s
                from job, generate_series(1, ?) n where id = ?
                """.formatted(message, detail), first, first, count, job);
    }

    static <T> List<T> many(int count, IntFunction<T> item) {
        return IntStream.range(0, count).mapToObj(item).toList();
    }

    /** Of the kind that takes most room: two bytes a character in the heap, and three on the wire. */
    static String text(int length) {
        return "账".repeat(length);
    }

    private void assertFiringGoesOn() {
        String ticks = "job=" + running.tick;
        String later = ticks + "&state=succeeded&from=" + Instant.now();
        ApiClient.await(() -> !alive() || !api().runs(later).isEmpty(), done -> done);
        assertThat(alive()).as("both processes are alive").isTrue();
        assertThat(api().runs(ticks + "&state=failed,lost,skipped,cancelled,timed_out"))
                .isEmpty();
        assertThat(running.node.output() + running.executor.output()).doesNotContain("OutOf");
    }

    private boolean alive() {
        return running.node.isAlive() && running.executor.isAlive();
    }

    private ApiReply call(String address, String path, Object body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(Wire.url(address, path)))
                .header(Wire.TOKEN_HEADER, running.token)
                .timeout(ApiClient.PATIENCE)
                .POST(HttpRequest.BodyPublishers.ofString(body instanceof String text ? text : Json.encode(body)))
                .build();
        return new ApiReply(
                HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join());
    }

    private static ExtensionContext.Store store(ExtensionContext context) {
        return context.getRoot().getStore(ExtensionContext.Namespace.create(SmallHeaps.class));
    }

    private static File temporaryDirectory() {
        try {
            return Files.createTempDirectory("carillon-limits").toFile();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
