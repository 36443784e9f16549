package io.carillon.flow;

import io.carillon.core.Guard;
import io.carillon.core.Work;
import io.carillon.core.fire.NewFire;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobName;
import io.carillon.core.run.LiveRunStore;
import io.carillon.flow.definition.FlowJobStore;
import io.carillon.flow.definition.FlowVersionStore;
import io.carillon.flow.run.FlowRunStore;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Keeps a job that a flow uses from being deleted, or rerun without the right to it, and releases what a deleted flow held. */
public final class FlowGuard implements Guard {
    private final FlowVersionStore versions;
    private final FlowRunActions actions;

    public FlowGuard(FlowVersionStore versions, FlowRunActions actions) {
        this.versions = versions;
        this.actions = actions;
    }

    @Override
    public Future<?> rerunning(Work work, List<NewFire> fires) {
        Map<Long, List<NewFire>> byFlow = fires.stream()
                .filter(fire -> fire.job().spec().isFlow())
                .collect(Collectors.groupingBy(fire -> fire.job().id()));
        return Future.all(byFlow.values().stream()
                .map(own -> actions.runnable(
                        work,
                        own.get(0).job(),
                        own.stream().anyMatch(fire -> fire.detail().param() != null)))
                .toList());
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
                .compose(fires -> LiveRunStore.requestStop(tx, fires, "The flow was deleted"));
    }

    private static Future<Void> refuse(Work work, Job job, long flowId) {
        return FlowJobStore.names(work.tx(), List.of(flowId)).compose(names -> {
            JobName flow = Objects.requireNonNull(names.get(flowId));
            String user =
                    work.who().may(Role.VIEWER, flow.groupId()) ? "the flow " + flow.key() : "a flow of another group";
            return Future.failedFuture(Refusal.conflict("The job " + Words.quote(job.name()) + " is a step of " + user
                    + "; take it out of the flow first"));
        });
    }
}
