package io.carillon.task;

import io.carillon.core.Backend;
import io.carillon.core.cluster.Slices;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.Handover;
import io.carillon.core.fire.NewFire;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Job;
import io.carillon.core.job.TaskLimits;
import io.carillon.platform.db.Locks;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** One transaction that turns due tasks into fires, as far as their jobs' limits allow. From there on they are the engine's. */
final class TaskPass {
    private static final int RUNS_PER_PASS = 2000;
    private static final long NEVER = Long.MAX_VALUE;
    /** For due tasks that were locked by a call that changes them. */
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final Backend backend;
    private final Map<Long, Instant> heads;
    private final Map<Long, StartRate> rates;
    private final Map<Long, Job> jobs = new HashMap<>();
    private long nanosToWait = NEVER;
    private boolean awaitsEnds;
    private int started;

    /** {@code heads} has the jobs with due tasks, and the instant of the earliest of each. */
    TaskPass(Backend backend, Map<Long, Instant> heads, Map<Long, StartRate> rates) {
        this.heads = heads;
        this.backend = backend;
        this.rates = rates;
    }

    /** How soon another pass may find work, unless something happens before. */
    long nanosToWait() {
        return nanosToWait;
    }

    int started() {
        return started;
    }

    /** Whether a job has as many tasks under way as it allows. */
    boolean awaitsEnds() {
        return awaitsEnds;
    }

    /** The lock makes the count of running tasks exact on any number of nodes, and orders the pass with an edit of the handler. */
    Future<?> run(Tx tx, Handover.Starter starter) {
        List<Long> jobIds = List.copyOf(heads.keySet());
        return Locks.triggers(tx, jobIds.stream().map(Slices::of).toList())
                .compose(locked -> backend.jobs().current(tx, jobIds).onSuccess(jobs::putAll))
                .compose(read -> DueTaskStore.discard(
                        tx, jobIds.stream().filter(this::isGone).toList(), RUNS_PER_PASS))
                .compose(discarded -> {
                    waitAtMost(discarded > 0 ? RETRY_NANOS : NEVER);
                    jobs.values().removeIf(job -> job.status() != Job.Status.ENABLED || job.problem() != null);
                    return DueTaskStore.underWay(tx, jobs.keySet());
                })
                .map(this::quotas)
                .compose(quotas -> quotas.isEmpty()
                        ? Future.succeededFuture()
                        : DueTaskStore.lock(tx, quotas, backend.now()).compose(due -> start(tx, starter, due)));
    }

    private boolean isGone(long jobId) {
        Job job = jobs.get(jobId);
        return job == null || job.status() == Job.Status.DELETED;
    }

    /** Each job has an even share of the pass, so that one job's backlog delays no other. */
    private List<DueTaskStore.Quota> quotas(Map<Long, DueTaskStore.UnderWay> underWay) {
        List<DueTaskStore.Quota> quotas = new ArrayList<>();
        long now = System.nanoTime();
        for (Job job : jobs.values()) {
            TaskLimits limits = job.spec().tasks();
            int shards = job.spec().routing().shards();
            DueTaskStore.UnderWay own = underWay.getOrDefault(job.id(), DueTaskStore.UnderWay.NONE);
            long room = Math.min(limits.concurrency(), Math.max(1, TaskLimits.MOST / shards)) - own.all();
            if (limits.perSecond() != null) {
                // Those that wait all start at once when an executor is back.
                room = Math.min(room, limits.perSecond() - own.waiting());
            }
            awaitsEnds |= room <= 0;
            if (limits.perSecond() != null && room > 0) {
                StartRate rate = rates.computeIfAbsent(job.id(), id -> new StartRate(now));
                room = Math.min(room, rate.allowance(limits.perSecond(), now));
                waitAtMost(room == 0 ? rate.nanosToWait(now) : NEVER);
            }
            if (room > 0) {
                quotas.add(new DueTaskStore.Quota(
                        job.id(),
                        Objects.requireNonNull(heads.get(job.id())),
                        (int) Math.min(room, Math.max(1, RUNS_PER_PASS / jobs.size() / shards)),
                        shards));
            }
        }
        return quotas;
    }

    private Future<?> start(Tx tx, Handover.Starter starter, List<DueTaskStore.Due> due) {
        started = due.size();
        waitAtMost(due.isEmpty() ? RETRY_NANOS : 0);
        Instant now = backend.now().truncatedTo(ChronoUnit.MILLIS);
        // A task that was stored while its job became a command escaped both checks of its parameter, and is cancelled.
        List<DueTaskStore.Due> starting = due.stream()
                .filter(task -> task.fireId() == null)
                .filter(task -> task.param() == null || !Tasks.isCommand(jobOf(task)))
                .toList();
        List<DueTaskStore.Due> reruns =
                due.stream().filter(task -> task.fireId() != null).toList();
        due.forEach(this::spend);
        List<NewFire> fires = starting.stream()
                .map(task -> NewFire.of(
                        jobOf(task),
                        Trigger.TASK,
                        task.at(),
                        now,
                        FireDetail.ofTask(task.key(), task.param()).inTrace(task.traceparent())))
                .toList();
        return TaskRerunStore.release(tx, reruns, now)
                .compose(released -> starter.start(fires))
                .compose(made -> {
                    IdentityHashMap<DueTaskStore.Due, Long> fireIds = new IdentityHashMap<>();
                    for (int i = 0; i < made.size(); i++) {
                        fireIds.put(starting.get(i), made.get(i).id());
                    }
                    return DueTaskStore.close(tx, due, task -> fireIds.getOrDefault(task, task.fireId()));
                });
    }

    private void spend(DueTaskStore.Due task) {
        Integer perSecond = jobOf(task).spec().tasks().perSecond();
        if (perSecond != null) {
            Objects.requireNonNull(rates.get(task.jobId())).spend(1, perSecond);
        }
    }

    private Job jobOf(DueTaskStore.Due task) {
        return Objects.requireNonNull(jobs.get(task.jobId()));
    }

    private void waitAtMost(long nanos) {
        nanosToWait = Math.min(nanosToWait, nanos);
    }
}
