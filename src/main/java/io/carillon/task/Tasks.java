package io.carillon.task;

import io.carillon.core.Backend;
import io.carillon.core.Guard;
import io.carillon.core.Work;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.TextBudget;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Action;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobRights;
import io.carillon.core.job.ShownSettings;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Tx;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes, reads, moves and cancels tasks. Each answer tells how the task stands after the call. */
public final class Tasks implements Guard {
    private final Backend backend;

    public Tasks(Backend backend) {
        this.backend = backend;
    }

    Future<TaskView> put(Principal who, long jobId, TaskOrder order, @Nullable String idempotencyKey) {
        return put(who, jobId, List.of(order), "task " + jobId + " " + order.key(), idempotencyKey)
                .map(tasks -> tasks.get(0));
    }

    /** Stores all or none, and answers in the same order. */
    Future<List<TaskView>> putAll(Principal who, long jobId, List<TaskOrder> orders, @Nullable String idempotencyKey) {
        return put(who, jobId, orders, "tasks " + jobId, idempotencyKey);
    }

    Future<TaskView> cancel(Principal who, long jobId, String key, @Nullable String idempotencyKey) {
        return backend.live()
                .transaction(tx -> job(tx, who, Role.OPERATOR, jobId)
                        .compose(job -> new Work(tx, who)
                                .once(
                                        "cancel task " + jobId + " " + key,
                                        idempotencyKey,
                                        () -> TaskStore.cancel(tx, jobId, key).map(Map.of())))
                        .compose(cancelled -> find(tx, jobId, key)));
    }

    Future<TaskView> get(Principal who, long jobId, String key) {
        return backend.live().session(tx -> job(tx, who, Role.VIEWER, jobId).compose(job -> find(tx, jobId, key)));
    }

    Future<Page<TaskView>> list(Principal who, long jobId, TaskView.Kind kind, @Nullable String prefix, Paging paging) {
        return backend.database()
                .session(tx -> job(tx, who, Role.VIEWER, jobId)
                        .compose(job -> TaskStore.list(tx, jobId, kind, prefix, paging)));
    }

    Future<TaskView.Counts> counts(Principal who, long jobId) {
        return backend.database()
                .session(tx ->
                        job(tx, who, Role.VIEWER, jobId).compose(job -> TaskStore.counts(tx, jobId, backend.now())));
    }

    /** A parameter that an operator gave a pending task must not become a command line. */
    @Override
    public Future<?> jobsSaved(Work work, List<Job> jobs) {
        List<Long> commands =
                jobs.stream().filter(Tasks::isCommand).map(Job::id).toList();
        return commands.isEmpty()
                ? Future.succeededFuture()
                : TaskStore.anyWithOwnParam(work.tx(), commands)
                        .compose(key -> key.isEmpty()
                                ? Future.succeededFuture()
                                : Future.failedFuture(Refusal.conflict(new InvalidInput(
                                        "handler", Phrase.of("task.wouldBeCommand", Words.quote(key.get()))))));
    }

    @Override
    public Future<?> rerunInBulk(Work work, List<Fire> fires) {
        List<Fire> tasks =
                fires.stream().filter(fire -> fire.trigger() == Trigger.TASK).toList();
        return tasks.isEmpty() ? Future.succeededFuture() : TaskRerunStore.park(work.tx(), tasks);
    }

    static boolean isCommand(Job job) {
        return job.spec().action().equals(Action.COMMAND);
    }

    /** Large batches go to the pool for requests, where they keep no result or trigger waiting for a connection. */
    private Future<List<TaskView>> put(
            Principal who, long jobId, List<TaskOrder> orders, String call, @Nullable String idempotencyKey) {
        return backend.database().transaction(tx -> {
            Map<String, TaskView> written = new HashMap<>();
            return job(tx, who, Role.OPERATOR, jobId)
                    .compose(job -> new Work(tx, who)
                            .once(
                                    call,
                                    idempotencyKey,
                                    () -> write(tx, job, orders)
                                            .onSuccess(written::putAll)
                                            .map(Map.of())))
                    .compose(stored -> TaskStore.find(
                            tx,
                            jobId,
                            orders.stream()
                                    .map(TaskOrder::key)
                                    .filter(key -> !written.containsKey(key))
                                    .toList()))
                    .map(unchanged -> orders.stream()
                            .map(order -> require(written.containsKey(order.key()) ? written : unchanged, order.key()))
                            .toList());
        });
    }

    private Future<Map<String, TaskView>> write(Tx tx, Job job, List<TaskOrder> orders) {
        orders.forEach(order -> check(job, order));
        Instant soon = backend.now().plus(TaskVerticle.POLL.multipliedBy(2));
        if (orders.stream().anyMatch(order -> order.at().isBefore(soon))) {
            tx.tellOwner(Topic.TASKS, job.id());
        }
        return TaskStore.put(tx, job.id(), orders);
    }

    private static void check(Job job, TaskOrder order) {
        String param = order.param();
        try {
            ShownSettings.refuseHidden(job.spec(), param);
        } catch (InvalidInput e) {
            throw e.under(order.path());
        }
        if (param != null && isCommand(job)) {
            throw new InvalidInput("param", Phrase.of("task.commandParam")).under(order.path());
        }
        int shards = job.spec().routing().shards();
        if (param != null && (long) param.length() * shards > TextBudget.WHOLE) {
            throw new InvalidInput("param", Phrase.of("task.paramForShards", TextBudget.WHOLE / shards, shards))
                    .under(order.path());
        }
    }

    private Future<Job> job(Tx tx, Principal who, Role role, long id) {
        return backend.jobs()
                .current(tx, List.of(id))
                .map(found -> JobRights.require(who, role, JobKind.JOB, id, found.get(id)));
    }

    private static Future<TaskView> find(Tx tx, long jobId, String key) {
        return TaskStore.find(tx, jobId, List.of(key)).map(found -> require(found, key));
    }

    private static TaskView require(Map<String, TaskView> found, String key) {
        return Optional.ofNullable(found.get(key))
                .orElseThrow(() -> Refusal.notFound("key", Phrase.of("task.task", Words.quote(key))));
    }
}
