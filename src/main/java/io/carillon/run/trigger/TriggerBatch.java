package io.carillon.run.trigger;

import io.carillon.core.Backend;
import io.carillon.core.IdempotencyStore;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.audit.AuditStore;
import io.carillon.core.cluster.Slices;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.NewFire;
import io.carillon.core.fire.TextBudget;
import io.carillon.core.fire.Trigger;
import io.carillon.core.group.FleetStore;
import io.carillon.core.group.GroupView;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobRights;
import io.carillon.core.job.Overlap;
import io.carillon.core.job.ShownSettings;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.platform.auth.Role;
import io.carillon.platform.bus.Overloaded;
import io.carillon.platform.db.Locks;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Decides and stores trigger orders in one transaction. Each is accepted or refused by itself. */
final class TriggerBatch {
    private final Backend backend;
    private final Tx tx;
    private final List<TriggerOrder> orders;
    private final List<NewFire> fires = new ArrayList<>();
    private final List<TriggerOrder> accepted = new ArrayList<>();
    private final Map<IdempotencyStore.Key, Integer> newKeys = new HashMap<>();
    private final Map<Long, Job> jobs = new HashMap<>();
    private final Map<IdempotencyStore.Key, Value> usedKeys = new HashMap<>();
    private final Map<Long, Long> dueFires = new HashMap<>();
    private final Map<Integer, List<GroupView.LiveExecutor>> executors = new HashMap<>();
    private long text;

    TriggerBatch(Backend backend, Tx tx, List<TriggerOrder> orders) {
        this.backend = backend;
        this.tx = tx;
        this.orders = orders;
    }

    /** Gives one completed future for each order. */
    Future<List<Future<Triggered>>> store() {
        return read().compose(done -> {
            Instant now = backend.clock().instant().truncatedTo(ChronoUnit.MILLIS);
            List<Future<Function<List<Fire>, Triggered>>> verdicts = orders.stream()
                    .map(order -> Future.succeededFuture(order).map(each -> decide(each, now)))
                    .toList();
            return write().map(made -> verdicts.stream()
                    .map(verdict -> verdict.map(answer -> answer.apply(made)))
                    .toList());
        });
    }

    private Future<?> read() {
        Set<Long> ids = orders.stream().map(TriggerOrder::jobId).collect(Collectors.toSet());
        return Locks.triggers(tx, ids.stream().map(Slices::of).toList())
                .compose(locked -> backend.jobs().current(tx, ids).onSuccess(jobs::putAll))
                .compose(found -> IdempotencyStore.repeat(
                                tx,
                                orders.stream()
                                        .flatMap(order -> key(order).stream())
                                        .toList())
                        .onSuccess(usedKeys::putAll))
                .compose(found -> TriggerStore.dueFires(
                                tx,
                                jobs.values().stream()
                                        .filter(TriggerBatch::queues)
                                        .map(Job::id)
                                        .toList())
                        .onSuccess(dueFires::putAll))
                .compose(found -> FleetStore.executors(
                                tx,
                                orders.stream()
                                        .filter(order -> order.detail().executor() != null)
                                        .map(order -> jobs.get(order.jobId()))
                                        .filter(Objects::nonNull)
                                        .map(Job::groupId)
                                        .toList())
                        .onSuccess(executors::putAll));
    }

    /** Refuses the order, or gives its answer in terms of the fires that the batch will make. */
    private Function<List<Fire>, Triggered> decide(TriggerOrder order, Instant now) {
        Job job = JobRights.require(order.who(), Role.OPERATOR, order.kind(), order.jobId(), jobs.get(order.jobId()));
        Optional<IdempotencyStore.Key> key = key(order);
        Value earlier = key.map(usedKeys::get).orElse(null);
        if (earlier != null) {
            return made -> new Triggered(earlier.get("fireId").number(0, Long.MAX_VALUE), true);
        }
        Integer twin = key.map(newKeys::get).orElse(null);
        if (twin != null) {
            return made -> new Triggered(made.get(twin).id(), true);
        }
        Instant at = Objects.requireNonNullElse(order.at(), now);
        check(order, job);
        NewFire fire = NewFire.of(job, Trigger.MANUAL, at, at.isAfter(now) ? at : now, detail(order, job));
        makeRoom(fire);
        if (!at.isAfter(now) && queues(job)) {
            joinQueue(job);
        }
        int position = fires.size();
        fires.add(fire);
        accepted.add(order);
        key.ifPresent(fresh -> newKeys.put(fresh, position));
        return made -> new Triggered(made.get(position).id(), false);
    }

    /** XXL-JOB's clients send the parameter as they were shown it, and mean the job's own. */
    private static FireDetail detail(TriggerOrder order, Job job) {
        String param = order.detail().param();
        if (param != null && !param.equals(job.spec().param()) && param.equals(ShownSettings.param(job.spec()))) {
            return order.detail().withParam(null);
        }
        ShownSettings.refuseHidden(job.spec(), param);
        return order.detail();
    }

    private void check(TriggerOrder order, Job job) {
        Triggers.requireReadable(job);
        String param = order.detail().param();
        if (param != null && !param.equals(job.spec().param())) {
            JobRights.requireToSetParam(order.who(), job);
        }
        String chosen = order.detail().executor();
        if (chosen != null
                && executors.getOrDefault(job.groupId(), List.of()).stream()
                        .noneMatch(live -> live.address().equals(chosen))) {
            throw new InvalidInput("executor", Phrase.of("run.noSuchExecutor", Words.quote(chosen)));
        }
    }

    private void makeRoom(NewFire fire) {
        int shards = fire.shards().size();
        long copies = TextBudget.of(fire);
        if (copies > TextBudget.WHOLE) {
            throw new InvalidInput(
                    "param",
                    Phrase.of(
                            "run.paramTooLong",
                            TextBudget.WHOLE / shards,
                            shards,
                            fire.detail().length()));
        }
        if (text + copies > TextBudget.WHOLE) {
            throw new Overloaded(Phrase.of("run.tooManyParams"));
        }
        text += copies;
    }

    /** One of the due fires holds the turn; the others are the queue. */
    private void joinQueue(Job job) {
        int limit = job.spec().overlap().queueLimit();
        if (dueFires.getOrDefault(job.id(), 0L) > limit) {
            throw new Refusal(Refusal.Kind.TOO_MANY, Phrase.of("run.queueFull", job.id(), limit));
        }
        dueFires.merge(job.id(), 1L, Long::sum);
    }

    private Future<List<Fire>> write() {
        return backend.ledger().start(tx, fires).compose(made -> {
            Map<IdempotencyStore.Key, Map<String, Long>> keys = new HashMap<>();
            newKeys.forEach((key, position) ->
                    keys.put(key, Map.of("fireId", made.get(position).id())));
            List<AuditEntry> lines = IntStream.range(0, made.size())
                    .mapToObj(i -> AuditEntry.of(
                                    accepted.get(i).who().name(),
                                    AuditStore.TRIGGER,
                                    fires.get(i).job())
                            .with(null, Map.of("fireId", made.get(i).id())))
                    .toList();
            return IdempotencyStore.remember(tx, keys)
                    .compose(remembered -> AuditStore.add(tx, lines))
                    .map(made);
        });
    }

    private static Optional<IdempotencyStore.Key> key(TriggerOrder order) {
        return Optional.ofNullable(order.idempotencyKey())
                .map(key -> new IdempotencyStore.Key("trigger " + order.jobId(), key));
    }

    private static boolean queues(Job job) {
        return job.spec().overlap().policy() == Overlap.Policy.QUEUE;
    }
}
