package io.carillon.bench;

import io.vertx.core.json.JsonObject;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Flows of no-op jobs, one job to a step. Each flow runs several times, and the first runs are warm-up. */
final class FlowTimings {
    private static final int WARMUP_RUNS = 2;
    private static final int RUNS = 3;

    private final Stage stage;
    private final long[] jobs;
    private final long flow;

    private FlowTimings(Stage stage, int steps, IntFunction<IntStream> after) {
        this.stage = stage;
        String group = stage.use(Shape.of(JsonObject.of("handler", "nothing"))).get(0);
        jobs = stage.create(steps, stage::job);
        List<JsonObject> definition = IntStream.range(0, steps)
                .mapToObj(step -> JsonObject.of(
                        "name", "step-" + step,
                        "job", stage.job(step).getString("name"),
                        "after",
                                after.apply(step)
                                        .mapToObj(parent -> "step-" + parent)
                                        .toList()))
                .toList();
        flow = new JsonObject(stage.api()
                        .post("/api/v1/flows", JsonObject.of("group", group, "name", "flow", "steps", definition)))
                .getLong("id");
    }

    static Row gap(Bench bench) {
        int steps = Math.max(2, bench.options.rate(100));
        var chain = new FlowTimings(bench.carillon(), steps, step -> IntStream.range(Math.max(0, step - 1), step));
        chain.measure("flow-gap");
        double[] gaps = chain.gaps();
        return Row.of(
                "One flow step's end to the next one's start",
                "median 20 ms",
                Text.of(
                        "median %s, worst %s, of %,d",
                        Text.time(Text.median(gaps)),
                        Text.time(Arrays.stream(gaps).max().orElseThrow()),
                        gaps.length),
                Text.median(gaps) <= 20);
    }

    /** The first step fans out to all but the last, which joins them. */
    static Row fanOut(Bench bench) {
        int steps = bench.options.rate(1000) + 2;
        var fan = new FlowTimings(
                bench.carillon(),
                steps,
                step -> step == steps - 1 ? IntStream.range(1, step) : IntStream.range(0, Math.min(step, 1)));
        double millis = fan.measure("flow-fan");
        return Row.of(
                Text.of("A %,d-step fan-out and join", steps - 2), "2 s", Text.time(millis), millis <= 2 * Time.SECOND);
    }

    /** The median milliseconds from the trigger until the API says that the flow run has succeeded. */
    private double measure(String label) {
        IntStream.range(0, WARMUP_RUNS).forEach(this::run);
        try (Profile profile = new Profile(stage, label)) {
            return Text.median(IntStream.range(WARMUP_RUNS, WARMUP_RUNS + RUNS)
                    .mapToDouble(earlier -> Time.millisOf(() -> run(earlier)))
                    .toArray());
        }
    }

    /** Asks history first, because describing every step at each poll would slow the node that is being timed. */
    private void run(int earlierRuns) {
        long id = new JsonObject(stage.api().post("/api/v1/flows/" + flow + "/trigger", "{}")).getLong("flowRunId");
        Time.await(
                "the flow's last step",
                20,
                () -> stage.sql.number("select count(*) from run where job_id = %d", jobs[jobs.length - 1])
                        > earlierRuns);
        Time.await(
                "the flow run to succeed",
                10,
                () -> stage.api()
                        .get("/api/v1/flow-runs/" + id)
                        .getString("state")
                        .equals("succeeded"));
    }

    /** By the handlers' own times, in the measured runs of a chain. */
    private double[] gaps() {
        return stage
                .sql
                .column(
                        """
                        select extract(epoch from started_at - previous_end) * 1000
                        from (select job_id, started_at, row_number() over in_order as position, lag(ended_at) over in_order as previous_end
                              from run where job_id = any('{%s}') window in_order as (order by id)) steps
                        where position > %d and job_id <> %d
                        """,
                        Arrays.stream(jobs).mapToObj(Long::toString).collect(Collectors.joining(",")),
                        WARMUP_RUNS * jobs.length,
                        jobs[0])
                .stream()
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}
