package io.carillon.simulation;

import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobChangeStore;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.RunState;
import io.carillon.engine.dispatch.AdoptionStore;
import io.carillon.engine.signal.Briefing;
import io.carillon.engine.signal.LoadedRuns;
import io.carillon.engine.signal.Room;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the pre-read and the intake tell dispatch, in the order and with the failures that the real ones have. */
final class SimulatedPreRead {
    private static final long AHEAD_MS = 5000;
    private static final long INTAKE_AHEAD_MS = 2000;
    private static final int INTAKE_RUNS = 4;
    private static final Comparator<LiveRun> DUE_ORDER = Comparator.comparing(LiveRun::dueAt)
            .thenComparing(run -> run.fire().id())
            .thenComparing(LiveRun::id);

    private final World world;
    private final SimulatedDatabase database;
    private final SimulatedNode node;
    private HeldSlices adopted = HeldSlices.NONE;
    private boolean reading;
    private boolean takingIn;

    SimulatedPreRead(World world, SimulatedNode node) {
        this.world = world;
        this.node = node;
        database = world.database;
    }

    void pass() {
        HeldSlices slices = node.usable();
        if (reading || !node.reachesDatabase() || !hasWork(slices)) {
            return;
        }
        HeldSlices locked = database.leases.fence(slices);
        HeldSlices fresh = locked.minus(adopted);
        HeldSlices settled = locked.minus(HeldSlices.of(locked.stillLeasedAt(world.now()).grants().values().stream()
                .filter(grant -> database.changes.stream().anyMatch(change -> change.jobId() == grant.slice()))));
        List<JobChangeStore.Change> changes = database.changes.stream()
                .filter(change -> settled.covers(change.jobId()))
                .toList();
        List<LiveRun> holders = world.permits.adopt(fresh);
        Optional<List<Long>> withdrawn = node.dispatcher.brief(
                portion(locked, fresh, run -> fresh.covers(run.jobId()), node.dispatcher.room(), changes, holders));
        if (withdrawn.isEmpty()) {
            return;
        }
        if (world.fault(world.databaseFaults)) {
            node.doubt(slices);
            return;
        }
        database.changes.removeAll(changes);
        for (long runId : withdrawn.get()) {
            world.note("withdrawn", runId);
            LiveRun gone = database.live.remove(runId);
            world.promises.require(
                    gone == null || gone.attempt() == 1, "Nothing vanishes: an edit withdrew the retry %d", runId);
        }
        changes.stream().filter(change -> change.retimedAt() != null).forEach(change -> stepOverSent(change.jobId()));
        LoadedRuns routed = node.dispatcher.routeAhead(loaded(locked, node.lease.held() ? List.of() : plan(settled)));
        routed.runs().forEach(run -> {
            world.note("written ahead", run);
            database.insert(run, false);
        });
        reading = true;
        node.machine.after(world.latency(), () -> {
            reading = false;
            if (world.fault(world.databaseFaults)) {
                node.doubt(slices);
            } else {
                adopted = locked;
                node.dispatcher.stored(routed);
            }
        });
    }

    void takeIn() {
        HeldSlices slices = adopted.and(node.usable());
        if (takingIn || database.forIntake.isEmpty() || slices.isEmpty()) {
            return;
        }
        takingIn = true;
        Room room = node.dispatcher.room();
        node.transact(() -> take(database.leases.fence(slices), room)).onComplete(taken -> {
            takingIn = false;
            if (taken.failed()) {
                node.doubt(slices);
            } else if (!taken.result().runs().isEmpty()) {
                node.dispatcher.stored(taken.result());
                takeIn();
            }
        });
    }

    /** What {@link AdoptionStore} reads. */
    Briefing portion(
            HeldSlices locked,
            HeldSlices fresh,
            Predicate<LiveRun> which,
            Room room,
            List<JobChangeStore.Change> changes,
            List<LiveRun> holders) {
        List<LiveRun> rows = database.live.values().stream()
                .filter(run -> which.test(run) && wasTakenIn(run))
                .sorted(Comparator.comparing(SimulatedPreRead::urgency).thenComparing(DUE_ORDER))
                .collect(Collectors.toList());
        Map<Long, Integer> counts = new HashMap<>();
        Map<Long, Integer> places = new HashMap<>();
        rows.forEach(run -> places.put(run.id(), counts.merge(run.jobId(), 1, Integer::sum)));
        rows.sort(Comparator.comparing((LiveRun run) -> places.get(run.id())).thenComparing(LiveRun::id));
        int taken = Math.max(0, Math.min(rows.size(), room.runs()));
        Map<Long, Instant> unreadFrom = new TreeMap<>();
        for (LiveRun run : rows.subList(taken, rows.size())) {
            unreadFrom.merge(run.jobId(), run.dueAt(), BinaryOperator.minBy(Comparator.naturalOrder()));
        }
        if (!unreadFrom.isEmpty()) {
            world.note("adopted in part", node, unreadFrom);
        }
        List<LiveRun> runs = new ArrayList<>(rows.subList(0, taken));
        runs.addAll(holders);
        for (JobChangeStore.Change change : changes) {
            if (change.retimedAt() != null
                    && (room.crowded().contains(change.jobId()) || unreadFrom.containsKey(change.jobId()))) {
                database.live.values().stream()
                        .filter(run -> run.jobId() == change.jobId()
                                && run.fire().trigger() == Trigger.SCHEDULE
                                && run.fire().scheduledAt().isAfter(change.retimedAt())
                                && wasTakenIn(run))
                        .forEach(runs::add);
            }
        }
        return new Briefing(locked, loaded(fresh, runs), changes, unreadFrom);
    }

    private boolean wasTakenIn(LiveRun run) {
        return run.route() > 0 || !database.forIntake.contains(run.id());
    }

    private boolean hasWork(HeldSlices slices) {
        return !slices.minus(adopted).isEmpty()
                || database.changes.stream().anyMatch(change -> slices.covers(change.jobId()))
                || database.nextAt.entrySet().stream()
                        .anyMatch(next -> slices.covers(next.getKey()) && isToBeWritten(next.getValue()));
    }

    private boolean isToBeWritten(Instant instant) {
        return instant.toEpochMilli() <= Math.min(World.CALM, world.time.millis() + AHEAD_MS);
    }

    /** The earliest instants first, for as long as there is room. */
    private List<LiveRun> plan(HeldSlices locked) {
        Room room = node.dispatcher.room();
        List<LiveRun> runs = new ArrayList<>();
        while (runs.size() < room.runs()) {
            Optional<Map.Entry<Long, Instant>> next = database.nextAt.entrySet().stream()
                    .filter(each -> locked.covers(each.getKey())
                            && !room.crowded().contains(each.getKey())
                            && isToBeWritten(each.getValue()))
                    .min(Map.Entry.comparingByValue());
            if (next.isEmpty()) {
                break;
            }
            Job job = database.job(next.get().getKey());
            runs.addAll(database.number(job, Trigger.SCHEDULE, next.get().getValue()));
            next.get().setValue(Operator.after(job, next.get().getValue()));
        }
        return runs;
    }

    /** The schedule goes on after the last run that was kept, and the instants before that which have no run get one. */
    private void stepOverSent(long jobId) {
        Instant next = database.nextAt.get(jobId);
        if (next == null) {
            return;
        }
        TreeSet<Instant> kept = Stream.concat(
                        database.live.values().stream(),
                        database.history.values().stream().map(SimulatedDatabase.Ended::run))
                .map(LiveRun::fire)
                .filter(fire -> fire.jobId() == jobId
                        && fire.trigger() == Trigger.SCHEDULE
                        && !fire.scheduledAt().isAfter(world.now()))
                .map(Fire::scheduledAt)
                .collect(Collectors.toCollection(TreeSet::new));
        Job job = database.job(jobId);
        for (; kept.ceiling(next) != null; next = Operator.after(job, next)) {
            if (!kept.contains(next)) {
                database.number(job, Trigger.SCHEDULE, next).forEach(run -> database.insert(run, true));
            }
        }
        database.nextAt.put(jobId, next);
    }

    private LoadedRuns take(HeldSlices held, Room room) {
        List<LiveRun> runs = database.forIntake.stream()
                .map(database.live::get)
                .filter(run -> run != null && held.covers(run.jobId()))
                .filter(run -> run.stop() != null
                        || (room.runs() > 0
                                && !room.crowded().contains(run.jobId())
                                && run.dueAt().toEpochMilli() <= world.time.millis() + INTAKE_AHEAD_MS))
                .sorted(DUE_ORDER)
                .limit(INTAKE_RUNS)
                .toList();
        runs.forEach(run -> database.forIntake.remove(run.id()));
        return loaded(held, runs);
    }

    private LoadedRuns loaded(HeldSlices slices, List<LiveRun> runs) {
        return new LoadedRuns(
                slices, runs.stream().sorted(DUE_ORDER).toList(), new HashMap<>(database.jobs), world.time.nanos());
    }

    private static int urgency(LiveRun run) {
        if (run.state() == RunState.RUNNING
                || run.state() == RunState.STOPPING
                || (run.attempt() > 1 && run.executor() != null)) {
            return 0;
        }
        return run.executor() != null || run.attempt() > 1 || run.state() == RunState.SCHEDULED ? 1 : 2;
    }
}
