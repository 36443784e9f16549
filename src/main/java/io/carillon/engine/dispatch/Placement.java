package io.carillon.engine.dispatch;

import io.carillon.core.fire.Shard;
import io.carillon.core.group.Executor;
import io.carillon.core.job.Job;
import io.carillon.core.job.Route;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.RunState;
import io.carillon.engine.routing.Router;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Finds an executor for a run whose turn has come. */
final class Placement {
    private final Agenda agenda;
    private final ExecutorsByGroup fleets;
    private final Lanes lanes;
    private final Router router;
    private final Probes probes;

    Placement(Agenda agenda, ExecutorsByGroup fleets, Lanes lanes, Router router, Probes probes) {
        this.agenda = agenda;
        this.fleets = fleets;
        this.lanes = lanes;
        this.router = router;
        this.probes = probes;
    }

    /**
     * Gives a run that is about to be written ahead its route, so that nothing need be written at its instant. A route to a
     * stock executor is the mark that the run was sent, and waits until then.
     */
    LiveRun routeAhead(LiveRun run, Job job) {
        Route route = job.spec().routing().route();
        if (job.spec().isFlow() || route.probes() || run.shard().equals(Shard.UNSPREAD)) {
            return run;
        }
        GroupExecutors fleet = fleets.of(job.groupId());
        if (fleet.reachable().isEmpty() || fleet.hasStock()) {
            return run;
        }
        return run.routedTo(router.pick(route, run, fleet.candidates()).id(), RunState.SCHEDULED);
    }

    void place(Tracked tracked) {
        tracked.place = null;
        Job job = tracked.job();
        if (tracked.stopReason != null) {
            agenda.end(tracked, RunState.CANCELLED, tracked.stopReason);
        } else if (job.status() == Job.Status.DELETED) {
            agenda.end(tracked, RunState.CANCELLED, Edits.DELETED);
        } else if (job.problem() != null) {
            agenda.end(tracked, RunState.FAILED, job.problem());
        } else if (job.spec().isFlow()) {
            agenda.beginFlow(tracked);
        } else {
            placeIn(fleets.of(tracked), tracked);
        }
    }

    private void placeIn(GroupExecutors fleet, Tracked tracked) {
        Route route = tracked.job().spec().routing().route();
        String pinned = tracked.run.fire().detail().executor();
        ExecutorQueue chosen = fleet.station(tracked.target);
        if (fleet.reachable().isEmpty()) {
            stall(fleet, tracked);
        } else if (tracked.run.shard().equals(Shard.UNSPREAD)) {
            agenda.reroute(
                    tracked, new Writes.Reroute(null, tracked.run.state(), tracked.shownReason, fleet.reachable()));
        } else if (pinned != null) {
            offerOrStall(
                    fleet,
                    tracked,
                    fleet.reachable().stream()
                            .filter(executor -> executor.address().equals(pinned))
                            .findFirst());
        } else if (chosen != null && stillFits(chosen, tracked)) {
            offer(chosen, tracked);
        } else if (route.probes()) {
            probe(fleet, tracked, route);
        } else {
            List<Executor> candidates = route == Route.BROADCAST ? fleet.reachable() : fleet.candidates();
            offerOrStall(fleet, tracked, Optional.of(router.pick(route, tracked.run, candidates)));
        }
    }

    private static boolean stillFits(ExecutorQueue chosen, Tracked tracked) {
        if (!chosen.takesRuns || tracked.keepsTarget) {
            return chosen.takesRuns;
        }
        return !chosen.fleet.changedSince(tracked.targetedAt) && !(chosen.full && chosen.fleet.hasRoom());
    }

    private void probe(GroupExecutors fleet, Tracked tracked, Route route) {
        List<Executor> inOrder = new ArrayList<>(fleet.candidates());
        Collections.rotate(inOrder, -inOrder.indexOf(router.pick(route, tracked.run, fleet.candidates())));
        tracked.place = inOrder;
        probes.firstWilling(
                        route,
                        tracked.run.jobId(),
                        inOrder.stream().map(fleet::stationOf).toList())
                .onSuccess(willing -> {
                    if (tracked.place == inOrder) {
                        offerOrStall(
                                fleet,
                                tracked,
                                willing.filter(station -> station.takesRuns).map(station -> station.executor));
                    }
                });
    }

    private void offerOrStall(GroupExecutors fleet, Tracked tracked, Optional<Executor> executor) {
        tracked.target = executor.map(Executor::id).orElse(null);
        tracked.targetedAt = System.nanoTime();
        executor.ifPresentOrElse(found -> offer(fleet.stationOf(found), tracked), () -> stall(fleet, tracked));
    }

    private void offer(ExecutorQueue station, Tracked tracked) {
        if (lanes.clears(tracked, station.executor.id())) {
            station.offer(tracked, false);
        }
    }

    private void stall(GroupExecutors fleet, Tracked tracked) {
        tracked.stalled = true;
        tracked.place = fleet;
        fleet.stalled.add(tracked);
        agenda.waits(tracked);
    }
}
