package io.carillon.bench;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A flow that waits for an event, fans out over the list in its message, and joins. The first runs are warm-up. */
final class NightTimings {
    private static final LocalDate FIRST_DATE = LocalDate.of(2020, 1, 1);

    private final Stage stage;
    private final String group;
    private final long[] jobs;
    private final long flow;
    private int made;

    private NightTimings(Stage stage) {
        this.stage = stage;
        group = stage.use(Shape.of(JsonObject.of("handler", "nothing"))).get(0);
        jobs = stage.create(2, stage::job);
        JsonArray steps = JsonArray.of(
                JsonObject.of("name", "list", "waitFor", JsonObject.of("event", "list")),
                JsonObject.of(
                        "name", "items", "job", stage.job(0).getString("name"), "after", "list", "shardsFrom", "list"),
                JsonObject.of("name", "join", "job", stage.job(1).getString("name"), "after", "items"));
        flow = new JsonObject(stage.api()
                        .post("/api/v1/flows", JsonObject.of("group", group, "name", "night", "steps", steps)))
                .getLong("id");
    }

    static List<Row> run(Bench bench) {
        var night = new NightTimings(bench.carillon());
        int items = bench.options.rate(10_000);
        double event = night.median(100, 100, 1, night.jobs[0]);
        double joined = night.median(2, 3, items, night.jobs[1]);
        return List.of(
                Row.of(
                        "From posting an event to the next handler's start",
                        "median 20 ms",
                        Text.time(event),
                        event <= 20),
                Row.of(
                        Text.of("%,d items fan out and join", items),
                        "3 s",
                        Text.time(joined),
                        joined <= 3 * Time.SECOND));
    }

    private double median(int warmUp, int runs, int items, long timedJob) {
        double[] all = IntStream.range(0, warmUp + runs)
                .mapToDouble(unused -> once(made++, items, timedJob))
                .toArray();
        return Text.median(Arrays.copyOfRange(all, warmUp, all.length));
    }

    /** The milliseconds from before the event is sent until the job's handler starts, by the handler's own time. */
    private double once(int number, int items, long timedJob) {
        String date = FIRST_DATE.plusDays(number).toString();
        stage.api().post("/api/v1/flows/" + flow + "/trigger", JsonObject.of("businessDate", date));
        Time.await("the step to wait", 10, () -> stage.sql.number("select count(*) from flow_wait") > 0);
        JsonObject event = JsonObject.of(
                "name",
                "list",
                "businessDate",
                date,
                "message",
                IntStream.range(0, items).boxed().toList().toString());
        long sentAt = System.currentTimeMillis();
        stage.api().post("/api/v1/groups/" + group + "/events", event);
        Time.await(
                "the join", 60, () -> stage.sql.number("select count(*) from run where job_id = %d", jobs[1]) > number);
        return stage.sql.number(
                        "select (extract(epoch from max(started_at)) * 1000)::bigint from run where job_id = %d",
                        timedJob)
                - sentAt;
    }
}
