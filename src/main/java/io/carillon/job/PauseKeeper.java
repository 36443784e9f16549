package io.carillon.job;

import io.carillon.core.Backend;
import io.carillon.core.Guard;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.fire.PauseStore;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobDraft;
import io.carillon.core.job.JobEdit;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.bus.SerialTask;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.util.List;
import java.util.Set;

/** Ends the pauses whose time is up, and names who paused a job by saving it. Every node runs one. */
public final class PauseKeeper extends VerticleBase implements Guard {
    private static final Principal CARILLON = Principal.administrator("carillon");
    private static final long EVERY_MS = 1000;

    private final Backend backend;
    private final SerialTask resuming;

    public PauseKeeper(Backend backend) {
        this.backend = backend;
        resuming = new SerialTask("Ending pauses", this::endPauses);
    }

    @Override
    public Future<?> start() {
        vertx.setPeriodic(EVERY_MS, id -> resuming.wake());
        return Future.succeededFuture();
    }

    @Override
    public Future<?> stop() {
        resuming.stop();
        return Future.succeededFuture();
    }

    @Override
    public Future<?> jobsSaved(Work work, List<Job> jobs) {
        return PauseStore.sign(
                work.tx(),
                jobs.stream()
                        .filter(job -> job.status() == Job.Status.PAUSED)
                        .map(Job::id)
                        .toList(),
                work.who().name());
    }

    private Future<?> endPauses() {
        return backend.database()
                .session(tx -> PauseStore.over(tx, backend.now()))
                .compose(over -> over.isEmpty()
                        ? Future.succeededFuture()
                        : backend.change(CARILLON, work -> resume(work, over.keySet())));
    }

    /** The pauses are read again under the lock. Each schedule goes on from its pause's end, however late this comes. */
    private Future<Void> resume(Work work, Set<Long> ids) {
        return backend.writer()
                .lock(work.tx(), ids)
                .compose(jobs -> PauseStore.over(work.tx(), backend.now())
                        .map(over -> jobs.values().stream()
                                .filter(job -> over.containsKey(job.id()))
                                .map(job -> new JobEdit(
                                        job, JobDraft.of(job).with(Job.Status.ENABLED), false, over.get(job.id())))
                                .toList()))
                .compose(edits -> backend.writer().update(work.tx(), edits))
                .compose(saved -> work.audit(work.awaiting(saved).stream()
                        .map(job -> AuditEntry.of(CARILLON.name(), "resume", job))
                        .toList()));
    }
}
