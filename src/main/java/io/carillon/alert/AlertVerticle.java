package io.carillon.alert;

import io.carillon.bus.Addresses;
import io.carillon.bus.Bus;
import io.carillon.bus.Lease;
import io.carillon.bus.Loop;
import io.carillon.bus.Topic;
import io.carillon.store.AlertStore;
import io.carillon.store.Database;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** Times the work on alerts. Every node knows which jobs are awaited; the rest is for the one with the first slice. */
final class AlertVerticle extends VerticleBase {
    private static final long READ_AWAITED_MS = Duration.ofSeconds(20).toMillis();

    private final Bus bus;
    private final Duration checkEvery;
    private final AwaitedJobs awaited;
    private final Monitor monitor;
    private final Loop reading;
    private final Loop checking;
    private final Loop telling;
    private final Loop sending;
    private Lease lease = Lease.none();
    private boolean knowsExecutors;
    private long sendTimer = -1;

    AlertVerticle(Alerting.Parts parts, Alerting.Settings settings, AwaitedJobs awaited, Courier courier) {
        Database database = parts.database();
        Teller teller = new Teller(database, settings.pace().gather());
        this.awaited = awaited;
        bus = parts.bus();
        checkEvery = settings.pace().check();
        monitor = new Monitor(database, parts.jobs(), settings.pace().executorGrace());
        reading = new Loop(
                "Reading the alerts",
                () -> database.session(AlertStore::awaitedJobs).onSuccess(awaited::refresh));
        sending = leading("Sending alerts", () -> send(courier));
        telling = leading("Queueing alerts", () -> teller.tell().andThen(done -> sending.wake()));
        checking = leading("Checking for alerts", this::check);
    }

    /** Knows the awaited jobs before it returns, so that no success passes unseen. */
    @Override
    public Future<?> start() {
        bus.on(Addresses.LEASE, renewed -> lease = renewed);
        bus.on(Addresses.MEMBERSHIP, membership -> {
            knowsExecutors = true;
            monitor.hear(membership);
        });
        bus.on(Topic.ALERTS.address(), jobIds -> {
            awaited.add(jobIds);
            telling.wake();
        });
        vertx.setPeriodic(checkEvery.toMillis(), id -> checking.wake());
        vertx.setPeriodic(READ_AWAITED_MS, id -> reading.wake());
        return reading.pass();
    }

    @Override
    public Future<?> stop() {
        List.of(reading, checking, telling, sending).forEach(Loop::stop);
        return Future.succeededFuture();
    }

    private Loop leading(String name, Supplier<Future<?>> task) {
        return new Loop(
                name,
                () -> knowsExecutors && lease.isValid() && lease.tenure().leads()
                        ? task.get()
                        : Future.succeededFuture());
    }

    private Future<?> check() {
        return monitor.isCalm()
                .compose(calm ->
                        calm ? Future.succeededFuture() : monitor.check().andThen(done -> telling.wake()));
    }

    private Future<?> send(Courier courier) {
        return courier.dispatch(sending::wake).onSuccess(nextIn -> {
            vertx.cancelTimer(sendTimer);
            nextIn.ifPresent(wait -> sendTimer = vertx.setTimer(wait.toMillis(), id -> sending.wake()));
        });
    }
}
