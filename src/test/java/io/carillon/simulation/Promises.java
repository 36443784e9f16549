package io.carillon.simulation;

import io.carillon.core.fire.Fire;
import io.carillon.core.fire.Trigger;
import io.carillon.core.group.Executor;
import io.carillon.core.job.Job;
import io.carillon.core.job.Overlap;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.RunState;
import io.carillon.engine.signal.Delivery;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.RunResult;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Watches what handlers really did, and holds the tables against it. Each message starts with the promise that was broken. */
final class Promises {
    /** A handler's one start. Its result is null while it runs, and if its executor died. */
    private static final class Start {
        final RunRequest run;
        final String address;
        RunResult.@Nullable State result;

        Start(RunRequest run, String address) {
            this.run = run;
            this.address = address;
        }
    }

    /** A scheduled fire is known by its instant, whatever id it gets; a triggered one by its id. */
    private record Occasion(long jobId, long at, long triggeredId) {
        static Occasion of(Fire fire) {
            return new Occasion(
                    fire.jobId(),
                    fire.scheduledAt().toEpochMilli(),
                    fire.trigger() == Trigger.SCHEDULE ? 0 : fire.id());
        }

        static Occasion of(RunRequest run) {
            return new Occasion(
                    run.jobId(), run.scheduledAt(), run.trigger().equals(RunRequest.BY_SCHEDULE) ? 0 : run.fireId());
        }
    }

    private record Attempt(Occasion fire, int shard, int number) {}

    /** One reading of runs may pass the bound by a fire's shards, and broadcasts spread after they were read. */
    private static final int OVERSHOOT = 20;

    private static final long ON_TIME_MS = 1500;
    private static final long SETTLED_MS = 4000;

    private final World world;
    private final Set<Occasion> owed = new LinkedHashSet<>();
    private final Set<Long> sent = new HashSet<>();
    private final Map<Long, Start> starts = new TreeMap<>();
    private final Set<Attempt> attempts = new HashSet<>();
    private final List<Start> running = new ArrayList<>();
    private final List<List<Long>> overlaps = new ArrayList<>();
    private final Set<Long> stragglers = new HashSet<>();
    private final Set<Long> regrouped = new HashSet<>();

    /** A failover can take a stop off its row after the executor has obeyed it. */
    private final Set<Long> askedToStop = new HashSet<>();

    /** Fires of which a failover lost something that no executor could tell. These may repeat. */
    private final Set<Occasion> unknowable = new HashSet<>();

    private @Nullable String broken;
    private boolean wentBack;
    private long rewoundAt;
    private long disturbedUntil;
    private long heldFrom;
    private long heldUntil;

    Promises(World world) {
        this.world = world;
    }

    @Nullable
    String broken() {
        return broken;
    }

    void require(boolean holds, String message, Object... details) {
        if (!holds && broken == null) {
            broken = message.formatted(Stream.of(details)
                    .map(each -> each instanceof Collection ? World.describe(each) : each)
                    .toArray());
            world.note("BROKEN", broken);
        }
    }

    void owed(Fire fire) {
        owed.add(Occasion.of(fire));
    }

    void regrouped(long jobId) {
        regrouped.add(jobId);
    }

    void askedToStop(long runId) {
        askedToStop.add(runId);
    }

    void disturbed() {
        disturbedFor(0);
    }

    void disturbedFor(long millis) {
        disturbedUntil = Math.max(disturbedUntil, world.time.millis() + millis);
    }

    void held(long millis) {
        heldFrom = world.time.millis();
        heldUntil = heldFrom + millis;
        disturbedFor(millis);
    }

    void wentBack(List<LiveRun> lost, Set<Long> remembered) {
        wentBack = true;
        disturbed();
        for (LiveRun run : lost) {
            unknowable.add(Occasion.of(run.fire()));
            if (run.id() == run.fire().id() && run.fire().trigger() != Trigger.SCHEDULE) {
                owed.remove(Occasion.of(run.fire()));
            }
        }
        world.database.live.values().stream()
                .filter(run -> sent.contains(run.id()) && !remembered.contains(run.id()))
                .forEach(run -> unknowable.add(Occasion.of(run.fire())));
        rewoundAt = world.time.millis();
    }

    void sent(RunRequest run) {
        sent.add(run.id());
        // It was already with a trigger thread when the executors were asked.
        if (world.time.millis() - rewoundAt < 10) {
            unknowable.add(Occasion.of(run));
        }
    }

    /** A stock executor cannot promise to refuse a late request, so its job goes on without waiting for it. */
    void straggles(RunRequest run) {
        stragglers.add(run.id());
    }

    void delivered(Delivery delivery) {
        long now = world.time.millis();
        world.note(
                "sent",
                delivery.executor().id(),
                delivery.runs().stream()
                        .map(run -> run.id() + "/" + run.route())
                        .toList());
        require(
                now <= heldFrom + SimulatedLeases.LEASE_MS || now >= heldUntil,
                "A hold stops sending: runs went out a whole lease after it began");
        if (disturbedUntil < now - 10) {
            world.sharing.delivered(delivery.executor().groupId());
        }
    }

    void started(RunRequest run, Executor executor) {
        world.note("started", run.id(), executor.id());
        Job job = world.database.job(run.jobId());
        Start start = new Start(run, executor.address());
        boolean first = starts.put(run.id(), start) == null
                & attempts.add(new Attempt(Occasion.of(run), run.shardIndex(), run.attempt()));
        require(
                first || unknowable.contains(Occasion.of(run)),
                "Nothing runs twice: run %d, or its instant and shard, started again",
                run.id());
        LiveRun row = world.database.live.get(run.id());
        long late = world.time.millis()
                - (row == null ? run.scheduledAt() : row.dueAt().toEpochMilli());
        require(late >= 0, "Never early: run %d started %d ms early", run.id(), -late);
        require(
                row == null || row.fire().scheduledAt().toEpochMilli() == run.scheduledAt(),
                "Never early: run %d was told another instant",
                run.id());
        require(
                world.hangingJob == 0 || job.groupId() == 1 || late < ON_TIME_MS,
                "One group delays no other: run %d was %d ms late",
                run.id(),
                late);
        require(
                executor.hasHandler("h") && executor.hasLabels(job.spec().labels()),
                "Routing: run %d went to an executor that lacks what it needs",
                run.id());
        Overlap overlap = job.spec().overlap();
        for (Start other : running) {
            if (other.run.jobId() == run.jobId()
                    && other.run.fireId() != run.fireId()
                    && overlap.policy() != Overlap.Policy.ALLOW
                    && (overlap.scope() == Overlap.Scope.GROUP || other.address.equals(start.address))) {
                overlaps.add(List.of(other.run.id(), run.id()));
            }
        }
        running.add(start);
        world.sharing.started(run, running.stream().map(each -> each.run).toList());
    }

    void ended(RunRequest run, RunResult.@Nullable State result) {
        world.note("handler ended", run.id(), result);
        running.removeIf(start -> start.run.id() == run.id());
        Objects.requireNonNull(starts.get(run.id())).result = result;
    }

    /** Called once a second by each node. */
    void holds(SimulatedNode node, int runs) {
        require(
                runs <= world.capacity + OVERSHOOT,
                "Overload delays: %s holds %d runs, with room for %d",
                node,
                runs,
                world.capacity);
        long settled = world.time.millis() - SETTLED_MS;
        world.sharing.noPermitIdles(disturbedUntil < settled && world.networkFaults == 0);
        if (disturbedUntil < settled && world.capacity > 1000) {
            for (LiveRun row : world.database.live.values()) {
                boolean silent = row.state() == RunState.SCHEDULED
                        && row.dueAt().toEpochMilli() < settled
                        && !sent.contains(row.id());
                require(
                        !silent
                                || world.networkFaults > 0
                                || row.executor() != null
                                || row.shard().total() != 1
                                || world.database
                                        .job(row.jobId())
                                        .spec()
                                        .routing()
                                        .route()
                                        .probes(),
                        "What is shown is true: run %d waits, and its row does not say so",
                        row.id());
            }
        }
    }

    /** Once everything has come to rest. */
    void audit() {
        Map<Long, List<SimulatedDatabase.Ended>> fires = new TreeMap<>();
        for (SimulatedDatabase.Ended ended : world.database.history.values()) {
            Fire fire = ended.run().fire();
            fires.computeIfAbsent(fire.id(), id -> new ArrayList<>()).add(ended);
            owed.remove(Occasion.of(fire));
            if (!unknowable.contains(Occasion.of(fire))) {
                audit(ended, starts.get(ended.run().id()));
            }
        }
        require(owed.isEmpty(), "Nothing vanishes, and acknowledged means stored: no record of %s", owed);
        // A run that was killed in advance stays on record when an edit withdraws the rest of its fire.
        fires.values()
                .removeIf(runs -> runs.stream()
                        .allMatch(ended -> ended.state() == RunState.CANCELLED
                                && ended.run().stop() != null));
        fires.forEach((id, runs) -> require(
                runs.stream()
                                .map(ended -> ended.run().shard().index())
                                .distinct()
                                .count()
                        >= runs.get(0).run().shard().total(),
                "Nothing vanishes: fire %d has a shard with no record",
                id));
        starts.forEach((id, start) -> require(
                world.database.history.containsKey(id) || unknowable.contains(Occasion.of(start.run)),
                "Nothing vanishes: run %d started, and has no record",
                id));
        for (List<Long> crowd : world.sharing.crowds) {
            require(
                    wentBack || crowd.stream().anyMatch(this::mayOutliveItsRow),
                    "A limit is never exceeded: the runs %s held one resource at once",
                    crowd);
        }
        for (List<Long> pair : overlaps) {
            require(
                    wentBack || pair.stream().anyMatch(this::mayOverlap),
                    "Overlap: the runs %s of one job ran at once",
                    pair);
        }
    }

    private void audit(SimulatedDatabase.Ended ended, @Nullable Start start) {
        LiveRun run = ended.run();
        RunResult.State result = start == null ? null : start.result;
        boolean truthful = switch (ended.state()) {
            case SUCCEEDED -> result == RunResult.State.SUCCEEDED;
            case SKIPPED, CANCELLED -> start == null;
            case FAILED -> start == null || (result != null && result != RunResult.State.SUCCEEDED);
            // A stock executor lets go of a run that it is told to kill, whatever becomes of the handler.
            case KILLED ->
                result == RunResult.State.KILLED
                        || (askedToStop.contains(run.id()) && (result != RunResult.State.SUCCEEDED || isOnStock(run)));
            default -> ended.state() == RunState.LOST && mayBeLost(run);
        };
        require(
                truthful,
                "What is shown is true: run %d is stored as %s (%s), but its handler's result is %s",
                run.id(),
                ended.state(),
                ended.reason(),
                result);
        Overlap overlap = world.database.job(run.jobId()).spec().overlap();
        require(
                ended.state() != RunState.SKIPPED
                        || regrouped.contains(run.jobId())
                        || overlap.policy() == Overlap.Policy.SKIP
                        || overlap.queueLimit() < 1000
                        || world.sharing.isInWindow(run.fire())
                        || run.fire().scheduledAt().isBefore(world.database.leases.misfireBefore),
                "Overload never drops: run %d was skipped (%s)",
                run.id(),
                ended.reason());
    }

    private boolean isOnStock(LiveRun run) {
        return world.executors.stream()
                .map(SimulatedExecutor::entry)
                .anyMatch(executor -> executor.stock() && executor.id().equals(run.executor()));
    }

    /** Only where nobody can know: on a stock executor, one that failed, or after a failover one that has left or keeps no results. */
    private boolean mayBeLost(LiveRun run) {
        return isOnStock(run)
                || world.executors.stream()
                        .filter(executor -> executor.entry().id().equals(run.executor()))
                        .anyMatch(executor -> executor.failed
                                || (wentBack
                                        && (executor.kind != SimulatedExecutor.Kind.CURRENT
                                                || executor.machine.isDead())));
    }

    private boolean mayOutliveItsRow(long runId) {
        SimulatedDatabase.Ended ended = world.database.history.get(runId);
        return ended != null
                && (ended.state() == RunState.LOST || (stragglers.contains(runId) && ended.state() == RunState.KILLED));
    }

    private boolean mayOverlap(long runId) {
        SimulatedDatabase.Ended ended = world.database.history.get(runId);
        return ended != null
                && (ended.state() == RunState.LOST
                        || stragglers.contains(runId)
                        || regrouped.contains(ended.run().jobId()));
    }
}
