package io.carillon.core.job;

import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.FireLedger;
import io.carillon.core.fire.NewFire;
import io.carillon.core.fire.PassedOver;
import io.carillon.core.fire.Trigger;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.platform.db.Tx;
import io.carillon.schedule.Missed;
import io.carillon.schedule.Stretch;
import io.carillon.schedule.Timetable;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Instants that were due, but not yet written, when an edit changed their job's timetable: firing was held, or the
 * pre-read was behind. They get what the pre-read would have given them under the timetable that they were due by.
 */
final class OverdueInstants {
    /** All of them are written in the edit's own transaction. */
    private static final int MAX_RUNS = 100_000;

    private record Overdue(Job before, Job after, Timetable timetable, Instant first) {}

    private final Instant now;
    private final Instant misfireBefore;
    private final List<NewFire> fires = new ArrayList<>();
    private final List<PassedOver> passedOver = new ArrayList<>();
    private int runs;

    private OverdueInstants(Instant now, Instant misfireBefore) {
        this.now = now;
        this.misfireBefore = misfireBefore;
    }

    /**
     * Call it before the schedules are rewritten. {@code changed} is in the order of the edits.
     *
     * <p>An earlier edit that the owner has yet to hear of has set the schedule back over instants that are already
     * written, and perhaps sent. Those up to now are kept, so that each has its run as its only record.
     */
    static Future<?> settle(
            Tx tx, FireLedger ledger, List<JobEdit> edits, List<Job> changed, Map<Long, Instant> nextAt, Instant now) {
        List<Overdue> overdue = new ArrayList<>();
        for (int i = 0; i < edits.size(); i++) {
            Job before = edits.get(i).before();
            Timetable timetable = before.activeTimetable();
            Instant first = nextAt.get(before.id());
            if (edits.get(i).changesInstants() && timetable != null && first != null && !first.isAfter(now)) {
                overdue.add(new Overdue(before, changed.get(i), timetable, first));
            }
        }
        if (overdue.isEmpty()) {
            return Future.succeededFuture();
        }
        List<Long> ids = overdue.stream().map(each -> each.before().id()).toList();
        return JobChangeStore.keepRunsUntil(tx, ids, now)
                .compose(kept -> ScheduleStore.overtaken(tx, ids))
                .compose(written -> ScheduleStore.misfireBefore(tx, now).map(misfireBefore -> {
                    OverdueInstants plan = new OverdueInstants(now, misfireBefore);
                    overdue.forEach(
                            each -> plan.add(each, written.get(each.before().id())));
                    return plan;
                }))
                .compose(
                        plan -> ledger.passOver(tx, plan.passedOver).compose(recorded -> ledger.start(tx, plan.fires)));
    }

    /** The same for jobs that the edits resume: an instant that has a run is no part of the pause's record. */
    static Future<?> beforeResuming(Tx tx, List<JobEdit> edits, Instant now) {
        List<Long> ids = edits.stream()
                .filter(edit -> edit.before().status() == Job.Status.PAUSED
                        && edit.after().status() == Job.Status.ENABLED)
                .map(edit -> edit.before().id())
                .toList();
        return ids.isEmpty()
                ? Future.succeededFuture()
                : JobChangeStore.keepRunsUntil(tx, ids, now).compose(kept -> ScheduleStore.shortenPauses(tx, ids));
    }

    private void add(Overdue overdue, ScheduleStore.@Nullable Overtaken kept) {
        Instant first = overdue.first();
        if (kept != null) {
            kept.gaps(overdue.before()).stream().filter(at -> !at.isAfter(now)).forEach(at -> add(overdue, at, at));
            first = after(overdue, kept.last());
        }
        if (first != null) {
            add(overdue, overdue.after().status() == Job.Status.ENABLED ? afterMisfires(overdue, first) : first, now);
        }
    }

    private void add(Overdue overdue, @Nullable Instant first, Instant through) {
        if (overdue.after().status() == Job.Status.ENABLED) {
            fire(overdue, first, through);
            return;
        }
        Stretch stretch = first == null
                ? null
                : overdue.timetable().missed(first, through.plusMillis(1), 0).passed();
        if (stretch != null) {
            Phrase reason = overdue.after().status() == Job.Status.PAUSED
                    ? Phrase.of("flow.pausedBeforeRun")
                    : Phrase.of("flow.deletedBeforeRun");
            passedOver.add(new PassedOver(overdue.before(), Trigger.SCHEDULE, stretch, reason));
        }
    }

    /** Gives the first instant that the misfire policy keeps. */
    private @Nullable Instant afterMisfires(Overdue overdue, Instant first) {
        Misfire policy = overdue.before().spec().misfire();
        Missed missed = policy.split(overdue.timetable(), first, misfireBefore, now);
        Stretch passed = missed.passed();
        if (passed == null) {
            return first;
        }
        passedOver.add(new PassedOver(overdue.before(), Trigger.MISFIRE, passed, policy.reason()));
        return missed.firstKept() != null ? missed.firstKept() : after(overdue, passed.last());
    }

    private void fire(Overdue overdue, @Nullable Instant first, Instant through) {
        for (Instant at = first; at != null && !at.isAfter(through); at = after(overdue, at)) {
            if (overdue.timetable().dayOff(at) != null) {
                continue;
            }
            Trigger trigger = at.isBefore(misfireBefore) ? Trigger.MISFIRE : Trigger.SCHEDULE;
            NewFire fire = NewFire.of(overdue.after(), trigger, at, FireDetail.NONE);
            fires.add(fire);
            runs += fire.shards().size();
            if (runs > MAX_RUNS) {
                throw Refusal.conflict(Phrase.of("flow.tooMuchOverdue", MAX_RUNS));
            }
        }
    }

    private static @Nullable Instant after(Overdue overdue, Instant instant) {
        return overdue.before().spec().followsEnd() ? null : overdue.timetable().next(instant);
    }
}
