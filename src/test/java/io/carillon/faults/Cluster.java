package io.carillon.faults;

import static java.util.stream.Collectors.joining;

import io.carillon.server.database.DatabaseUrl;
import io.carillon.testing.CarillonProcess;
import io.carillon.testing.FreePort;
import io.carillon.testing.TestDatabase;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Three nodes and three executors on a database, ports and folders of their own. */
final class Cluster implements AutoCloseable {
    /** What a row needs beyond the plain cluster. */
    enum Feature {
        OWN_POSTGRES,
        DATABASE_PROXIES,
        EXECUTOR_PROXIES,
        FAKE_CLOCKS,
        DATABASE_CLOCK,
        CLIENT_PROGRAMS,
        PGBOUNCER,
        HEAVY_LOAD,
        STOCK_EXECUTORS
    }

    static final String GROUP = "faults";

    /** On a server of the cluster's own: the database, and the role that owns it, which is no superuser. */
    static final String DATABASE = "scheduler";

    private static final String SERVER_CLOCK = "postgres";

    final String token = UUID.randomUUID().toString();
    final List<Member> nodes = new ArrayList<>();
    final List<Member> executors = new ArrayList<>();
    final Api api = new Api(nodes, token);

    /** With {@link Feature#DATABASE_PROXIES}: one for each node. */
    final List<FaultProxy> toDatabase = new ArrayList<>();

    /** With {@link Feature#EXECUTOR_PROXIES}: one in front of each executor, and for each its proxies to the nodes. */
    final List<FaultProxy> toExecutor = new ArrayList<>();

    final List<List<FaultProxy>> fromExecutor = new ArrayList<>();
    final FakeClocks clocks;
    final Map<String, String> nodeEnvironment = new HashMap<>();
    private final Set<Feature> features;
    private final Path folder;
    private final Random random;
    private final List<AutoCloseable> opened = new ArrayList<>();
    private OwnPostgres postgres;
    private Inspector database;
    private DatabaseUrl url;
    private FakeClocks databaseClock;
    private int size = 3;

    Cluster(Set<Feature> features, Path folder, long seed) {
        this.features = features;
        this.folder = folder;
        random = new Random(seed);
        clocks = new FakeClocks(folder);
    }

    static String url(int port) {
        return "http://127.0.0.1:" + port;
    }

    boolean has(Feature feature) {
        return features.contains(feature);
    }

    Inspector database() {
        return database;
    }

    OwnPostgres postgres() {
        return postgres;
    }

    List<Member> members() {
        return Stream.concat(nodes.stream(), executors.stream()).toList();
    }

    /** Makes the database and the members, and starts no node or executor yet. */
    void prepare() throws IOException {
        openDatabase();
        addMembers();
    }

    /** Another installation of one node and one executor, not yet started, in a schema of the same database. */
    Cluster neighbourIn(String schema) {
        Cluster neighbour = own(new Cluster(Set.of(), folder.resolve(schema), 0));
        neighbour.folder.toFile().mkdirs();
        neighbour.size = 1;
        neighbour.url = DatabaseUrl.parse(url.withPassword() + "&currentSchema=" + schema);
        neighbour.database = neighbour.own(new Inspector(neighbour.url));
        neighbour.addMembers();
        return neighbour;
    }

    /** One of another group, not yet started, whose journal is not judged. */
    Member executorOf(String group) {
        int port = FreePort.find();
        JsonObject options = executorOptions(size, port).put("group", group);
        return own(new Member(group, port, folder, executor -> executor(executor, options)));
    }

    void setDatabaseClock(int offsetSeconds) {
        databaseClock.set(SERVER_CLOCK, offsetSeconds);
    }

    /** What the executors' journals hold. */
    List<Start> starts() {
        List<Start> starts = new ArrayList<>();
        for (Member executor : executors) {
            executor.journals().forEach((file, killed) -> starts.addAll(Journal.read(file, !killed)));
        }
        return starts;
    }

    private void addMembers() {
        for (int i = 0; i < size; i++) {
            DatabaseUrl route = has(Feature.DATABASE_PROXIES) ? proxied(url) : url;
            nodes.add(own(new Member("node" + i, FreePort.find(), folder, node -> node(node, route))));
        }
        for (int i = 0; i < size && !has(Feature.STOCK_EXECUTORS); i++) {
            int port = FreePort.find();
            JsonObject options = executorOptions(i, port);
            executors.add(own(new Member("executor" + i, port, folder, executor -> executor(executor, options))));
        }
    }

    void start() {
        nodes.forEach(Member::start);
        nodes.forEach(this::awaitReady);
        api.call("POST", "/groups", new JsonObject().put("name", GROUP).put("token", token));
        executors.forEach(Member::start);
        executors.forEach(executor -> executor.process().awaitUrl());
        awaitExecutors(executors.size());
    }

    void awaitReady(Member node) {
        await(node.label() + " to be ready", () -> api.isReady(node) || node.hasCrashed());
        if (node.hasCrashed()) {
            throw new IllegalStateException(
                    node.label() + " did not start: " + node.process().output());
        }
    }

    void awaitExecutors(int count) {
        await(
                count + " executors to be listed",
                () -> api.get("/groups/" + GROUP).getJsonArray("executors").size() >= count);
    }

    static void await(String what, BooleanSupplier condition) {
        if (!TrueClock.within(120_000, condition)) {
            throw new IllegalStateException("Waited two minutes for " + what);
        }
    }

    /** Closes it with the cluster, in reverse order. */
    <T extends AutoCloseable> T own(T resource) {
        opened.add(0, resource);
        return resource;
    }

    @Override
    public void close() {
        for (AutoCloseable resource : opened) {
            try {
                resource.close();
            } catch (Exception e) {
                System.err.println("Could not close " + resource + ": " + e);
            }
        }
    }

    private void openDatabase() throws IOException {
        if (!has(Feature.OWN_POSTGRES)) {
            url = own(TestDatabase.create()).databaseUrl();
            database = own(new Inspector(url));
            return;
        }
        postgres = own(OwnPostgres.create(folder.resolve("postgres.log"), List.of("max_connections=200")));
        databaseClock = has(Feature.DATABASE_CLOCK) ? postgres.fakeClock(SERVER_CLOCK) : null;
        postgres.start();
        try (Inspector server = new Inspector(postgres.url())) {
            server.number("create role %s login password '%s'".formatted(DATABASE, token));
            server.number("create database %s owner %1$s".formatted(DATABASE));
        }
        database = own(new Inspector(postgres.url().withDatabase(DATABASE)));
        url = DatabaseUrl.parse("postgresql://%s:%s@127.0.0.1:%d".formatted(DATABASE, token, postgres.port()));
        if (has(Feature.PGBOUNCER)) {
            url = own(new PgBouncer(url, "default_pool_size = 90")).url();
        }
    }

    private DatabaseUrl proxied(DatabaseUrl url) {
        int port = proxy(url.hosts().get(0).port(), toDatabase);
        return url.withHosts(List.of(new DatabaseUrl.Host("127.0.0.1", port)));
    }

    private int proxy(int target, List<FaultProxy> family) {
        FaultProxy proxy = own(new FaultProxy(target, random.nextLong()));
        family.add(proxy);
        return proxy.port();
    }

    /** Each executor tries another node first, so that any node's failure is one that an executor has to get round. */
    private JsonObject executorOptions(int index, int port) {
        boolean proxied = has(Feature.EXECUTOR_PROXIES);
        List<FaultProxy> outward = new ArrayList<>();
        fromExecutor.add(outward);
        String schedulers = IntStream.range(index, index + size)
                .map(i -> nodes.get(i % size).port())
                .mapToObj(node -> url(proxied ? proxy(node, outward) : node))
                .collect(joining(","));
        return new JsonObject()
                .put("scheduler", schedulers)
                .put("group", GROUP)
                .put("token", token)
                .put("host", "127.0.0.1")
                .put("port", port)
                .put("address", url(proxied ? proxy(port, toExecutor) : port))
                .put("dataDir", folder.resolve("executor" + index).toString());
    }

    private CarillonProcess.Launch node(Member node, DatabaseUrl url) {
        CarillonProcess.Launch launch = tuned(
                node,
                CarillonProcess.command("server", "--host", "127.0.0.1", "--port", String.valueOf(node.port()))
                        .args("--node-name", node.label())
                        .args("--data-dir", folder.resolve(node.name()).toString())
                        .env("CARILLON_DATABASE", url.withPassword())
                        .env("CARILLON_ADMIN_TOKEN", token)
                        .jvm("-Xmx256m"));
        nodeEnvironment.forEach(launch::env);
        return launch;
    }

    private CarillonProcess.Launch executor(Member executor, JsonObject options) {
        return tuned(
                executor,
                CarillonProcess.mainClass(
                                JournalExecutor.class,
                                options.encode(),
                                executor.journal().toString(),
                                String.valueOf(TrueClock.HARNESS.offsetNanos()),
                                String.valueOf(has(Feature.HEAVY_LOAD)))
                        .jvm("-Xmx512m"));
    }

    /** Six JVMs that keep restarting would spend two cores on the optimising compiler alone. */
    private CarillonProcess.Launch tuned(Member member, CarillonProcess.Launch launch) {
        launch.jvm("-XX:+ExitOnOutOfMemoryError", "-XX:-UsePerfData");
        launch.jvm("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
        if (has(Feature.FAKE_CLOCKS)) {
            clocks.environment(member.name()).forEach(launch::env);
        }
        return launch;
    }
}
