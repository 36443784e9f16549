package io.carillon.engine.dispatch;

import io.carillon.core.run.RunState;
import io.carillon.input.Durations;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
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

    private final Agenda agenda;
    private final ExecutorsByGroup fleets;
    private final Deque<Tracked> waitingForRoom = new ArrayDeque<>();

    Waits(Agenda agenda, ExecutorsByGroup fleets) {
        this.agenda = agenda;
        this.fleets = fleets;
    }

    void sweep(long now) {
        int marks = mark(agenda.newlyWaiting, MOMENT_MS, MARKS_PER_SWEEP, now);
        mark(waitingForRoom, MOMENT_FOR_ROOM_MS, MARKS_PER_SWEEP - marks, now);
        fleets.all().forEach(fleet -> expire(fleet, now));
    }

    boolean isWatching() {
        return !agenda.newlyWaiting.isEmpty() || !waitingForRoom.isEmpty();
    }

    /** Gives how many it marked. */
    private int mark(Deque<Tracked> waiting, long moment, int most, long now) {
        int marks = 0;
        while (marks < most && !waiting.isEmpty()) {
            Tracked tracked = waiting.element();
            String reason = reason(tracked);
            if (reason != null && Math.abs(now - tracked.watchedSince) < moment) {
                break;
            }
            waiting.remove();
            if (tracked.place instanceof ExecutorQueue && moment < MOMENT_FOR_ROOM_MS) {
                waitingForRoom.add(tracked);
                continue;
            }
            tracked.watchedSince = 0;
            if (reason != null && !reason.equals(tracked.shownReason)) {
                agenda.reroute(tracked, new Writes.Reroute(null, RunState.WAITING, reason, List.of()));
                marks++;
            }
        }
        return marks;
    }

    private void expire(GroupExecutors fleet, long now) {
        fleet.stalled.removeIf(tracked -> tracked.place != fleet);
        for (Tracked tracked : fleet.stalled) {
            Duration limit = tracked.job().spec().routing().executorWait();
            // While the whole group is away, the runs of a queue wait together, not each in turn.
            long since = fleet.reachable().isEmpty() ? Math.max(tracked.dueAt, fleet.emptySince()) : tracked.since;
            if (now - since >= limit.toMillis()) {
                agenda.end(
                        tracked, RunState.FAILED, lack(fleet, tracked) + ". Gave up after " + Durations.format(limit));
            }
        }
    }

    private static @Nullable String reason(Tracked tracked) {
        if (tracked.phase == Phase.QUEUED) {
            return "Waiting for an earlier fire of the job to end";
        }
        if (tracked.place instanceof GroupExecutors fleet) {
            return lack(fleet, tracked);
        }
        return tracked.place instanceof ExecutorQueue ? "Waiting for room on an executor" : null;
    }

    private static String lack(GroupExecutors fleet, Tracked tracked) {
        String pinned = tracked.run.fire().detail().executor();
        if (pinned != null) {
            return "The chosen executor " + pinned + " is not live";
        }
        return fleet.reachable().isEmpty()
                ? fleet.absence()
                : "Every executor is busy with this job, or does not answer";
    }
}
