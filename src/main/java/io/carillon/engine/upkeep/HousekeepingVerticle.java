package io.carillon.engine.upkeep;

import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.run.TotalsStore;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.bus.SerialTask;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes history partitions ahead of time, applies retention, keeps the totals up, and vacuums the live tables in step with their churn. */
public final class HousekeepingVerticle extends VerticleBase {
    private static final long EVERY_MS = Duration.ofMinutes(10).toMillis();
    private static final long FIRST_RETENTION_MS = Duration.ofSeconds(10).toMillis();
    private static final long SHRINK_EVERY_MS = Duration.ofMinutes(1).toMillis();
    private static final long BYTES_PER_RUN = 600;
    private static final int RUNS_PER_VACUUM = 250_000;
    private static final long LONGEST_REST_MS = 5000;
    private static final Logger LOG = LoggerFactory.getLogger(HousekeepingVerticle.class);

    private final Bus bus;
    private final Database database;
    private final Duration retention;
    private final SerialTask partitioning;
    private final SerialTask vacuuming;
    private final SerialTask retiring = new SerialTask("Applying retention", this::retire);
    private final SerialTask shrinking = new SerialTask("Shrinking the live tables", this::shrink);
    private final SerialTask counting = new SerialTask("Adding runs to the hourly totals", this::catchUp);
    private HeldSlices slices = HeldSlices.NONE;
    private int endedSinceVacuum;
    private long endedSinceShrink;

    public HousekeepingVerticle(Bus bus, Database database, Duration retention) {
        this.bus = bus;
        this.database = database;
        this.retention = retention;
        partitioning = new SerialTask("Making history partitions", () -> database.session(UpkeepStore::makePartitions));
        vacuuming = new SerialTask("Vacuuming the live tables", () -> database.session(SpaceStore::vacuum));
    }

    /** The start does not wait for the partitions: a write that misses one fails whole, and is made again. */
    @Override
    public Future<?> start() {
        bus.on(EngineAddresses.LEASE, lease -> slices = lease.tenure());
        bus.on(Topic.PARTITIONS.address(), ids -> partitioning.wake());
        bus.on(Topic.RUNS_ENDED.address(), this::count);
        bus.on(Topic.UNCOUNTED.address(), ids -> counting.wake());
        // A node that has gone may have left runs uncounted.
        bus.on(Topic.CLUSTER.address(), ids -> counting.wake());
        vertx.setPeriodic(1, EVERY_MS, id -> partitioning.wake());
        vertx.setPeriodic(FIRST_RETENTION_MS, EVERY_MS, id -> retiring.wake());
        vertx.setPeriodic(SHRINK_EVERY_MS, id -> shrinking.wake());
        return Future.succeededFuture();
    }

    @Override
    public Future<?> stop() {
        List.of(partitioning, vacuuming, retiring, shrinking, counting).forEach(SerialTask::stop);
        return Future.succeededFuture();
    }

    private void count(List<Long> ended) {
        endedSinceVacuum += ended.size();
        endedSinceShrink += ended.size();
        if (endedSinceVacuum >= RUNS_PER_VACUUM && slices.leads()) {
            endedSinceVacuum = 0;
            vacuuming.wake();
        }
    }

    /** Rests a millisecond for each run, so the busier the node, the more of a job's runs are counted together. */
    private Future<?> catchUp() {
        return database.transaction(TotalsStore::catchUp).transform(counted -> {
            long rest = counted.failed() ? LONGEST_REST_MS : Math.min(LONGEST_REST_MS, counted.result());
            if (rest == 0) {
                return Future.succeededFuture();
            }
            counting.wake();
            return vertx.timer(rest)
                    .transform(rested ->
                            counted.failed() ? Future.failedFuture(counted.cause()) : Future.succeededFuture());
        });
    }

    private Future<?> retire() {
        if (!slices.leads()) {
            return Future.succeededFuture();
        }
        return database.session(tx ->
                        tx.clockIsBelieved().compose(believed -> believed ? removeOld(tx) : Future.succeededFuture(0L)))
                .onSuccess(removed -> {
                    if (removed > 0) {
                        retiring.wake();
                    }
                });
    }

    private Future<Long> removeOld(Tx tx) {
        return UpkeepStore.dropOldestDay(tx, retention).compose(dropped -> {
            dropped.ifPresent(name -> LOG.info("Dropped the history partition {}", name));
            return dropped.isPresent() ? Future.succeededFuture(1L) : UpkeepStore.purge(tx, retention);
        });
    }

    /** Room that the last minute's own runs explain is about to be needed again, and is left. */
    private Future<?> shrink() {
        long churn = Math.min(endedSinceShrink, RUNS_PER_VACUUM) * BYTES_PER_RUN;
        endedSinceShrink = 0;
        return slices.leads()
                ? database.session(tx -> SpaceStore.shrink(tx, churn))
                        .onSuccess(
                                tables -> tables.forEach(table -> LOG.info("Gave back the unused space of {}", table)))
                : Future.succeededFuture();
    }
}
