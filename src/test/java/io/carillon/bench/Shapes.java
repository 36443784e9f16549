package io.carillon.bench;

import io.vertx.core.json.JsonObject;
import java.time.Instant;

/** Steady loads that differ from the plain one in a single respect. */
final class Shapes {
    private static final int RATE = 10_000;
    private static final int HEAVY_RATE = 5000;
    private static final int SECONDS = 15;
    private static final JsonObject COUNT = Shape.PLAIN.fields();

    private Shapes() {}

    static Row stock(Bench bench) {
        Stage stage = bench.carillon();
        stage.use(new Shape(1, 1, true, 0, COUNT));
        // No other workload runs this path, so it is cold.
        stage.warm = false;
        return Row.held("One HTTP request per run", bench.hold(stage, "stock", bench.options.rate(6000), 30));
    }

    static Row fleet(Bench bench) {
        return Row.held(
                "200 executors in 50 groups",
                hold(bench, bench.carillon(), "fleet", new Shape(50, 4, false, 0, COUNT), RATE));
    }

    static Row broadcast(Bench bench) {
        Shape shape = new Shape(1, 10, false, 0, COUNT.copy().put("route", "broadcast"));
        return Row.held("Broadcasts to 10 executors, in runs", hold(bench, bench.carillon(), "broadcast", shape, RATE));
    }

    static Row failures(Bench bench) {
        Stage stage = bench.carillon();
        Shape shape = Shape.of(JsonObject.of("handler", "flaky", "retry", JsonObject.of("max", 1, "backoff", "200ms")));
        Result result = hold(bench, stage, "failures", shape, RATE);
        long failed = stage.history(result.window(), "state = 'failed'");
        long retried = stage.history(result.window(), "attempt = 2 and state = 'succeeded'");
        return Row.held("10% failures with retries", result)
                .and(
                        "each failure retried",
                        Text.of("%,d of %,d retried", retried, failed),
                        failed > 0 && retried == failed);
    }

    static Row logging(Bench bench) {
        Shape shape = Shape.of(JsonObject.of("handler", "log"));
        return Row.held("Handlers that log three lines", hold(bench, bench.carillon(), "logging", shape, HEAVY_RATE));
    }

    static Row params(Bench bench) {
        Shape shape = new Shape(1, 1, false, 4096, COUNT);
        return Row.held("4 KB parameters", hold(bench, bench.carillon(), "params", shape, HEAVY_RATE));
    }

    static Row nodes(Bench bench, int count) {
        Stage stage = bench.fresh(count);
        stage.startNodes();
        Result result = hold(bench, stage, count + "-nodes", Shape.PLAIN, RATE);
        long owners = stage.sql.number("select count(distinct owner) from slice");
        return Row.held(count + " nodes", result).and("all firing", owners + " firing", owners == count);
    }

    /** The long runs start, short fires are measured beside them, and then they all end together. */
    static Row longRuns(Bench bench) {
        Stage stage = bench.carillon();
        int runs = bench.options.rate(20_000);
        stage.use(Shape.of(JsonObject.of("handler", "hold")));
        Window held = Window.after(2 + runs / 5000, 1, runs);
        JsonObject once = JsonObject.of("at", Instant.ofEpochMilli(held.first()).toString());
        stage.create(runs, number -> stage.job(number).put("schedule", once));
        Time.await("the long runs to start", 200, () -> stage.executors.holding() == runs);
        stage.use(Shape.PLAIN);
        Result result = bench.hold(stage, "long-runs", Math.max(1, runs / 20), SECONDS);
        long released = Time.now();
        stage.executors.release();
        boolean stored = Time.within(30 * Time.SECOND, 100, () -> stage.history(held, "state = 'succeeded'") == runs);
        return Row.held(Text.of("Beside %,d long runs", runs), result)
                .and(
                        "all of them succeed",
                        (stored ? "their results stored in " : "not all succeeded in ")
                                + Text.time(Time.now() - released),
                        stored);
    }

    /** The window opens as the new node is ready, so it holds the backlog of the gap and the JVM's warm-up. */
    static Row cold(Bench bench) {
        Stage stage = bench.carillon();
        int rate = bench.options.rate(RATE);
        stage.raiseTo(rate);
        Time.sleepUntil(Time.secondAfter(bench.options.warmup(true)));
        stage.stopNodes();
        double ready = stage.startNodes();
        Result result = Trial.patient(stage, "cold", () -> Window.after(1, bench.options.seconds(30), rate));
        int settled = result.count()
                .secondsToSettle(0, Time.SECOND, Math.min(5, result.window().seconds()));
        String figure = Text.of(
                "ready in %s; %s; %s",
                Text.time(ready),
                result.summary(),
                settled < 0 ? "never under 1 s" : "under 1 s after " + settled + " s");
        return new Row(
                "A node started cold under load",
                "none lost or doubled; catches up",
                figure,
                "",
                result.cpu(),
                result.complete() && settled >= 0);
    }

    private static Result hold(Bench bench, Stage stage, String label, Shape shape, int usualRate) {
        stage.use(shape);
        int fires = Math.max(1, bench.options.rate(usualRate) / shape.runsPerFire());
        return bench.hold(stage, label, fires * shape.runsPerFire(), SECONDS);
    }
}
