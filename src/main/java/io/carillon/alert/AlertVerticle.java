package io.carillon.alert;

import io.carillon.core.Backend;
import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.Lease;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.bus.SerialTask;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Database;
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
    private final SerialTask reading;
    private final SerialTask checking;
    private final SerialTask announcing;
    private final SerialTask sending;
    private Lease lease = Lease.none();
    private boolean knowsExecutors;
    private long sendTimer = -1;

    AlertVerticle(Backend backend, Alerting.Settings settings, AwaitedJobs awaited, AlertSender sender) {
        Database database = backend.database();
        AlertAnnouncer announcer = new AlertAnnouncer(database, settings.pace().gather());
        this.awaited = awaited;
        bus = backend.bus();
        checkEvery = settings.pace().check();
        monitor = new Monitor(database, backend.jobs(), settings.pace().executorGrace());
        reading = new SerialTask(
                "Reading the alerts",
                () -> database.session(AlertStore::awaitedJobs).onSuccess(awaited::refresh));
        sending = leading("Sending alerts", () -> send(sender));
        announcing = leading("Queueing alerts", () -> announcer.announce().andThen(done -> sending.wake()));
        checking = leading("Checking for alerts", this::check);
    }

    /** Knows the awaited jobs before it returns, so that no success passes unseen. */
    @Override
    public Future<?> start() {
        bus.on(EngineAddresses.LEASE, renewed -> lease = renewed);
        bus.on(EngineAddresses.MEMBERSHIP, membership -> {
            knowsExecutors = true;
            monitor.hear(membership);
        });
        bus.on(Topic.ALERTS.address(), jobIds -> {
            awaited.add(jobIds);
            announcing.wake();
        });
        vertx.setPeriodic(checkEvery.toMillis(), id -> checking.wake());
        vertx.setPeriodic(READ_AWAITED_MS, id -> reading.wake());
        return reading.pass();
    }

    @Override
    public Future<?> stop() {
        List.of(reading, checking, announcing, sending).forEach(SerialTask::stop);
        return Future.succeededFuture();
    }

    private SerialTask leading(String name, Supplier<Future<?>> task) {
        return new SerialTask(
                name,
                () -> knowsExecutors && lease.isValid() && lease.tenure().leads()
                        ? task.get()
                        : Future.succeededFuture());
    }

    private Future<?> check() {
        return monitor.isCalm()
                .compose(calm ->
                        calm ? Future.succeededFuture() : monitor.check().andThen(done -> announcing.wake()));
    }

    private Future<?> send(AlertSender sender) {
        return sender.dispatch(sending::wake).onSuccess(nextIn -> {
            vertx.cancelTimer(sendTimer);
            nextIn.ifPresent(wait -> sendTimer = vertx.setTimer(wait.toMillis(), id -> sending.wake()));
        });
    }
}
