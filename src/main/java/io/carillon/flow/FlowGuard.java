package io.carillon.flow;

import io.carillon.core.Guard;
import io.carillon.core.Work;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.NewFire;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobName;
import io.carillon.core.run.LiveRunStore;
import io.carillon.flow.definition.FlowJobStore;
import io.carillon.flow.definition.FlowVersionStore;
import io.carillon.flow.run.FlowRunStore;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Keeps what a flow uses from being deleted, checks reruns of flows, lets flow runs follow reruns of their steps, and
 * releases what a deleted flow held.
 */
public final class FlowGuard implements Guard {
    private final FlowVersionStore versions;
    private final FlowRunActions actions;
    private final FlowTriggers triggers;

    public FlowGuard(FlowTriggers triggers, FlowRunActions actions) {
        versions = triggers.versions();
        this.triggers = triggers;
        this.actions = actions;
    }

    @Override
    public Future<?> rerunning(Work work, List<NewFire> fires) {
        Map<Long, List<NewFire>> byFlow = fires.stream()
                .filter(fire -> fire.job().spec().isFlow())
                .collect(Collectors.groupingBy(fire -> fire.job().id()));
        return Future.all(byFlow.values().stream()
                .map(own -> triggers.runnable(
                                work,
                                own.get(0).job(),
                                own.stream().anyMatch(fire -> fire.detail().param() != null))
                        .compose(version -> version.definition().ordered()
                                ? triggers.requireNewDates(work.tx(), own).mapEmpty()
                                : Future.succeededFuture()))
                .toList());
    }

    @Override
    public Future<?> stepsRunAgain(Work work, List<Fire> fires) {
        Future<?> followed = Future.succeededFuture();
        for (Fire fire : fires) {
            followed = followed.compose(before -> actions.followRerun(work, fire));
        }
        return followed;
    }

    @Override
    public Future<?> jobsDeleted(Work work, List<Job> deleted) {
        List<Long> flowIds =
                deleted.stream().filter(job -> job.spec().isFlow()).map(Job::id).toList();
        Map<Long, Job> jobs = deleted.stream().collect(Collectors.toMap(Job::id, job -> job));
        return (flowIds.isEmpty() ? Future.succeededFuture() : release(work.tx(), flowIds))
                .compose(released -> FlowJobStore.anyUse(work.tx(), jobs.keySet()))
                .compose(use -> use.map(
                                found -> refuse(work, Objects.requireNonNull(jobs.get(found.jobId())), found.flowId()))
                        .orElse(Future.succeededFuture()));
    }

    private Future<?> release(Tx tx, List<Long> flowIds) {
        return versions.retire(tx, flowIds)
                .compose(retired -> FlowRunStore.holdingFires(tx, flowIds))
                .compose(fires -> LiveRunStore.requestStop(tx, fires, Phrase.of("flow.wasDeleted")));
    }

    private static Future<Void> refuse(Work work, Job job, long flowId) {
        return FlowJobStore.names(work.tx(), List.of(flowId)).compose(names -> {
            JobName flow = Objects.requireNonNull(names.get(flowId));
            Phrase user = work.who().may(Role.VIEWER, flow.groupId())
                    ? Phrase.of("flow.theFlow", flow.key())
                    : Phrase.of("flow.foreignFlow");
            String name = Words.quote(job.name());
            return Future.failedFuture(Refusal.conflict(
                    job.spec().isFlow()
                            ? Phrase.of("flow.flowInUse", name, user)
                            : Phrase.of("flow.jobInUse", name, user)));
        });
    }
}
