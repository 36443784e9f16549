package io.carillon.engine.preread;

import io.carillon.bus.Addresses;
import io.carillon.bus.Lease;
import io.carillon.bus.Loop;
import io.carillon.bus.Topic;
import io.carillon.engine.signal.Shared;
import io.carillon.engine.signal.Signals;
import io.carillon.model.Executor;
import io.carillon.model.Tenure;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.time.Duration;
import java.time.Instant;

/** Runs the pre-read once a second and whenever a job changes, and takes in triggered runs as they are stored. */
public final class PreReadVerticle extends VerticleBase {
    private static final long PERIOD_MS = 1000;

    /** Most instants fall on a whole second, so the periodic work keeps away from it. */
    private static final long PHASE_MS = 500;

    private final Shared shared;
    private final Loop reading = new Loop("The pre-read", this::read);
    private final Loop takingIn = new Loop("Taking in triggered runs", this::takeIn);
    private Lease lease = Lease.none();
    private Instant oldestBeat = Instant.EPOCH;

    /** The slices whose runs dispatch has been given. */
    private Tenure adopted = Tenure.NONE;

    private Tenure doubted = Tenure.NONE;
    private boolean intakeAnnounced;

    public PreReadVerticle(Shared shared) {
        this.shared = shared;
    }

    @Override
    public Future<?> start() {
        shared.bus().on(Addresses.LEASE, this::renewed);
        shared.bus().on(Addresses.MEMBERSHIP, membership -> oldestBeat = membership.oldestBeat());
        shared.bus().on(Topic.SCHEDULES.address(), ids -> reading.wake());
        shared.bus().on(Topic.INTAKE.address(), ids -> expectIntake());
        tickLater();
        return Future.succeededFuture();
    }

    @Override
    public Future<?> stop() {
        reading.stop();
        takingIn.stop();
        return Future.succeededFuture();
    }

    private void tickLater() {
        long untilPhase = PERIOD_MS - Math.floorMod(shared.clock().millis() - PHASE_MS, PERIOD_MS);
        vertx.setTimer(untilPhase < 10 ? untilPhase + PERIOD_MS : untilPhase, id -> {
            tickLater();
            reading.wake();
            takingIn.wake();
        });
    }

    private void renewed(Lease renewed) {
        Tenure usable = renewed.tenure().minus(doubted);
        boolean gained = !usable.minus(lease.tenure()).isEmpty();
        lease = renewed.with(usable);
        if (gained) {
            reading.wake();
        }
    }

    private void expectIntake() {
        intakeAnnounced = true;
        takingIn.wake();
    }

    private Future<?> read() {
        Tenure tenure = lease.tenure();
        if (tenure.isEmpty()) {
            return Future.succeededFuture();
        }
        long startedAt = System.nanoTime();
        PreReadPass pass = new PreReadPass(shared, lease, adopted, awaitsExecutors());
        return shared.database()
                .transactionOnce(pass::run)
                .onSuccess(done -> {
                    shared.bus().publish(Signals.STORED, done.written());
                    shared.bus().publish(Addresses.PRE_READ_TIME, Duration.ofNanos(System.nanoTime() - startedAt));
                    Tenure held = done.written().tenure();
                    shared.bus().publish(Signals.RELOAD, tenure.minus(held));
                    if (!held.minus(adopted).isEmpty()) {
                        expectIntake();
                    }
                    adopted = held;
                    if (done.more()) {
                        reading.wake();
                    }
                })
                .recover(failure -> failure instanceof PreReadPass.SlicesMoved ? retrySoon() : reload(tenure, failure));
    }

    private <T> Future<T> retrySoon() {
        vertx.setTimer(10, id -> reading.wake());
        return Future.succeededFuture();
    }

    /** After an outage, misfires wait one heartbeat period for the executors, unless all of them are back sooner. */
    private boolean awaitsExecutors() {
        return oldestBeat.isBefore(lease.backAt())
                && shared.clock().instant().isBefore(lease.backAt().plus(Executor.BEAT_PERIOD));
    }

    private Future<?> takeIn() {
        Tenure tenure = adopted.and(lease.tenure());
        if (tenure.isEmpty()) {
            return Future.succeededFuture();
        }
        Intake intake = new Intake(shared, tenure);
        Future<Boolean> waiting = intakeAnnounced ? Future.succeededFuture(true) : intake.isWaiting();
        intakeAnnounced = false;
        return waiting.compose(any ->
                        any ? intake.run().recover(failure -> reload(tenure, failure)) : Future.succeededFuture(false))
                .onSuccess(more -> {
                    if (more) {
                        expectIntake();
                    }
                });
    }

    /** Until the slices have new epochs, no pass may touch them: dispatch's view of them is not to be trusted. */
    private <T> Future<T> reload(Tenure tenure, Throwable failure) {
        shared.bus().publish(Signals.RELOAD, tenure);
        doubted = doubted.plus(tenure.and(lease.tenure()));
        lease = lease.with(lease.tenure().minus(doubted));
        return Future.failedFuture(failure);
    }
}
