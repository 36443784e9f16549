package io.carillon.engine.dispatch;

import io.carillon.core.group.Executor;
import io.carillon.core.job.Sharing;
import io.carillon.core.run.Permit;
import io.carillon.core.run.RunState;
import io.carillon.engine.dispatch.TrackedRun.Mark;
import io.carillon.input.Phrase;
import java.util.List;

/**
 * Gets runs the permits of their resources. A run asks once it has its turn and an executor, and its route is written with
 * the request, so that it goes out with no further write when word of its permits comes.
 */
final class Permits {
    private static final long POLL_MS = 30_000;

    private final RunTable table;
    private final Agenda agenda;
    private long polledAt;

    Permits(RunTable table, Agenda agenda) {
        this.table = table;
        this.agenda = agenda;
        polledAt = table.now();
    }

    /** Whether the run has all that it needs. If not, it has joined the line, and will be placed again. */
    boolean clears(TrackedRun tracked, Executor executor) {
        if (tracked.hasPermits()) {
            return true;
        }
        Sharing needs = tracked.job().spec().sharing();
        table.move(tracked, Stage.Plain.CLAIMING);
        tracked.claim = needs;
        tracked.set(Mark.PERMITTED, false);
        Phrase names = Phrase.listing(needs.resources());
        Phrase reason = needs.resources().size() == 1
                ? Phrase.of("resource.awaited", names)
                : Phrase.of("resource.allAwaited", names);
        // A route to a stock executor is the mark that the run was sent.
        agenda.reroute(
                tracked,
                new PendingWrites.Reroute(
                        executor.stock() ? null : executor.id(), RunState.WAITING, reason, List.of()));
        agenda.waits(tracked);
        return false;
    }

    /** Word may come before the write that asked is known to have committed, or long after the run has asked again. */
    void granted(List<Permit> permits) {
        for (Permit permit : permits) {
            TrackedRun tracked = table.get(permit.runId());
            if (tracked != null) {
                tracked.permittedRoute = Math.max(tracked.permittedRoute, permit.route());
                proceed(tracked);
            }
        }
    }

    /** Covers a lost notice that a run in line has ended. It writes nothing more, so it would keep its lane for ever. */
    void poll() {
        long now = table.now();
        if (now - polledAt >= POLL_MS) {
            polledAt = now;
            table.jobs().stream()
                    .flatMap(jobRuns -> jobRuns.runs.stream())
                    .filter(tracked -> tracked.phase() == Phase.CLAIMING && now - tracked.since() >= POLL_MS)
                    .forEach(agenda::reread);
        }
    }

    /** Lets the run go on if its present route has its permits. */
    void proceed(TrackedRun tracked) {
        if (tracked.phase() == Phase.CLAIMING
                && tracked.pendingRoutes == 0
                && tracked.permittedRoute == tracked.run.route()) {
            tracked.set(Mark.PERMITTED, true);
            if (tracked.is(Mark.STALLED)
                    && tracked.job().spec().routing().route().probes()
                    && tracked.target != null
                    && !tracked.target.fixed()) {
                // What its executor answered is old by now.
                tracked.target = null;
            }
            agenda.place(tracked);
        }
    }
}
