package io.carillon.metrics;

import io.carillon.core.fire.Fire;
import io.carillon.core.fire.Trigger;
import io.carillon.core.run.EndedRun;
import io.carillon.core.run.RunState;
import io.carillon.input.Words;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** What a node counts of one group's runs. */
final class RunMeters {
    private final Map<RunState, Counter> runs = new EnumMap<>(RunState.class);
    private final Counter retries;
    private final Timer lateness;

    RunMeters(MeterRegistry registry, String group) {
        for (RunState state : RunState.values()) {
            if (state.isFinal()) {
                runs.put(
                        state,
                        Counter.builder("carillon.runs")
                                .description("Runs whose end this node stored")
                                .tags("group", group, "state", Words.of(state))
                                .register(registry));
            }
        }
        retries = Counter.builder("carillon.retries")
                .description("Of those, the runs that get another attempt")
                .tag("group", group)
                .register(registry);
        lateness = Timer.builder("carillon.lateness")
                .description("From a scheduled instant to the start of its handler")
                .tag("group", group)
                .serviceLevelObjectives(
                        Readings.millis(5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 15_000, 60_000, 300_000))
                .register(registry);
    }

    void count(EndedRun ended) {
        Objects.requireNonNull(runs.get(ended.state())).increment();
        if (ended.isRetried()) {
            retries.increment();
        }
        Fire fire = ended.run().fire();
        Instant startedAt = ended.outcome().startedAt();
        if (startedAt != null
                && fire.trigger() == Trigger.SCHEDULE
                && ended.run().attempt() == 1) {
            lateness.record(
                    Math.max(0, startedAt.toEpochMilli() - fire.scheduledAt().toEpochMilli()), TimeUnit.MILLISECONDS);
        }
    }
}
