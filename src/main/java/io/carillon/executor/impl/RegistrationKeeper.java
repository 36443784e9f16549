package io.carillon.executor.impl;

import io.carillon.executor.ExecutorStatus;
import io.carillon.executor.impl.run.RunLifecycle;
import io.carillon.protocol.Registration;
import io.carillon.protocol.Reply;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the executor registered. One beat is in flight at a time, so none can overtake a later one or the removal. */
final class RegistrationKeeper {
    private static final Logger LOG = LoggerFactory.getLogger(RegistrationKeeper.class);
    private static final long PERIOD_MS = 5000;
    private static final long RETRY_MS = 1000;
    private static final Duration PATIENCE = Duration.ofSeconds(4);

    /** Time for every node to hear of the drain, and for sends already on their way to get an answer. */
    private static final long LINGER_MS = 1000;

    /** A scheduler gives an executor up after 15 s of silence. */
    private static final long LONG_SILENCE_MS = 2 * PERIOD_MS;

    private record Standing(
            ExecutorStatus.State state, @Nullable String problem) {}

    private final VerticleLoop loop;
    private final RunLifecycle runs;
    private final Schedulers schedulers;
    private final Supplier<Registration> registration;
    private final BooleanSupplier mayRegister;
    private Future<Void> beating = Future.succeededFuture();
    private long timer = -1;
    private boolean registered;
    private boolean stopped;
    private @Nullable Long drainHeardAt;
    private long lastStoredAt;
    private volatile Standing standing = new Standing(ExecutorStatus.State.CONNECTING, null);

    RegistrationKeeper(
            VerticleLoop loop,
            Schedulers schedulers,
            RunLifecycle runs,
            Supplier<Registration> registration,
            BooleanSupplier mayRegister) {
        this.loop = loop;
        this.runs = runs;
        lastStoredAt = loop.ticks();
        this.schedulers = schedulers;
        this.registration = registration;
        this.mayRegister = mayRegister;
    }

    void beat() {
        loop.cancel(timer);
        if (stopped || !beating.isComplete()) {
            return;
        }
        // A new instance at this address makes the old one's runs lost, so their results must get there first.
        if (!registered && !mayRegister.getAsBoolean()) {
            timer = loop.after(RETRY_MS / 10, this::beat);
            return;
        }
        long sentAt = loop.ticks();
        Registration sent = registration
                .get()
                .holding(
                        sentAt - lastStoredAt > LONG_SILENCE_MS
                                ? runs.heldIds(Registration.Details.MAX_HOLDING)
                                : List.of());
        beating = schedulers
                .call(Wire.REGISTRY, sent.toJson().toBuffer(), PATIENCE)
                .transform(reply -> {
                    if (reply.succeeded()) {
                        lastStoredAt = sentAt;
                        heard(sent, reply.result());
                    } else {
                        boolean refused = reply.cause() instanceof Schedulers.Refused answer && !answer.isOutage();
                        note(
                                refused ? ExecutorStatus.State.REFUSED : ExecutorStatus.State.CONNECTING,
                                "Cannot register, and will keep trying: "
                                        + reply.cause().getMessage());
                    }
                    timer = loop.after(
                            (reply.succeeded() ? PERIOD_MS : RETRY_MS) - (loop.ticks() - sentAt), this::beat);
                    return Future.succeededFuture();
                });
    }

    /** Any thread may call this. */
    ExecutorStatus status() {
        Standing now = standing;
        return new ExecutorStatus(
                runs.isDraining() ? ExecutorStatus.State.DRAINING : now.state(), now.problem(), runs.count());
    }

    /** Completes when no scheduler will send more runs, or none can be told. */
    Future<Void> announceDrain() {
        return beating.compose(settled -> {
            if (!registered) {
                stopped = true;
                return Future.succeededFuture();
            }
            beat();
            return loop.until(() -> drainHeardAt != null, PATIENCE.plusSeconds(1))
                    .compose(told -> linger());
        });
    }

    /** Stops beating and deregisters. Never fails: a scheduler that missed it notices the silence. */
    Future<Void> leave(boolean clean) {
        stopped = true;
        return beating.compose(settled -> {
            if (!registered) {
                return Future.succeededFuture();
            }
            registered = false;
            Registration removal = registration.get().leaving(clean);
            return schedulers
                    .call(Wire.REGISTRY_REMOVE, removal.toJson().toBuffer(), PATIENCE)
                    .onFailure(error -> LOG.warn("Cannot deregister: {}", error.getMessage()))
                    .<Void>mapEmpty()
                    .otherwiseEmpty();
        });
    }

    private Future<Void> linger() {
        Long heardAt = drainHeardAt;
        return loop.until(() -> heardAt == null || loop.ticks() - heardAt > LINGER_MS, PATIENCE);
    }

    private void heard(Registration sent, Reply reply) {
        // A host that is stopping may have closed its server, which is no cause for a warning.
        String warning = sent.draining() ? null : reply.warning();
        if (warning != null) {
            note(ExecutorStatus.State.REGISTERED, "The scheduler warns: " + warning);
        } else if (!registered || standing.problem() != null) {
            LOG.info("Registered in group {} as {}", sent.group(), sent.address());
            standing = new Standing(ExecutorStatus.State.REGISTERED, null);
        }
        registered = true;
        runs.cancelReplaced(reply.replaced());
        if (sent.draining() && drainHeardAt == null) {
            drainHeardAt = loop.ticks();
        }
    }

    private void note(ExecutorStatus.State state, String news) {
        if (!news.equals(standing.problem())) {
            LOG.warn("{}", news);
        }
        standing = new Standing(state, news);
    }
}
