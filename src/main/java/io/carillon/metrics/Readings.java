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
import io.carillon.platform.bus.Bus;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** What a node has counted since its start, and what the engine last said. Safe to share between verticles. */
final class Readings implements FireListener {
    final Histogram lateness = new Histogram(5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 15_000, 60_000, 300_000);
    final Histogram preRead = new Histogram(1, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000);
    final LongAdder retries = new LongAdder();
    volatile Lease lease = Lease.none();
    volatile Backlog backlog = new Backlog(0, 0, 0, 0);
    volatile Collection<Roster> rosters = List.of();

    private final LongAdder[] byState =
            Stream.generate(LongAdder::new).limit(RunState.values().length).toArray(LongAdder[]::new);

    void listen(Bus bus) {
        bus.on(EngineAddresses.LEASE, renewed -> lease = renewed);
        bus.on(EngineAddresses.BACKLOG, counted -> backlog = counted);
        bus.on(
                EngineAddresses.MEMBERSHIP,
                membership -> rosters = membership.rosters().values());
        bus.on(EngineAddresses.PRE_READ_TIME, took -> preRead.record(took.toNanos() / 1000));
    }

    /** Counts on commit, because a transaction that loses a deadlock is made again. */
    @Override
    public Future<?> ended(Tx tx, List<EndedRun> runs, List<EndedFire> fires) {
        tx.afterCommit(() -> runs.forEach(this::count));
        return Future.succeededFuture();
    }

    @SuppressWarnings("EnumOrdinal") // An index into an array of the same process.
    LongAdder runs(RunState state) {
        return byState[state.ordinal()];
    }

    private void count(EndedRun ended) {
        runs(ended.state()).increment();
        if (ended.isRetried()) {
            retries.increment();
        }
        Fire fire = ended.run().fire();
        Instant startedAt = ended.outcome().startedAt();
        if (startedAt != null
                && fire.trigger() == Trigger.SCHEDULE
                && ended.run().attempt() == 1) {
            lateness.record(1000
                    * Math.max(0, startedAt.toEpochMilli() - fire.scheduledAt().toEpochMilli()));
        }
    }
}
