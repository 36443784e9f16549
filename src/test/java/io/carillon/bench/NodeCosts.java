package io.carillon.bench;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

/** What a node costs when it is not firing: to start, to idle, and to take in jobs. */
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
                Row.of("Idle RSS", "150 MB", resident + " MB", resident > 0 && resident <= 150),
                Row.of("Idle CPU", "under 1%", Text.of("%.2f%% of a core", percent), resident > 0 && percent < 1));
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
