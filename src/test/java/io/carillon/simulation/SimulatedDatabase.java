package io.carillon.simulation;

import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.Shard;
import io.carillon.core.fire.Trigger;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobChangeStore;
import io.carillon.core.job.Route;
import io.carillon.core.job.Routing;
import io.carillon.core.run.EndedRun;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.RunState;
import io.carillon.engine.dispatch.Reported;
import io.carillon.engine.port.WriteBatch;
import io.carillon.engine.port.Written;
import io.carillon.engine.stock.ResendEvidence;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.protocol.RunRef;
import io.carillon.protocol.RunResult;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tables, with what the real statements do to them. Each method is one transaction. */
final class SimulatedDatabase {
    /** A run in history. */
    record Ended(LiveRun run, RunState state, Phrase reason) {}

    /** All that a failover can lose, apart from edits. */
    record Snapshot(
            Map<Long, LiveRun> live,
            Set<Long> forIntake,
            Map<Long, Ended> history,
            Map<Long, Instant> nextAt,
            List<JobChangeStore.Change> changes,
            Map<Long, SimulatedPermits.Claim> claims,
            long nextId) {}

    final Map<Long, Job> jobs = new TreeMap<>();
    final Map<Long, LiveRun> live = new TreeMap<>();
    final Set<Long> forIntake = new TreeSet<>();
    final Map<Long, Ended> history = new TreeMap<>();
    final Map<Long, Instant> nextAt = new TreeMap<>();
    final List<JobChangeStore.Change> changes = new ArrayList<>();
    final Set<Long> waitsForRoom = new HashSet<>();
    final SimulatedLeases leases;
    long downUntil;

    private record StockMark(int route, SimulatedNode sender, Optional<ResendEvidence.EarlierRun> earlier) {}

    private final Map<Long, StockMark> stockMarks = new HashMap<>();
    private final World world;
    private long nextId = 1;
    private int timeline;

    SimulatedDatabase(World world) {
        this.world = world;
        leases = new SimulatedLeases(world);
    }

    boolean isUp() {
        return world.time.millis() >= downUntil;
    }

    Job job(long id) {
        return Objects.requireNonNull(jobs.get(id));
    }

    /** The first attempts of a new fire, not yet stored. */
    List<LiveRun> number(Job job, Trigger trigger, Instant at) {
        Routing routing = job.spec().routing();
        Fire fire = new Fire(nextId, job.id(), job.groupId(), trigger, at, FireDetail.NONE);
        List<LiveRun> runs = new ArrayList<>();
        for (Shard shard : routing.route() == Route.BROADCAST ? List.of(Shard.UNSPREAD) : Shard.all(routing.shards())) {
            runs.add(LiveRun.unrouted(nextId++, fire, shard, 1, at));
        }
        return runs;
    }

    void insert(LiveRun run, boolean intake) {
        live.put(run.id(), run);
        if (intake) {
            forIntake.add(run.id());
            tellOwner(run.jobId(), node -> node.preRead.takeIn());
        }
    }

    void requestStop(long runId, Phrase reason) {
        LiveRun row = live.get(runId);
        if (row != null) {
            world.promises.askedToStop(runId);
            RunState state = row.state() == RunState.RUNNING ? RunState.STOPPING : row.state();
            insert(
                    changed(row, state, row.executor(), row.route(), Objects.requireNonNullElse(row.stop(), reason)),
                    true);
        }
    }

    void progress(long runId, boolean stillRunning) {
        LiveRun row = live.get(runId);
        if (stillRunning && isUp() && row != null && row.executor() != null) {
            live.put(
                    runId,
                    changed(
                            row,
                            row.stop() == null ? RunState.RUNNING : RunState.STOPPING,
                            row.executor(),
                            row.route(),
                            row.stop()));
        }
    }

    /** Gives whether it was stored. */
    boolean report(int groupId, List<RunResult> results, List<RunRef> returned) {
        if (!isUp() || world.nodes.stream().noneMatch(node -> node.machine.isWell())) {
            return false;
        }
        for (RunRef ref : returned) {
            LiveRun row = live.get(ref.id());
            if (row != null && row.route() == ref.route()) {
                live.put(row.id(), row.routedTo(null, RunState.WAITING));
                tellOwner(row.jobId(), node -> node.dispatcher.changed(List.of(row.id())));
            }
        }
        results.forEach(result -> end(Reported.outcome(groupId, result), false));
        world.permits.handOut();
        return true;
    }

    Optional<ResendEvidence.EarlierRun> earlierRunIfSenderGone(LiveRun run) {
        StockMark mark = stockMarks.get(run.id());
        if (mark == null
                || mark.route() != run.route()
                || !mark.sender().machine.isDead()) {
            return Optional.empty();
        }
        world.note("sender seen gone", run.id());
        return mark.earlier();
    }

    Written write(WriteBatch batch, SimulatedNode writer) {
        HeldSlices kept = leases.fence(batch.slices());
        WriteBatch fenced = batch.only(run -> kept.covers(run.jobId()));
        Map<Long, LiveRun> rerouted = new HashMap<>();
        List<LiveRun> shards = new ArrayList<>();
        for (WriteBatch.Reroute change : fenced.reroutes()) {
            LiveRun next = change.next();
            LiveRun row = live.get(next.id());
            if (row != null && row.route() == next.route() - 1) {
                world.note("routed", next.id(), next.route(), next.state(), next.executor(), change.reason());
                live.put(next.id(), changed(next, next.state(), next.executor(), next.route(), row.stop()));
                rerouted.put(next.id(), next);
                world.permits.rerouted(change);
                if (Phrase.of("dispatch.waitsForRoom").equals(change.reason())) {
                    waitsForRoom.add(next.id());
                } else {
                    waitsForRoom.remove(next.id());
                }
                if (next.state() == RunState.RUNNING) {
                    stockMarks.put(next.id(), new StockMark(next.route(), writer, earlierRun(next)));
                }
                for (int index = 1; change.spreads() && index < next.shard().total(); index++) {
                    shards.add(LiveRun.unrouted(
                            nextId++,
                            next.fire(),
                            new Shard(index, next.shard().total()),
                            next.attempt(),
                            next.dueAt()));
                }
            }
        }
        shards.forEach(shard -> insert(shard, false));
        fenced.replaced().forEach(run -> requestStop(run.id(), Phrase.verbatim("replaced")));
        Set<Long> ended = new HashSet<>();
        for (WriteBatch.Ending ending : fenced.ends()) {
            if (end(ending.outcome(), true)) {
                ended.add(ending.run().id());
            }
        }
        world.permits.handOut();
        Set<Fire> fires = batch.firesToReread(rerouted.keySet(), ended);
        Set<Long> fireIds = fires.stream().map(Fire::id).collect(Collectors.toSet());
        return new Written(
                kept,
                rerouted,
                shards,
                fires,
                live.values().stream()
                        .filter(run -> fireIds.contains(run.fire().id()))
                        .toList());
    }

    /** Another node's notice to the owner can be lost, but not the owner's to itself. */
    boolean end(Outcome outcome, boolean byOwner) {
        LiveRun row = live.remove(outcome.runId());
        if (row == null) {
            return false;
        }
        forIntake.remove(row.id());
        RunState state = outcome.state() == RunState.FAILED && row.stop() != null ? RunState.KILLED : outcome.state();
        history.put(row.id(), new Ended(row, state, outcome.phrase()));
        world.note("stored as " + Words.of(state), row.id(), outcome.message());
        EndedRun ended = new EndedRun(row, job(row.jobId()), state, outcome, world.now());
        if (ended.isRetried()) {
            world.note("retried", row.id(), nextId);
            insert(ended.retry(nextId++, world.random.nextDouble()), ended.mayBeUnknownToOwner());
        }
        if (byOwner || !world.fault(world.networkFaults)) {
            List<Long> ids = List.of(row.id());
            tellOwner(
                    row.jobId(),
                    ended.isRetried() ? node -> node.dispatcher.changed(ids) : node -> node.dispatcher.ended(ids));
        }
        return true;
    }

    Snapshot snapshot() {
        return new Snapshot(
                new TreeMap<>(live),
                new TreeSet<>(forIntake),
                new TreeMap<>(history),
                new TreeMap<>(nextAt),
                List.copyOf(changes),
                new TreeMap<>(world.permits.claims),
                nextId);
    }

    /** Ids go on from where they were, as they do once nodes have asked the executors. */
    void restore(Snapshot snapshot) {
        timeline++;
        refill(live, snapshot.live());
        refill(history, snapshot.history());
        refill(nextAt, snapshot.nextAt());
        refill(world.permits.claims, snapshot.claims());
        forIntake.clear();
        forIntake.addAll(snapshot.forIntake());
        changes.clear();
        changes.addAll(snapshot.changes());
    }

    void tellOwner(long jobId, Consumer<SimulatedNode> notice) {
        SimulatedNode owner = leases.ownerOf(jobId);
        if (owner != null) {
            int sentOn = timeline;
            owner.machine.after(world.latency(), () -> {
                // A failover closes the connection that notices come by.
                if (timeline == sentOn) {
                    notice.accept(owner);
                }
            });
        }
    }

    private Optional<ResendEvidence.EarlierRun> earlierRun(LiveRun run) {
        return history.values().stream()
                .filter(ended -> ended.state() == RunState.SUCCEEDED
                        && Objects.equals(ended.run().executor(), run.executor()))
                .map(ended -> new ResendEvidence.EarlierRun(
                        ended.run().id(), ended.run().fire().scheduledAt().toEpochMilli()))
                .filter(earlier ->
                        earlier.scheduledAt() < run.fire().scheduledAt().toEpochMilli())
                .findFirst();
    }

    private static <V> void refill(Map<Long, V> table, Map<Long, V> rows) {
        table.clear();
        table.putAll(rows);
    }

    static LiveRun changed(
            LiveRun row, RunState state, @Nullable ExecutorId executor, int route, @Nullable Phrase stop) {
        return new LiveRun(row.id(), row.fire(), row.shard(), row.attempt(), row.dueAt(), state, executor, route, stop);
    }
}
