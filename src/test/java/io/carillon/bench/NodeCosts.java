package io.carillon.bench;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

/** What a node costs besides time to fire: to start, to idle, to take in jobs, and in memory and disk under load. */
final class NodeCosts {
    private static final int REPEATS = 3;

    private NodeCosts() {}

    static List<Row> start(Bench bench) {
        Stage stage = bench.fresh(1);
        // The executors' JVM must not be starting beside the node that is timed.
        stage.executors.url();
        double first = stage.startNodes();
        double[] restarts = new double[REPEATS];
        for (int i = 0; i < REPEATS; i++) {
            stage.stopNodes();
            restarts[i] = stage.startNodes();
        }
        double ready = Text.median(restarts);

        ProcessHandle node = stage.nodes().get(0).handle();
        int seconds = bench.options.seconds(15);
        Time.sleepUntil(Time.now() + bench.options.warmup(false) * Time.SECOND);
        long before = Proc.cpuMicros(node);
        Time.sleepUntil(Time.now() + seconds * Time.SECOND);
        double percent = (Proc.cpuMicros(node) - before) / (seconds * 10_000.0);
        long resident = Proc.residentMegabytes(node);
        return List.of(
                Row.of(
                        "Launch to ready",
                        "2.5 s",
                        Text.time(ready) + "; on an empty database " + Text.time(first),
                        ready <= 2500),
                Row.of("Idle RSS", "180 MB", resident + " MB", resident > 0 && resident <= 180),
                Row.of("Idle CPU", "under 1%", Text.of("%.2f%% of a core", percent), resident > 0 && percent < 1));
    }

    /** The log's growth counts all that the server writes meanwhile, whole pages after checkpoints too. */
    static List<Row> footprint(Bench bench) {
        Stage stage = bench.fresh(1);
        stage.startNodes();
        int rate = bench.options.rate(30_000);
        String log = "select (pg_current_wal_insert_lsn() - '0/0')::bigint";
        stage.raiseTo(rate);
        Time.sleepUntil(Time.secondAfter(bench.options.warmup(false)));
        long logBefore = stage.sql.number(log);
        long runsBefore = stage.sql.number("select count(*) from run");
        Time.sleepUntil(Time.secondAfter(bench.options.seconds(60)));
        long resident = Proc.residentMegabytes(stage.nodes().get(0).handle());
        long logged = stage.sql.number(log) - logBefore;
        long stored =
                stage.sql.number("select sum(pg_total_relation_size(relid))::bigint from pg_partition_tree('run')");
        long runs = stage.sql.number("select count(*) from run");
        long logPerRun = logged / (runs - runsBefore);
        return List.of(
                Row.of(Text.of("A node's RSS at %,d/s", rate), "600 MB", resident + " MB", resident <= 600),
                Row.of("History for each run", "200 bytes", stored / runs + " bytes", stored / runs <= 200),
                Row.of("Write-ahead log for each run", "800 bytes", logPerRun + " bytes", logPerRun <= 800));
    }

    /** Times the call alone: its body is made before, and its reply is not parsed. */
    static Row create(Bench bench) {
        Stage stage = bench.carillon();
        int jobs = bench.options.rate(10_000);
        int hour = Instant.now()
                .plus(Duration.ofHours(12))
                .atOffset(ZoneOffset.UTC)
                .getHour();
        double[] calls = new double[REPEATS];
        try (Profile profile = new Profile(stage, "create")) {
            for (int i = 0; i < REPEATS; i++) {
                stage.use(Shape.PLAIN);
                String body = new JsonArray(IntStream.range(0, jobs)
                                .mapToObj(number -> stage.job(number)
                                        .put(
                                                "schedule",
                                                JsonObject.of(
                                                        "cron",
                                                        Text.of("%d %d %d * * ?", number % 60, number / 60 % 60, hour),
                                                        "zone",
                                                        "UTC")))
                                .toList())
                        .encode();
                calls[i] = Time.millisOf(() -> stage.api().post("/api/v1/jobs", body));
            }
        }
        return Row.of(
                Text.of("Creating %,d jobs in one call", jobs),
                "1 s",
                Text.time(Text.median(calls)) + "; the first call " + Text.time(calls[0]),
                Text.median(calls) <= Time.SECOND);
    }
}
