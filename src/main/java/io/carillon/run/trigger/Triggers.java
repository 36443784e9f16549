package io.carillon.run.trigger;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.job.Job;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.platform.bus.Address;
import io.carillon.platform.bus.Batcher;
import io.vertx.core.Deployable;
import io.vertx.core.Future;
import java.util.List;

/** Fires jobs on request, paused ones too. */
public final class Triggers {
    private static final Address<TriggerOrder, Triggered> ORDERS = new Address<>("trigger-orders");
    private static final int ORDERS_PER_BATCH = 2000;
    private static final int ORDERS_WAITING = 20_000;

    private final Backend backend;

    public Triggers(Backend backend) {
        this.backend = backend;
    }

    /** Completes once the fire is stored, in one transaction with the other orders of the moment. */
    public Future<Triggered> submit(TriggerOrder order) {
        return backend.bus().ask(ORDERS, order);
    }

    /** Stores all or none in the caller's transaction. */
    public Future<List<Triggered>> all(Work work, List<TriggerOrder> orders) {
        return new TriggerBatch(backend, work.tx(), orders)
                .store()
                .compose(answers -> Future.all(answers)
                        .map(all -> answers.stream().map(Future::result).toList()));
    }

    /** Serves {@link #submit}. */
    public Deployable verticle() {
        return context -> {
            Batcher<TriggerOrder, Future<Triggered>> batcher = new Batcher<>(
                    TriggerOrder::weight,
                    ORDERS_PER_BATCH,
                    ORDERS_WAITING,
                    orders -> backend.live().transaction(tx -> new TriggerBatch(backend, tx, orders).store()));
            backend.bus().answer(ORDERS, order -> batcher.submit(order).compose(answer -> answer));
            return Future.succeededFuture();
        };
    }

    /** Refuses a job whose settings are only a placeholder. */
    public static void requireReadable(Job job) {
        if (job.problem() != null) {
            throw Refusal.conflict(Phrase.of("run.saveFirst", job.id(), job.problem()));
        }
    }
}
