package io.carillon.bench;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Twenty jobs whose runs all wait for one resource, and do nothing with it. The first round is warm-up. */
final class ResourceTimings {
    private static final int JOBS = 20;
    private static final int TARGET = 500;

    private ResourceTimings() {}

    static List<Row> run(Bench bench) {
        Stage stage = bench.carillon();
        String name = "contended-" + Time.now();
        int runs = Math.max(2, bench.options.rate(3000));
        stage.api().post("/api/v1/resources", JsonObject.of("name", name, "limit", 1));
        stage.use(Shape.of(JsonObject.of(
                "handler", "nothing", "resources", JsonArray.of(name), "overlap", "allow", "queueLimit", 100_000)));
        long[] jobs = stage.create(JOBS, number -> stage.job(number).put("priority", number % 10));
        round(stage, jobs, runs);
        List<Row> rows = new ArrayList<>();
        for (int limit : List.of(1, 2)) {
            stage.api()
                    .post(
                            "/api/v1/apply",
                            JsonObject.of("resources", JsonArray.of(JsonObject.of("name", name, "limit", limit))));
            double rate = round(stage, jobs, runs);
            rows.add(Row.of(
                    Text.of("A contended resource with a limit of %d is handed on", limit),
                    TARGET + "/s",
                    Text.of("%,.0f/s", rate),
                    rate >= TARGET));
        }
        return rows;
    }

    /** Runs a second, from the first handler's start to the last's. */
    private static double round(Stage stage, long[] jobs, int runs) {
        String ofRound =
                Text.of("from run where id > %d and state = 'succeeded'", stage.sql.number("select nextval('run_id')"));
        stage.api().post("/api/v1/cluster/hold", JsonObject.of());
        IntStream.range(0, runs)
                .parallel()
                .forEach(run -> stage.api().post("/api/v1/jobs/" + jobs[run % JOBS] + "/trigger", JsonObject.of()));
        stage.api().post("/api/v1/cluster/release", JsonObject.of());
        boolean ended = Time.within(
                300 * Time.SECOND,
                250,
                () -> stage.sql.column("select id from live_run limit 1").isEmpty());
        if (!ended || stage.sql.number("select count(*) %s", ofRound) != runs) {
            throw new IllegalStateException("Not all of " + runs + " runs succeeded");
        }
        long millis = stage.sql.number(
                "select (extract(epoch from max(started_at) - min(started_at)) * 1000)::bigint %s", ofRound);
        return (runs - 1.0) * Time.SECOND / Math.max(1, millis);
    }
}
