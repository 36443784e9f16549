package io.carillon.core.job;

import io.carillon.input.Durations;
import io.carillon.input.Value;
import io.carillon.input.Words;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Where a fire runs: on which executors, in how many shards, and how long it waits when the group has none. */
public record Routing(Route route, int shards, Duration executorWait) {
    public static final int MAX_SHARDS = 1000;
    public static final Routing DEFAULT = new Routing(Route.ROUND_ROBIN, 1, Duration.ofMinutes(5));
    static final List<String> FIELDS = List.of("route", "shards", "executorWait");

    static Routing read(Value job) {
        Route route = job.get("route").or(DEFAULT.route, v -> v.choice(Route.class));
        int shards = job.get("shards").or(1, v -> v.integer(1, MAX_SHARDS));
        if (route == Route.BROADCAST && shards > 1) {
            throw job.get("shards").invalid("broadcast makes one shard per executor; remove shards or change route");
        }
        Duration wait =
                job.get("executorWait").or(DEFAULT.executorWait, v -> v.duration(Duration.ZERO, JobSpec.LONGEST));
        return new Routing(route, shards, wait);
    }

    void writeTo(Map<String, Object> job) {
        job.put("route", Words.of(route));
        job.put("shards", shards);
        job.put("executorWait", Durations.format(executorWait));
    }
}
