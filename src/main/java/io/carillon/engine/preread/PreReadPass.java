package io.carillon.engine.preread;

import io.carillon.core.cluster.ClusterStore;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.cluster.Lease;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.NewFire;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobChangeStore;
import io.carillon.core.job.ScheduleStore;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.LiveRunStore;
import io.carillon.engine.dispatch.AdoptionStore;
import io.carillon.engine.signal.Briefing;
import io.carillon.engine.signal.EngineContext;
import io.carillon.engine.signal.LoadedRuns;
import io.carillon.engine.signal.Room;
import io.carillon.engine.signal.Signals;
import io.carillon.platform.db.Tx;
import io.carillon.schedule.Timetable;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One transaction of the pre-read: lock the slices, adopt new ones, act on edits, then write the coming runs ahead. */
final class PreReadPass {
    /**
     * What a pass came to.
     *
     * @param more it may have left instants inside the window
     * @param floor it left no schedule due before this
     */
    record Done(LoadedRuns written, boolean more, Instant floor) {}

    /** Dispatch had given up some of the slices, so the pass is rolled back before it changed anything. */
    static final class SlicesMoved extends RuntimeException {
        SlicesMoved() {
            super(null, null, false, false);
        }
    }

    static final Duration AHEAD = Duration.ofSeconds(5);
    private static final int JOBS_PER_PASS = 2000;

    private final EngineContext engine;
    private final Lease lease;
    private final HeldSlices adopted;

    /** If one of these has an edit, that waits, and with it the slice's schedules, which the edit may have set back. */
    private final HeldSlices stillLeased;

    private final boolean misfiresWait;
    private final Instant floor;

    PreReadPass(
            EngineContext engine,
            Lease lease,
            HeldSlices adopted,
            HeldSlices stillLeased,
            boolean misfiresWait,
            Instant floor) {
        this.stillLeased = stillLeased;
        this.engine = engine;
        this.lease = lease;
        this.adopted = adopted;
        this.misfiresWait = misfiresWait;
        this.floor = floor;
    }

    Future<Done> run(Tx tx) {
        return begin(
                tx,
                (locked, open) -> engine.bus().ask(Signals.ROOM).compose(room -> readAhead(tx, locked, open, room)));
    }

    /** Leaves the coming runs to the next pass, since the new slices' triggers, and any further slices, wait for this commit. */
    Future<Done> adopt(Tx tx) {
        return begin(
                tx,
                (locked, open) -> Future.succeededFuture(
                        nothingWritten(locked, !locked.minus(adopted).isEmpty())));
    }

    private Future<Done> begin(Tx tx, BiFunction<HeldSlices, HeldSlices, Future<Done>> rest) {
        return ClusterStore.lock(tx, lease.tenure())
                .compose(locked -> JobChangeStore.changed(tx, stillLeased)
                        .map(locked::minus)
                        .compose(open -> catchUp(tx, locked, open).compose(current -> rest.apply(locked, open))));
    }

    private Done nothingWritten(HeldSlices locked, boolean more) {
        return new Done(new LoadedRuns(locked, List.of(), Map.of()), more, floor);
    }

    private Future<Void> catchUp(Tx tx, HeldSlices locked, HeldSlices open) {
        HeldSlices fresh = locked.minus(adopted);
        return JobChangeStore.take(tx, open)
                .compose(changes -> engine.bus()
                        .ask(Signals.ROOM)
                        .compose(room -> AdoptionStore.first(tx, fresh, room, changes))
                        .compose(portion -> {
                            if (fresh.isEmpty() && changes.isEmpty()) {
                                return Future.succeededFuture();
                            }
                            Set<Long> jobIds = Stream.concat(
                                            portion.runs().stream().map(LiveRun::jobId),
                                            changes.stream().map(JobChangeStore.Change::jobId))
                                    .collect(Collectors.toSet());
                            return engine.jobs()
                                    .current(tx, jobIds)
                                    .compose(jobs -> engine.bus()
                                            .ask(
                                                    Signals.BRIEF,
                                                    new Briefing(
                                                            locked,
                                                            new LoadedRuns(fresh, portion.runs(), jobs),
                                                            changes,
                                                            portion.unreadFrom()))
                                            .compose(withdrawn ->
                                                    LiveRunStore.withdraw(tx, withdrawn.orElseThrow(SlicesMoved::new)))
                                            .compose(withdrawn -> stepOverSent(tx, changes, jobs)));
                        }));
    }

    /**
     * An edit sets a schedule back to its own time. A run released before the owner heard of it must not be made again,
     * so the schedule goes on after the last such run, and the instants before it that have none get theirs here.
     */
    private Future<Void> stepOverSent(Tx tx, List<JobChangeStore.Change> changes, Map<Long, Job> jobs) {
        List<Long> retimed = changes.stream()
                .filter(change -> change.retimedAt() != null)
                .map(JobChangeStore.Change::jobId)
                .toList();
        if (retimed.isEmpty()) {
            return Future.succeededFuture();
        }
        return ScheduleStore.overtaken(tx, retimed).compose(overtaken -> {
            List<ScheduleStore.Advance> advances = new ArrayList<>();
            List<NewFire> fires = new ArrayList<>();
            overtaken.forEach((jobId, kept) -> {
                Job job = Objects.requireNonNull(jobs.get(jobId));
                Timetable timetable = job.activeTimetable();
                advances.add(
                        new ScheduleStore.Advance(jobId, timetable == null ? null : timetable.nextStop(kept.last())));
                kept.gaps(job).forEach(at -> fires.add(NewFire.of(job, Trigger.SCHEDULE, at, FireDetail.NONE)));
            });
            return ScheduleStore.advance(tx, advances)
                    .compose(advanced -> engine.ledger().start(tx, fires))
                    .mapEmpty();
        });
    }

    private Future<Done> readAhead(Tx tx, HeldSlices locked, HeldSlices open, Room room) {
        Done nothing = nothingWritten(locked, false);
        if (lease.held() || room.runs() <= 0) {
            return Future.succeededFuture(nothing);
        }
        Instant now = engine.clock().instant();
        Instant from = misfiresWait ? lease.misfireBefore() : floor;
        return ScheduleStore.due(tx, open, from, now.plus(AHEAD), room.crowded(), JOBS_PER_PASS)
                .compose(due -> {
                    if (due.isEmpty()) {
                        return Future.succeededFuture(nothing);
                    }
                    Map<Long, Integer> versions = due.stream()
                            .collect(Collectors.toMap(ScheduleStore.Due::jobId, ScheduleStore.Due::version));
                    return engine.jobs()
                            .atLeast(tx, versions)
                            .compose(jobs -> LiveRunStore.withScheduledFire(tx, delayed(jobs))
                                    .compose(busy -> {
                                        FirePlan plan =
                                                new FirePlan(now, now.plus(AHEAD), lease.misfireBefore(), room.runs());
                                        due.forEach(each ->
                                                plan.add(each, jobs.get(each.jobId()), busy.contains(each.jobId())));
                                        boolean more = plan.isCutShort() || due.size() == JOBS_PER_PASS;
                                        boolean sawAll = !misfiresWait
                                                && open.equals(locked)
                                                && room.crowded().isEmpty();
                                        Instant earliest = Collections.min(
                                                List.of(due.get(0).nextAt(), now.minus(AHEAD)));
                                        return write(tx, locked, plan, jobs)
                                                .map(written -> new Done(written, more, sawAll ? earliest : floor));
                                    }));
                });
    }

    /** Records come after the advance, because the end of a {@code delay} job's fire sets its next instant. */
    private Future<LoadedRuns> write(Tx tx, HeldSlices locked, FirePlan plan, Map<Long, Job> jobs) {
        return ScheduleStore.advance(tx, plan.advances())
                .compose(advanced -> engine.jobs().flag(tx, plan.unreadable()))
                .compose(flagged -> engine.ledger().passOver(tx, plan.passedOver()))
                .compose(recorded -> engine.ledger().number(tx, plan.fires()))
                .compose(runs -> engine.bus().ask(Signals.ROUTE, new LoadedRuns(locked, runs, jobs)))
                .compose(routed -> engine.ledger().writeAhead(tx, routed.runs()).map(routed));
    }

    private static List<Long> delayed(Map<Long, Job> jobs) {
        return jobs.values().stream()
                .filter(job -> job.spec().followsEnd())
                .map(Job::id)
                .toList();
    }
}
