package io.carillon.executor.impl;

import io.carillon.protocol.Registration;
import io.carillon.protocol.Reply;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import java.time.Duration;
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

    private final VerticleLoop loop;
    private final Schedulers schedulers;
    private final Supplier<Registration> registration;
    private final BooleanSupplier mayRegister;
    private Future<Void> beating = Future.succeededFuture();
    private long timer = -1;
    private boolean registered;
    private boolean stopped;
    private @Nullable Long drainHeardAt;
    private @Nullable String problem;

    RegistrationKeeper(
            VerticleLoop loop,
            Schedulers schedulers,
            Supplier<Registration> registration,
            BooleanSupplier mayRegister) {
        this.loop = loop;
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
        Registration sent = registration.get();
        long sentAt = loop.ticks();
        beating = schedulers
                .call(Wire.REGISTRY, sent.toJson().toBuffer(), PATIENCE)
                .transform(reply -> {
                    if (reply.succeeded()) {
                        heard(sent, reply.result());
                    } else {
                        note("Cannot register, and will keep trying: "
                                + reply.cause().getMessage());
                    }
                    timer = loop.after(
                            (reply.succeeded() ? PERIOD_MS : RETRY_MS) - (loop.ticks() - sentAt), this::beat);
                    return Future.succeededFuture();
                });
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
        String warning = reply.warning();
        if (warning != null) {
            note("The scheduler warns: " + warning);
        } else if (!registered || problem != null) {
            LOG.info("Registered in group {} as {}", sent.group(), sent.address());
            problem = null;
        }
        registered = true;
        if (sent.draining() && drainHeardAt == null) {
            drainHeardAt = loop.ticks();
        }
    }

    private void note(String news) {
        if (!news.equals(problem)) {
            LOG.warn("{}", news);
        }
        problem = news;
    }
}
