package io.carillon.metrics;

import io.carillon.core.cluster.Backlog;
import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.Lease;
import io.carillon.core.fire.EndedFire;
import io.carillon.core.fire.FireListener;
import io.carillon.core.group.GroupStore;
import io.carillon.core.group.Roster;
import io.carillon.core.run.EndedRun;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.db.Tx;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/** What a node has counted since its start, and what the engine last said. Safe to share between verticles. */
final class Readings implements FireListener {

    volatile Lease lease = Lease.none();
    volatile Backlog backlog = new Backlog(0, 0, 0, 0);
    volatile Collection<Roster> rosters = List.of();

    private final MeterRegistry registry;
    private final Map<Integer, String> groupNames = new ConcurrentHashMap<>();
    private final Map<String, RunMeters> groups = new ConcurrentHashMap<>();
    private final Timer preRead;

    Readings(MeterRegistry registry) {
        this.registry = registry;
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
        tx.afterCommit(() -> ended.forEach(run ->
                of(groupNames.getOrDefault(run.run().fire().groupId(), "")).count(run)));
        return GroupStore.learnNames(
                tx, ended.stream().map(run -> run.run().fire().groupId()), groupNames);
    }

    static Duration[] millis(long... bounds) {
        return LongStream.of(bounds).mapToObj(Duration::ofMillis).toArray(Duration[]::new);
    }

    /** Makes them if need be. A counter that first appears at 1 would show no increase. */
    RunMeters of(String group) {
        return groups.computeIfAbsent(group, name -> new RunMeters(registry, name));
    }
}
