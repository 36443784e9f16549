package io.carillon.core.job;

import static io.carillon.input.FieldType.choice;
import static io.carillon.input.FieldType.duration;
import static io.carillon.input.FieldType.integer;

import io.carillon.input.Field;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import java.time.Duration;
import java.util.Map;

/** Where a fire runs: on which executors, in how many shards, and how long it waits when the group has none. */
public record Routing(Route route, int shards, Duration executorWait) {
    public static final int MAX_SHARDS = 1000;

    static final Shape SHAPE = new Shape("Routing");
    private static final Field<Route> ROUTE =
            SHAPE.optional("route", choice(Route.class), Route.ROUND_ROBIN, "How a run's executor is chosen");
    private static final Field<Integer> SHARDS =
            SHAPE.optional("shards", integer(1, MAX_SHARDS), 1, "Runs in each fire");
    private static final Field<Duration> EXECUTOR_WAIT = SHAPE.optional(
            "executorWait", duration(Duration.ZERO), Duration.ofMinutes(5), "How long a run waits for an executor");

    public static final Routing DEFAULT = read(Value.of(Map.of()));

    static Routing read(Value job) {
        Routing routing = new Routing(ROUTE.from(job), SHARDS.from(job), EXECUTOR_WAIT.from(job));
        if (routing.route == Route.BROADCAST && routing.shards > 1) {
            throw SHARDS.in(job).invalid(Phrase.of("job.broadcastShards"));
        }
        return routing;
    }

    void writeTo(Map<String, Object> job) {
        ROUTE.put(job, route);
        SHARDS.put(job, shards);
        EXECUTOR_WAIT.put(job, executorWait);
    }
}
