package io.carillon.engine.dispatch;

import io.carillon.core.fire.Shard;
import io.carillon.core.group.Executor;
import io.carillon.core.job.Job;
import io.carillon.core.job.Route;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.RunState;
import io.carillon.engine.dispatch.TrackedRun.Mark;
import io.carillon.engine.dispatch.TrackedRun.Target;
import io.carillon.engine.port.Time;
import io.carillon.engine.routing.Router;
import io.carillon.input.Phrase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Finds an executor for a run whose turn has come. */
final class Placement {
    private final RunTable table;
    private final Time time;
    private final Agenda agenda;
    private final ExecutorsByGroup groups;
    private final Lanes lanes;
    private final Router router;
    private final Probes probes;
    private final Permits permits;
    private final Windows windows;

    Placement(
            RunTable table,
            Time time,
            Agenda agenda,
            ExecutorsByGroup groups,
            Lanes lanes,
            Router router,
            Probes probes,
            Windows windows) {
        this.table = table;
        this.time = time;
        this.agenda = agenda;
        this.groups = groups;
        this.lanes = lanes;
        this.router = router;
        this.probes = probes;
        permits = new Permits(table, agenda);
        this.windows = windows;
    }

    /**
     * Gives a run that is about to be written ahead its route, so that nothing need be written at its instant. A route to a
     * stock executor is the mark that the run was sent, and waits until then.
     */
    LiveRun routeAhead(LiveRun run, Job job) {
        Route route = job.spec().routing().route();
        if (job.spec().isFlow()
                || job.spec().needsPermits()
                || route.probes()
                || run.shard().equals(Shard.UNSPREAD)) {
            return run;
        }
        GroupExecutors group = groups.of(job.groupId());
        Choices choices = group.choicesFor(job.spec(), run);
        if (choices.all().isEmpty() || group.hasStock()) {
            return run;
        }
        return run.routedTo(router.pick(route, run, choices.candidates()).id(), RunState.SCHEDULED);
    }

    void place(TrackedRun tracked) {

        Job job = tracked.job();
        Phrase stop = tracked.stopReason == null ? Edits.orphaned(tracked) : tracked.stopReason;
        if (stop != null) {
            agenda.end(tracked, RunState.CANCELLED, stop);
        } else if (job.problem() != null) {
            agenda.end(tracked, RunState.FAILED, Phrase.verbatim(job.problem()));
        } else if (windows.letsPlace(tracked)) {
            if (job.spec().isFlow()) {
                agenda.beginFlow(tracked);
            } else {
                placeIn(groups.of(tracked), tracked);
            }
        }
    }

    private void placeIn(GroupExecutors group, TrackedRun tracked) {
        Route route = tracked.job().spec().routing().route();
        String pinned = tracked.run.fire().detail().executor();
        ExecutorQueue chosen = group.queue(tracked.targetExecutor());
        Choices choices = group.choicesFor(tracked.job().spec(), tracked.run);
        if (choices.all().isEmpty() || group.isMustering(tracked.job().spec())) {
            stall(group, tracked);
        } else if (tracked.run.shard().equals(Shard.UNSPREAD)) {
            table.move(tracked, Stage.Plain.SPREADING);
            agenda.reroute(
                    tracked, new PendingWrites.Reroute(null, tracked.run.state(), tracked.shownReason, choices.all()));
        } else if (pinned != null) {
            offerOrStall(
                    group,
                    tracked,
                    choices.all().stream()
                            .filter(executor -> executor.address().equals(pinned))
                            .findFirst());
        } else if (chosen != null
                && chosen.canRun(tracked)
                && stillFits(chosen, Objects.requireNonNull(tracked.target), choices)) {
            offer(chosen, tracked);
        } else if (route.probes()) {
            probe(group, choices, tracked, route);
        } else {
            List<Executor> candidates = route == Route.BROADCAST ? choices.all() : choices.candidates();
            offerOrStall(group, tracked, Optional.of(router.pick(route, tracked.run, candidates)));
        }
    }

    private static boolean stillFits(ExecutorQueue chosen, Target target, Choices choices) {
        if (!chosen.takesRuns || target.fixed()) {
            return chosen.takesRuns;
        }
        return !chosen.group.changedSince(target.chosenAt()) && !(chosen.full && choices.hasRoom());
    }

    private void probe(GroupExecutors group, Choices choices, TrackedRun tracked, Route route) {
        List<Executor> inOrder = new ArrayList<>(choices.candidates());
        Collections.rotate(inOrder, -inOrder.indexOf(router.pick(route, tracked.run, choices.candidates())));
        Stage asking = new Stage.Probing();
        table.move(tracked, asking);
        probes.firstWilling(
                        route,
                        tracked.run.jobId(),
                        inOrder.stream().map(group::queueOf).toList())
                .onSuccess(willing -> {
                    if (tracked.stage() == asking) {
                        offerOrStall(
                                group,
                                tracked,
                                willing.filter(queue -> queue.takesRuns).map(queue -> queue.executor));
                    }
                });
    }

    private void offerOrStall(GroupExecutors group, TrackedRun tracked, Optional<Executor> executor) {
        boolean fixed = tracked.target != null && tracked.target.fixed();
        tracked.target = executor.map(found -> new Target(found.id(), time.nanos(), fixed))
                .orElse(null);
        executor.ifPresentOrElse(found -> offer(group.queueOf(found), tracked), () -> stall(group, tracked));
    }

    private void offer(ExecutorQueue queue, TrackedRun tracked) {
        if (lanes.clears(tracked, queue.executor.id()) && permits.clears(tracked, queue.executor)) {
            table.move(tracked, queue.offered);
            queue.offer(tracked, false);
        }
    }

    private void stall(GroupExecutors group, TrackedRun tracked) {
        tracked.set(Mark.STALLED, true);
        table.move(tracked, Stage.Plain.STALLED);
        group.stalled.add(tracked);
        agenda.waits(tracked);
    }
}
