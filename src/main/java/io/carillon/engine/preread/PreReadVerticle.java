package io.carillon.engine.preread;

import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.cluster.Lease;
import io.carillon.core.cluster.Slices;
import io.carillon.core.group.Executor;
import io.carillon.engine.signal.EngineContext;
import io.carillon.engine.signal.Signals;
import io.carillon.platform.bus.Pace;
import io.carillon.platform.bus.SerialTask;
import io.carillon.platform.bus.Topic;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.Comparator;

/** Runs the pre-read when a look once a second finds work or a job changes, and takes in triggered runs as they are stored. */
public final class PreReadVerticle extends VerticleBase {
    private static final long PERIOD_MS = 1000;

    /** Most instants fall on a whole second, so the periodic work keeps away from it. */
    private static final long PHASE_MS = 500;

    private static final int POLLS_PER_REWIND = 5;

    private final EngineContext engine;
    private final SerialTask polling = new SerialTask("Looking for due work", this::poll);
    private final SerialTask reading = new SerialTask("The pre-read", this::read);
    private final SerialTask takingIn = new SerialTask("Taking in triggered runs", this::takeIn);
    private Lease lease = Lease.none();
    private Instant oldestBeat = Instant.EPOCH;

    /** The slices whose runs dispatch has been given. */
    private HeldSlices adopted = HeldSlices.NONE;

    private HeldSlices doubted = HeldSlices.NONE;

    /**
     * Where the search for due schedules begins. Below it lie only dead index entries, which an open snapshot keeps by the
     * million. Whatever may have set a schedule further back rewinds it, as does every fifth poll, for a lost notice.
     */
    private Instant floor = Instant.EPOCH;

    /** The slices that the next intake reads. Reading one costs a pass over the backlog of its crowded jobs. */
    private final BitSet withNews = new BitSet();

    private int rewinds;
    private int polls;
    private long leaseEndTimer = -1;

    public PreReadVerticle(EngineContext engine) {
        this.engine = engine;
    }

    @Override
    public Future<?> start() {
        engine.bus().on(EngineAddresses.LEASE, this::renewed);
        engine.bus().on(EngineAddresses.MEMBERSHIP, membership -> oldestBeat = membership.oldestBeat());
        engine.bus().on(Topic.SCHEDULES.address(), ids -> readAll());
        engine.bus().on(Topic.INTAKE.address(), slices -> {
            slices.forEach(slice -> withNews.set(slice.intValue()));
            takingIn.wake();
        });
        engine.bus().answer(Signals.ADOPTED, nothing -> Future.succeededFuture(adopted.and(lease.tenure())));
        tickLater();
        return Future.succeededFuture();
    }

    @Override
    public Future<?> stop() {
        polling.stop();
        reading.stop();
        takingIn.stop();
        return Future.succeededFuture();
    }

    private void tickLater() {
        long untilPhase = PERIOD_MS - Math.floorMod(engine.clock().millis() - PHASE_MS, PERIOD_MS);
        vertx.setTimer(untilPhase < 10 ? untilPhase + PERIOD_MS : untilPhase, id -> {
            tickLater();
            polling.wake();
        });
    }

    private void renewed(Lease renewed) {
        HeldSlices usable = renewed.tenure().minus(doubted);
        boolean gained = !usable.minus(lease.tenure()).isEmpty();
        lease = renewed.with(usable);
        if (gained) {
            readAll();
        }
    }

    private void readAll() {
        rewind();
        reading.wake();
    }

    private void rewind() {
        floor = Instant.EPOCH;
        rewinds++;
    }

    private Future<?> poll() {
        HeldSlices slices = lease.tenure();
        if (slices.isEmpty()) {
            return Future.succeededFuture();
        }
        if (!slices.minus(adopted).isEmpty()) {
            readAll();
        } else if (++polls % POLLS_PER_REWIND == 0) {
            rewind();
        }
        Instant now = engine.clock().instant();
        return engine.database()
                .session(
                        tx -> DueWorkStore.find(tx, slices, floor, now.plus(PreReadPass.AHEAD), now.plus(Intake.AHEAD)))
                .onSuccess(found -> {
                    if (found.forPreRead()) {
                        reading.wake();
                    }
                    if (found.forIntake()) {
                        takeInAll();
                    }
                });
    }

    private Future<?> read() {
        HeldSlices slices = lease.tenure();
        if (slices.isEmpty()) {
            return Future.succeededFuture();
        }
        long startedAt = System.nanoTime();
        PreReadPass pass = new PreReadPass(engine, lease, adopted, stillLeased(slices), awaitsExecutors(), floor);
        int rewindsBefore = rewinds;
        // Two kinds of work: on a full disk adoptions succeed, which must not hide that the others fail.
        return engine.database()
                .transactionOnce(slices.minus(adopted).isEmpty() ? pass::run : pass::adopt)
                .onSuccess(done -> {
                    engine.bus().publish(Signals.STORED, done.written());
                    engine.bus()
                            .publish(EngineAddresses.PRE_READ_TIME, Duration.ofNanos(System.nanoTime() - startedAt));
                    HeldSlices held = done.written().tenure();
                    engine.bus().publish(Signals.RELOAD, slices.minus(held));
                    boolean gained = !held.minus(adopted).isEmpty();
                    adopted = held;
                    floor = rewinds == rewindsBefore ? done.floor() : floor;
                    if (gained) {
                        takeInAll();
                    }
                    if (done.more()) {
                        reading.wake();
                    }
                })
                .recover(failure -> failure instanceof PreReadPass.SlicesMoved ? retrySoon() : reload(slices, failure));
    }

    /** Also sees to a pass as soon as the first of those leases has ended. */
    private HeldSlices stillLeased(HeldSlices slices) {
        Instant now = engine.clock().instant();
        HeldSlices leased = slices.stillLeasedAt(now);
        vertx.cancelTimer(leaseEndTimer);
        leased.grants().values().stream()
                .map(HeldSlices.Grant::sentUntil)
                .min(Comparator.naturalOrder())
                .ifPresent(end -> leaseEndTimer =
                        vertx.setTimer(Duration.between(now, end).toMillis() + 1, id -> readAll()));
        return leased;
    }

    private <T> Future<T> retrySoon() {
        vertx.setTimer(10, id -> reading.wake());
        return Future.succeededFuture();
    }

    /** After an outage, misfires wait one heartbeat period for the executors, unless all of them are back sooner. */
    private boolean awaitsExecutors() {
        return oldestBeat.isBefore(lease.backAt())
                && engine.clock().instant().isBefore(lease.backAt().plus(Executor.BEAT_PERIOD));
    }

    private void takeInAll() {
        withNews.set(0, Slices.COUNT);
        takingIn.wake();
    }

    private Future<?> takeIn() {
        HeldSlices slices = adopted.and(lease.tenure()).only(withNews::get);
        withNews.clear();
        if (slices.isEmpty()) {
            return Future.succeededFuture();
        }
        return new Intake(engine, slices)
                .run()
                .recover(failure -> reload(slices, failure))
                .compose(taken -> {
                    if (Intake.leftMore(taken)) {
                        slices.grants().keySet().forEach(withNews::set);
                        takingIn.wake();
                    }
                    return Pace.after(vertx, taken.size());
                });
    }

    /** Until the slices have new epochs, no pass may touch them: dispatch's view of them is not to be trusted. */
    private <T> Future<T> reload(HeldSlices slices, Throwable failure) {
        engine.bus().publish(Signals.RELOAD, slices);
        doubted = doubted.plus(slices.and(lease.tenure()));
        lease = lease.with(lease.tenure().minus(doubted));
        return Future.failedFuture(failure);
    }
}
