package io.carillon.testing;

import io.carillon.alert.AlertPace;
import io.carillon.core.group.ExecutorId;
import io.carillon.executor.ExecutorOptions;
import io.carillon.executor.ExecutorVerticle;
import io.carillon.executor.SampleHandlers;
import io.carillon.platform.http.Authenticator;
import io.carillon.server.Node;
import io.carillon.server.Wiring;
import io.carillon.server.config.ConfigSources;
import io.carillon.server.config.ServerConfig;
import io.carillon.server.config.Setting;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;

/** A node in this JVM, with a Vert.x of its own, and real executors for it. Start one for each test class, and close it. */
public final class TestNode implements AutoCloseable {
    public static final String ADMIN_TOKEN = "test-admin-token";

    /** A deployed executor. Closing it drains it. */
    public record RunningExecutor(Vertx vertx, String deployment, String group, String token, String address)
            implements AutoCloseable {
        @Override
        public void close() {
            if (vertx.deploymentIDs().contains(deployment)) {
                vertx.undeploy(deployment).await();
            }
        }
    }

    private final Vertx vertx = Vertx.vertx();
    private final Path directory = temporaryDirectory();
    private final List<RunningExecutor> executors = new CopyOnWriteArrayList<>();
    private final TestDatabase database;
    private final boolean ownsDatabase;
    private final Node node;
    private final ApiClient api;

    private TestNode(
            TestDatabase database,
            boolean ownsDatabase,
            Map<Setting, String> settings,
            AlertPace pace,
            Authenticator... extra) {
        this.database = database;
        this.ownsDatabase = ownsDatabase;
        Map<Setting, String> flags = new HashMap<>(Map.of(
                Setting.PORT,
                "0",
                Setting.DATA_DIR,
                directory.toString(),
                Setting.ADMIN_TOKEN,
                ADMIN_TOKEN,
                Setting.ZONE,
                "UTC"));
        flags.putAll(settings);
        flags.values().removeIf(String::isEmpty);
        ServerConfig config = new ConfigSources(null, Map.of(), flags).load(vertx);
        node = Node.start(
                        vertx,
                        config,
                        Node.listen(vertx, config).await(),
                        database.databaseUrl(),
                        new Wiring.Overrides(pace, List.of(extra)))
                .await();
        api = new ApiClient(node.url(), config.adminToken());
        ApiClient.await(node.wiring().engine()::isReady, ready -> ready);
    }

    /** On a new database, which is dropped on close. */
    public static TestNode start() {
        return start(Map.of());
    }

    /** An empty value takes a setting back to the product's default. */
    public static TestNode start(Map<Setting, String> settings, Authenticator... extra) {
        return new TestNode(TestDatabase.create(), true, settings, AlertPace.USUAL, extra);
    }

    public static TestNode start(Map<Setting, String> settings, AlertPace pace) {
        return new TestNode(TestDatabase.create(), true, settings, pace);
    }

    /** On the caller's database: a second node, or a restart. */
    public static TestNode on(TestDatabase database, Map<Setting, String> settings, Authenticator... extra) {
        return new TestNode(database, false, settings, AlertPace.USUAL, extra);
    }

    public String url() {
        return node.url();
    }

    /** As the administrator. */
    public ApiClient api() {
        return api;
    }

    /** With this token, or with null none. */
    public ApiClient api(String token) {
        return new ApiClient(url(), token);
    }

    public TestDatabase database() {
        return database;
    }

    public Node node() {
        return node;
    }

    public Vertx vertx() {
        return vertx;
    }

    /** See {@link #executor(String, Consumer, Consumer)}. */
    public RunningExecutor executor(String group) {
        return executor(group, verticle -> {});
    }

    public RunningExecutor executor(String group, Consumer<ExecutorVerticle> handlers) {
        return executor(group, options -> {}, handlers);
    }

    /** Starts an executor with echo, sleep and fail, making its group if need be, and waits until it is registered. */
    public RunningExecutor executor(
            String group, Consumer<ExecutorOptions> settings, Consumer<ExecutorVerticle> handlers) {
        String token = database.query("select token from job_group where name = ?", group).stream()
                .map(row -> (String) row.get("token"))
                .findFirst()
                .orElseGet(() -> api.createGroup(group));
        ExecutorOptions options = new ExecutorOptions()
                .scheduler(url())
                .group(group)
                .token(token)
                .ip("127.0.0.1")
                .port(0)
                .dataDir(directory.resolve("executor-" + UUID.randomUUID()))
                .drainTimeout(Duration.ofSeconds(1));
        settings.accept(options);
        ExecutorVerticle verticle = SampleHandlers.addTo(new ExecutorVerticle(options));
        handlers.accept(verticle);
        RunningExecutor executor = new RunningExecutor(
                vertx, vertx.deployVerticle(verticle).await(), group, token, ExecutorId.address(verticle.address()));
        executors.add(executor);
        ApiClient.await(
                () -> database.number(
                        "select count(*) from executor where status = 'up' and address = ?", executor.address()),
                count -> count > 0);
        return executor;
    }

    @Override
    public void close() {
        executors.parallelStream().forEach(RunningExecutor::close);
        node.stop().await();
        vertx.close().await();
        FileUtils.deleteQuietly(directory.toFile());
        if (ownsDatabase) {
            database.close();
        }
    }

    private static Path temporaryDirectory() {
        try {
            return Files.createTempDirectory("carillon-node");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
