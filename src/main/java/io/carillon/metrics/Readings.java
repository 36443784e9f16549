package io.carillon.metrics;

import io.carillon.core.cluster.Backlog;
import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.Lease;
import io.carillon.core.fire.EndedFire;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireListener;
import io.carillon.core.fire.Trigger;
import io.carillon.core.group.Roster;
import io.carillon.core.run.EndedRun;
import io.carillon.core.run.RunState;
import io.carillon.input.Words;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.db.Tx;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** What a node has counted since its start, and what the engine last said. Safe to share between verticles. */
final class Readings implements FireListener {

    volatile Lease lease = Lease.none();
    volatile Backlog backlog = new Backlog(0, 0, 0, 0);
    volatile Collection<Roster> rosters = List.of();

    private final Map<RunState, Counter> runs = new EnumMap<>(RunState.class);
    private final Counter retries;
    private final Timer lateness;
    private final Timer preRead;

    Readings(MeterRegistry registry) {
        for (RunState state : RunState.values()) {
            if (state.isFinal()) {
                runs.put(
                        state,
                        Counter.builder("carillon.runs")
                                .description("Runs whose end this node stored")
                                .tag("state", Words.of(state))
                                .register(registry));
            }
        }
        retries = Counter.builder("carillon.retries")
                .description("Of those, the runs that get another attempt")
                .register(registry);
        lateness = Timer.builder("carillon.lateness")
                .description("From a scheduled instant to the start of its handler")
                .serviceLevelObjectives(millis(5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 15_000, 60_000, 300_000))
                .register(registry);
        preRead = Timer.builder("carillon.pre.read")
                .description("How long a pass of the pre-read took")
                .serviceLevelObjectives(millis(1, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000))
                .register(registry);
    }

    void listen(Bus bus) {
        bus.on(EngineAddresses.LEASE, renewed -> lease = renewed);
        bus.on(EngineAddresses.BACKLOG, counted -> backlog = counted);
        bus.on(
                EngineAddresses.MEMBERSHIP,
                membership -> rosters = membership.rosters().values());
        bus.on(EngineAddresses.PRE_READ_TIME, preRead::record);
    }

    /** Counts on commit, because a transaction that loses a deadlock is made again. */
    @Override
    public Future<?> ended(Tx tx, List<EndedRun> ended, List<EndedFire> fires) {
        tx.afterCommit(() -> ended.forEach(this::count));
        return Future.succeededFuture();
    }

    private static Duration[] millis(long... bounds) {
        return LongStream.of(bounds).mapToObj(Duration::ofMillis).toArray(Duration[]::new);
    }

    private void count(EndedRun ended) {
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
