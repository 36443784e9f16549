package io.carillon.run.rerun;

import io.carillon.core.Backend;
import io.carillon.core.Guards;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.NewFire;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobRights;
import io.carillon.core.run.LiveRun;
import io.carillon.platform.auth.Role;
import io.carillon.run.RunView;
import io.carillon.run.trigger.Triggers;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Carries out a {@link RerunPlan}: checks the rights, asks the guards, audits it, and starts its fires and repairs. */
record RerunStarter(Backend backend, Guards guards) {
    /** Gives the fires that it has made or repaired. */
    Future<List<Fire>> start(Work work, RerunPlan plan) {
        List<NewFire> fires = plan.fires();
        fires.forEach(fire -> requireParamRight(work, fire.job(), fire.detail()));
        plan.repairs().forEach(repair -> requireParamRight(work, repair.job(), repair.detail()));
        List<Long> shards = plan.repairs().stream()
                .flatMap(repair -> repair.shards().stream())
                .map(RunView::id)
                .toList();
        return guards.ask(guard -> guard.rerunning(work, fires))
                .compose(allowed -> work.audit(auditLines(work, plan)))
                .compose(audited -> backend.ledger().repair(work.tx(), shards, plan.now()))
                .compose(repairs -> backend.ledger()
                        .start(work.tx(), fires)
                        .map(made -> Stream.concat(LiveRun.fires(repairs.stream()).stream(), made.stream())
                                .toList()))
                .compose(all -> {
                    List<Fire> steps = all.stream()
                            .filter(fire -> fire.detail().step() != null)
                            .toList();
                    return steps.isEmpty()
                            ? Future.succeededFuture(all)
                            : guards.ask(guard -> guard.stepsRunAgain(work, steps))
                                    .map(all);
                });
    }

    /** One for each job. */
    private static List<AuditEntry> auditLines(Work work, RerunPlan plan) {
        List<AuditEntry> lines = new ArrayList<>();
        plan.instants()
                .forEach((job, instants) -> lines.add(AuditEntry.of(work.who().name(), "rerun", job)
                        .with(
                                null,
                                Map.of(
                                        "fires",
                                        instants.size(),
                                        "first",
                                        instants.get(0).toString(),
                                        "last",
                                        instants.get(instants.size() - 1).toString()))));
        return lines;
    }

    private static void requireParamRight(Work work, Job job, FireDetail detail) {
        if (detail.param() != null && !detail.param().equals(job.spec().param())) {
            JobRights.requireToSetParam(work.who(), job);
        }
    }

    static Job runnable(Work work, JobKind kind, long jobId, Map<Long, Job> jobs) {
        Job job = JobRights.require(work.who(), Role.OPERATOR, kind, jobId, jobs.get(jobId));
        Triggers.requireReadable(job);
        return job;
    }
}
