package io.carillon.engine.dispatch;

import io.carillon.core.fire.Trigger;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.job.JobSpec;
import io.carillon.core.job.Overlap;
import io.carillon.core.run.RunState;
import io.carillon.engine.dispatch.TrackedRun.Mark;
import io.carillon.engine.dispatch.TrackedRun.Target;
import io.carillon.engine.port.Time;
import io.carillon.input.Phrase;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Applies the overlap policies. A fire keeps its turn until its last attempt has ended. */
final class Lanes {
    static final Phrase REPLACED = Phrase.of("dispatch.replaced");

    /** A run that reaches its lane later than this was held up by the scheduler. */
    private static final long ON_TIME_MS = 250;

    private static final String GROUP = "";
    private static final Set<Trigger> BOUNDED = Set.of(Trigger.SCHEDULE, Trigger.PARENT);

    private final RunTable table;
    private final Agenda agenda;
    private final Time time;

    /** Lanes where a waiting fire may yet be skipped, or replace the one before it. */
    private final Set<Lane> contested = new LinkedHashSet<>();

    Lanes(RunTable table, Agenda agenda, Time time) {
        this.table = table;
        this.agenda = agenda;
        this.time = time;
    }

    /** For a run that has come due. If its lane depends on its executor, it is placed first. */
    void arrive(TrackedRun tracked) {
        tracked.set(Mark.DELAYED, time.millis() - tracked.dueAt > ON_TIME_MS);
        if (tracked.lane != null && !tracked.lane.isFreeFor(tracked)) {
            // A retry, after a takeover that found several fires in doubt.
            stepBack(tracked);
        }
        if (tracked.lane != null && !tracked.lane.holders.contains(tracked)) {
            tracked.lane.dequeue(tracked);
            enter(tracked, tracked.lane.key);
        } else if (tracked.lane == null && isScoped(tracked, Overlap.Scope.GROUP)) {
            enter(tracked, GROUP);
        } else {
            agenda.place(tracked);
        }
    }

    /** Whether the run has its turn on that executor. If not, it has joined the lane there, and will be placed again. */
    boolean clears(TrackedRun tracked, ExecutorId executor) {
        if (!isScoped(tracked, Overlap.Scope.EXECUTOR)
                || (tracked.lane != null && tracked.lane.key.equals(executor.address()))) {
            return true;
        }
        leave(tracked);
        tracked.target = new Target(executor, time.nanos(), true);
        enter(tracked, executor.address());
        return false;
    }

    /** For a run whose fire has its turn already, whoever else seems to: one that may be running, or a retry. */
    void seize(TrackedRun tracked) {
        ExecutorId executor = tracked.phase().isOut() ? tracked.run.executor() : tracked.targetExecutor();
        if (isScoped(tracked, Overlap.Scope.GROUP)) {
            laneOf(tracked, GROUP).addHolder(tracked);
        } else if (isScoped(tracked, Overlap.Scope.EXECUTOR)
                && executor != null
                && !tracked.phase().isUnsent()) {
            laneOf(tracked, executor.address()).addHolder(tracked);
        }
    }

    /** Call it before the run changes phase: what it was doing decides the fate of those behind it. */
    void leave(TrackedRun tracked) {
        Lane lane = tracked.lane;
        if (lane == null) {
            return;
        }
        if (lane.holders.size() == 1 && lane.holders.contains(tracked) && policy(tracked) == Overlap.Policy.SKIP) {
            judge(lane);
        }
        tracked.lane = null;
        if (!lane.holders.remove(tracked)) {
            // Their rows name this fire as the one that they wait for.
            lane.behind(tracked).forEach(agenda::waits);
            lane.dequeue(tracked);
        }
        passTurn(lane);
        if (lane.isEmpty()) {
            tracked.jobRuns.lanes.remove(lane.key);
        }
    }

    /** Puts a holder back in its lane's queue, where it keeps its order and its lane, to {@link #arrive} again. */
    void stepBack(TrackedRun tracked) {
        if (tracked.lane != null && tracked.lane.holders.remove(tracked)) {
            tracked.lane.queue.add(tracked);
        }
    }

    /** Time that the scheduler took to get a run out is not the job's doing. */
    void sent(TrackedRun tracked) {
        long late = time.millis() - tracked.dueAt;
        if (tracked.lane != null
                && late > ON_TIME_MS
                && !tracked.is(Mark.STALLED)
                && tracked.run.attempt() == 1
                && policy(tracked) == Overlap.Policy.SKIP) {
            tracked.lane.lag = Math.max(tracked.lane.lag, late);
        }
    }

    /** Sorts a job's runs into lanes again after its overlap settings changed. */
    void regroup(JobRuns jobRuns) {
        jobRuns.lanes.values().forEach(contested::remove);
        jobRuns.lanes.clear();
        List<TrackedRun> waiting = new ArrayList<>();
        for (TrackedRun tracked : jobRuns.runs) {
            tracked.lane = null;
            tracked.set(Mark.COUNTED, false);
            if (tracked.phase() == Phase.POSTPONED) {
                continue;
            }
            if (tracked.phase().isWaiting() && tracked.phase() != Phase.SPREADING) {
                waiting.add(tracked);
            } else if (tracked.phase() != Phase.AHEAD || tracked.run.attempt() > 1) {
                seize(tracked);
            }
        }
        waiting.stream().sorted(Lane.DUE_ORDER).forEach(this::arrive);
    }

    void judgeContested() {
        contested.removeIf(
                lane -> lane.contenders.isEmpty() || lane.contenders.first().phase() == Phase.GONE);
        contested.forEach(this::judge);
    }

    private void enter(TrackedRun tracked, String key) {
        Lane lane = laneOf(tracked, key);
        if (lane.isFreeFor(tracked)) {
            hold(lane, tracked);
            return;
        }
        table.move(tracked, Stage.Plain.QUEUED);
        lane.queue.add(tracked);
        if (!fitsBound(lane, tracked)) {
            agenda.end(
                    tracked,
                    RunState.SKIPPED,
                    Phrase.of(
                            "dispatch.queueFull", tracked.job().spec().overlap().queueLimit()));
            return;
        }
        agenda.waits(tracked);
        if (policy(tracked) != Overlap.Policy.QUEUE
                && tracked.run.attempt() == 1
                && !tracked.run.fire().trigger().alwaysQueues()) {
            lane.contenders.add(tracked);
            contested.add(lane);
            judge(lane);
        }
        passTurn(lane);
    }

    /** Only a fire that nobody asked for is skipped: the others were accepted, or refused, when they were made. */
    private static boolean fitsBound(Lane lane, TrackedRun tracked) {
        if (tracked.is(Mark.DELAYED) || tracked.run.attempt() > 1) {
            return true;
        }
        if (lane.boundedFire != tracked.fireId()) {
            lane.boundedFire = tracked.fireId();
            lane.boundedFireFits = lane.counted < tracked.job().spec().overlap().queueLimit()
                    || !BOUNDED.contains(tracked.run.fire().trigger());
            tracked.set(Mark.COUNTED, lane.boundedFireFits);
            lane.counted += tracked.is(Mark.COUNTED) ? 1 : 0;
        }
        return lane.boundedFireFits;
    }

    private void hold(Lane lane, TrackedRun tracked) {
        if (lane.holders.isEmpty()) {
            long late = time.millis() - tracked.dueAt;
            lane.lag = (tracked.is(Mark.DELAYED) || lane.lag > 0) && late > ON_TIME_MS ? late : 0;
        }
        lane.addHolder(tracked);
        agenda.place(tracked);
    }

    private void passTurn(Lane lane) {
        if (lane.queue.isEmpty() || (!lane.holders.isEmpty() && !lane.isFreeFor(lane.queue.first()))) {
            return;
        }
        while (!lane.queue.isEmpty()
                && (lane.holders.isEmpty()
                        || lane.holders.iterator().next().fireId()
                                == lane.queue.first().fireId())) {
            TrackedRun next = lane.queue.first();
            lane.dequeue(next);
            if (next.phase() == Phase.QUEUED) {
                hold(lane, next);
            } else {
                next.lane = null;
            }
        }
    }

    /** Skips, or lets replace, the fires that would have overlapped the holder even if it had begun on time. */
    private void judge(Lane lane) {
        if (lane.contenders.isEmpty() || lane.holders.stream().noneMatch(Lanes::isOccupying)) {
            return;
        }
        List<TrackedRun> overlapping = contendersDueBy(lane, time.millis() - lane.lag);
        if (overlapping.isEmpty()) {
            return;
        }
        if (lane.lag > 0 && policy(overlapping.get(0)) == Overlap.Policy.REPLACE) {
            // A job that uses up its whole turn would never catch up, and each kill would make it later still.
            lane.lag = 0;
            overlapping = contendersDueBy(lane, time.millis());
        }
        TrackedRun newest = overlapping.get(overlapping.size() - 1);
        if (policy(newest) == Overlap.Policy.SKIP) {
            overlapping.forEach(tracked -> agenda.end(tracked, RunState.SKIPPED, Phrase.of("dispatch.overlapSkip")));
        } else if (policy(newest) == Overlap.Policy.REPLACE) {
            overlapping.stream()
                    .filter(tracked -> tracked.fireId() != newest.fireId())
                    .forEach(tracked -> agenda.end(tracked, RunState.CANCELLED, REPLACED));
            lane.holders.forEach(agenda::replace);
        }
        overlapping.stream().filter(tracked -> tracked.phase() == Phase.ENDING).forEach(lane.contenders::remove);
    }

    private static List<TrackedRun> contendersDueBy(Lane lane, long horizon) {
        Set<Long> holding = lane.holders.stream().map(TrackedRun::fireId).collect(Collectors.toSet());
        return lane.contenders.stream()
                .takeWhile(tracked -> tracked.dueAt <= horizon)
                .filter(tracked -> tracked.phase() == Phase.QUEUED && !holding.contains(tracked.fireId()))
                .toList();
    }

    /** Running, or held up by the job's own affairs: its executors, resources or retry policy. */
    private static boolean isOccupying(TrackedRun holder) {
        return holder.phase() == Phase.SENT || holder.is(Mark.STALLED) || holder.run.attempt() > 1;
    }

    private static Lane laneOf(TrackedRun tracked, String key) {
        Lane lane = tracked.jobRuns.lanes.computeIfAbsent(key, Lane::new);
        tracked.lane = lane;
        return lane;
    }

    private static Overlap.Policy policy(TrackedRun tracked) {
        return tracked.job().spec().overlap().policy();
    }

    /** A flow has no executor, so its scope is always the group. */
    private static boolean isScoped(TrackedRun tracked, Overlap.Scope scope) {
        JobSpec spec = tracked.job().spec();
        return spec.overlap().policy() != Overlap.Policy.ALLOW
                && !tracked.run.fire().trigger().overlaps()
                && (spec.isFlow() ? Overlap.Scope.GROUP : spec.overlap().scope()) == scope;
    }
}
