package io.carillon.bench;

import io.carillon.testing.CarillonProcess;
import io.carillon.testing.FreePort;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Carillon as a contender: its nodes, started as users start them, and the API calls that set up a load. */
final class Stage extends Contender {
    static final String NAME = "carillon";

    private static final String[] AS_THE_README_SAYS = {"-Xmx384m", "-XX:+UseParallelGC"};
    private static final int JOBS_PER_CALL = 10_000;
    private static final int PARAM_BYTES_PER_CALL = 2 << 20;
    private static final int PRE_READ_SECONDS = 5;
    private static final int RESTART_SECONDS = 5;

    private final String token = UUID.randomUUID().toString();
    private final List<Integer> ports;
    private final List<String> jvmFlags;
    private final List<CarillonProcess> nodes = new ArrayList<>();
    private int groupsMade;
    private Shape shape = Shape.PLAIN;
    private List<String> groups = List.of();
    private int jobs;

    Stage(Options options, Postgres postgres, int nodeCount, List<String> jvmFlags) {
        super(options, postgres);
        this.ports = Stream.generate(FreePort::find).limit(nodeCount).toList();
        this.jvmFlags = jvmFlags;
    }

    /** Gives the milliseconds from launch until every node is ready. */
    double startNodes() {
        warm = false;
        double millis = Time.millisOf(() -> {
            ports.forEach(port -> nodes.add(launch(port)));
            for (int i = 0; i < ports.size(); i++) {
                awaitReady(nodes.get(i), new Http(url(ports.get(i)), token));
            }
        });
        Text.progress("ready in %s at %s, on %s", Text.time(millis), api().base(), database);
        return millis;
    }

    void stopNodes() {
        nodes.forEach(CarillonProcess::close);
        nodes.clear();
    }

    Http api() {
        return new Http(url(ports.get(0)), token);
    }

    @Override
    String name() {
        return NAME;
    }

    @Override
    List<CarillonProcess> nodes() {
        return nodes;
    }

    /** Makes the shape's groups, with live executors. The jobs made next belong to them. */
    List<String> use(Shape next) {
        String schedulers = ports.stream().map(Stage::url).collect(Collectors.joining(","));
        shape = next;
        jobs = 0;
        groups = Stream.generate(() -> "bench-" + ++groupsMade)
                .limit(next.groups())
                .toList();
        for (String group : groups) {
            String groupToken =
                    new JsonObject(api().post("/api/v1/groups", JsonObject.of("name", group))).getString("token");
            for (int i = 0; i < next.executors(); i++) {
                executors.deploy(schedulers, group, groupToken, next.stock());
            }
        }
        groups.forEach(group -> Time.await(
                "the executors of " + group,
                50,
                () -> api().get("/api/v1/groups/" + group)
                                .getJsonArray("executors")
                                .size()
                        == next.executors()));
        return groups;
    }

    /** A job of the shape in use, on demand until it is given a schedule. */
    JsonObject job(int number) {
        return shape.fields()
                .copy()
                .put("group", groups.get(number % groups.size()))
                .put("name", "job-" + number)
                .put("param", shape.param(number));
    }

    /** Creates the next jobs by number, and gives their ids. */
    long[] create(int count, IntFunction<JsonObject> job) {
        int perCall = Math.min(JOBS_PER_CALL, PARAM_BYTES_PER_CALL / Math.max(1, shape.paramLength()));
        LongStream.Builder ids = LongStream.builder();
        for (int end = jobs + count; jobs < end; ) {
            List<JsonObject> batch = IntStream.range(jobs, Math.min(end, jobs + perCall))
                    .mapToObj(job)
                    .toList();
            new JsonArray(api().post("/api/v1/jobs", new JsonArray(batch)))
                    .forEach(created -> ids.add(((JsonObject) created).getLong("id")));
            jobs += batch.size();
        }
        return ids.build().toArray();
    }

    @Override
    void raiseTo(int rate) {
        if (groups.isEmpty()) {
            use(Shape.PLAIN);
        }
        create(
                rate / shape.runsPerFire() - jobs,
                number -> job(number).put("schedule", JsonObject.of("cron", "* * * * * ?")));
    }

    @Override
    long scheduleBurst(int count) {
        use(Shape.PLAIN);
        int lead = RESTART_SECONDS + PRE_READ_SECONDS + 1 + count / 10_000;
        long instant = Time.secondAfter(lead + count / 1500);
        String daily = DateTimeFormatter.ofPattern("s m H '* * ?'")
                .format(Instant.ofEpochMilli(instant).atOffset(ZoneOffset.UTC));
        create(count, number -> job(number).put("schedule", JsonObject.of("cron", daily, "zone", "UTC")));
        // Taking in the jobs has warmed the node.
        stopNodes();
        Time.sleepUntil(instant - lead * Time.SECOND);
        startNodes();
        return instant;
    }

    /** Ends every schedule in the database, under the pre-read's lock, and lets the runs written ahead go by. */
    @Override
    boolean clear() {
        executors.release();
        sql.execute("""
                select from slice order by id for no key update;
                update job_schedule set next_at = null where next_at is not null
                """);
        boolean drained = nodes.stream().allMatch(CarillonProcess::isAlive)
                && Time.within(
                        20 * Time.SECOND,
                        200,
                        () -> sql.column("select id from live_run limit 1").isEmpty());
        if (drained) {
            executors.dismiss();
            groups = List.of();
        }
        return drained;
    }

    @Override
    OptionalLong stored(Window window) {
        return OptionalLong.of(history(window, "attempt = 1 and state in ('succeeded', 'failed')"));
    }

    @Override
    List<String> explain(Window window) {
        return sql.column("""
                select concat_ws(' ', count(*), place, state, min(message))
                from (select 'live' as place, state, message from live_run where %1$s
                      union all select 'stored', state, message from run where %1$s) runs
                group by place, state
                """, within(window));
    }

    long history(Window window, String condition) {
        return sql.number("select count(*) from run where %s and %s", within(window), condition);
    }

    private static String within(Window window) {
        return Text.of(
                "scheduled_at >= '%s' and scheduled_at < '%s'",
                Instant.ofEpochMilli(window.first()), Instant.ofEpochMilli(window.end()));
    }

    private CarillonProcess launch(int port) {
        return CarillonProcess.command("server", "--port", "" + port, "--database", database.withPassword())
                .args(
                        "--data-dir",
                        executors.directory().resolve("node-" + port).toString())
                .env("CARILLON_ADMIN_TOKEN", token)
                .jvm(AS_THE_README_SAYS)
                .jvm(options.jvmFlags())
                .jvm(jvmFlags.toArray(String[]::new))
                .jvm(options.nodeJvm.toArray(String[]::new))
                .start();
    }

    private static void awaitReady(CarillonProcess node, Http api) {
        Time.await("a node to be ready", 20, () -> !node.isAlive() || api.answers("/health/ready"));
        if (!node.isAlive()) {
            throw new IllegalStateException("The node exited: " + node.output());
        }
    }

    private static String url(int port) {
        return "http://127.0.0.1:" + port;
    }
}
