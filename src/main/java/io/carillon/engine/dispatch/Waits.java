package io.carillon.engine.dispatch;

import io.carillon.core.job.JobSpec;
import io.carillon.core.run.RunState;
import io.carillon.engine.port.Time;
import io.carillon.input.Durations;
import io.carillon.input.Phrase;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Watches the runs that are due and not sent. One that waits for more than a moment is written as waiting, with its
 * reason and without its route, so that a later owner knows it for unsent. One that finds no executor in time fails.
 */
final class Waits {
    private static final long MOMENT_MS = 200;

    /** Every burst waits for room, and writing about that would only make it wait longer. */
    private static final long MOMENT_FOR_ROOM_MS = 1000;

    /** Keeps a backlog from slowing itself further by writing about it. */
    private static final int MARKS_PER_SWEEP = 250;

    private final Time time;
    private final Agenda agenda;
    private final ExecutorsByGroup groups;
    private final Map<TrackedRun, Long> waitingForRoom = new LinkedHashMap<>();

    Waits(Agenda agenda, ExecutorsByGroup groups, Time time) {
        this.time = time;
        this.agenda = agenda;
        this.groups = groups;
    }

    void sweep() {
        long now = time.ticks();
        int marks = mark(agenda.newlyWaiting, MOMENT_MS, MARKS_PER_SWEEP, now);
        mark(waitingForRoom, MOMENT_FOR_ROOM_MS, MARKS_PER_SWEEP - marks, now);
        groups.all().forEach(group -> expire(group, now));
    }

    boolean isWatching() {
        return !agenda.newlyWaiting.isEmpty() || !waitingForRoom.isEmpty();
    }

    /** Gives how many it marked. */
    private int mark(Map<TrackedRun, Long> waiting, long moment, int most, long now) {
        int marks = 0;
        Iterator<Map.Entry<TrackedRun, Long>> each = waiting.entrySet().iterator();
        while (marks < most && each.hasNext()) {
            Map.Entry<TrackedRun, Long> entry = each.next();
            TrackedRun tracked = entry.getKey();
            Long since = entry.getValue();
            Phrase reason = reason(tracked);
            if (reason != null && now - since < moment) {
                break;
            }
            each.remove();
            if (tracked.phase() == Phase.OFFERED && moment < MOMENT_FOR_ROOM_MS) {
                waitingForRoom.putIfAbsent(tracked, since);
                continue;
            }
            if (tracked.phase() == Phase.CLAIMING) {
                tracked.set(TrackedRun.Mark.STALLED, true);
            } else if (reason != null && !reason.equals(tracked.shownReason)) {
                agenda.reroute(tracked, new PendingWrites.Reroute(null, RunState.WAITING, reason, List.of()));
                marks++;
            }
        }
        return marks;
    }

    private void expire(GroupExecutors group, long now) {
        group.stalled.removeIf(tracked -> tracked.phase() != Phase.STALLED);
        for (TrackedRun tracked : group.stalled) {
            JobSpec spec = tracked.job().spec();
            Duration limit = spec.routing().executorWait();
            Choices choices = group.choicesFor(spec, tracked.run);
            // While no executor can run the job, the runs of its queue wait together, not each in turn.
            long waited = choices.all().isEmpty()
                    ? Math.min(time.millis() - tracked.dueAt, group.closure.openTicks() - choices.emptySince())
                    : now - tracked.since();
            if (!group.closure.isClosed() && waited >= limit.toMillis() && !group.isMustering(spec)) {
                agenda.end(
                        tracked,
                        RunState.FAILED,
                        Phrase.of("dispatch.gaveUp", group.lack(tracked), Durations.format(limit)));
            }
        }
    }

    private @Nullable Phrase reason(TrackedRun tracked) {
        return switch (tracked.phase()) {
            case POSTPONED -> groups.of(tracked).window();
            case CLAIMING -> tracked.shownReason;
            case QUEUED -> turn(tracked);
            case STALLED -> groups.of(tracked).lack(tracked);
            case OFFERED -> Phrase.of("dispatch.waitsForRoom");
            default -> null;
        };
    }

    private static Phrase turn(TrackedRun tracked) {
        TrackedRun ahead = tracked.lane == null ? null : tracked.lane.aheadOf(tracked);
        return ahead == null ? Phrase.of("dispatch.waitsForTurn") : Phrase.of("dispatch.waitsForFire", ahead.fireId());
    }
}
