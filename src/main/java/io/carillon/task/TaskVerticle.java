package io.carillon.task;

import io.carillon.core.Backend;
import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.Lease;
import io.carillon.platform.bus.SerialTask;
import io.carillon.platform.bus.Topic;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Starts the tasks of the jobs that this node owns, each at its instant. Pending tasks cost it no memory. */
public final class TaskVerticle extends VerticleBase {
    /** How often it looks without being told to. */
    static final Duration POLL = Duration.ofSeconds(1);

    private final Backend backend;
    private final SerialTask starting = new SerialTask("Starting tasks", this::look);
    private final Map<Long, StartRate> rates = new HashMap<>();
    private Lease lease = Lease.none();
    private long timer = -1;
    /** Also set during a pass, whose count of running tasks may be out of date by its end. */
    private boolean awaitsEnds;

    public TaskVerticle(Backend backend) {
        this.backend = backend;
    }

    @Override
    public Future<?> start() {
        backend.bus().on(EngineAddresses.LEASE, renewed -> lease = renewed);
        backend.bus().on(Topic.TASKS.address(), ids -> starting.wake());
        backend.bus().on(Topic.RUNS_ENDED.address(), ids -> {
            if (awaitsEnds) {
                starting.wake();
            }
        });
        vertx.setPeriodic(POLL.toMillis(), id -> starting.wake());
        return Future.succeededFuture();
    }

    @Override
    public Future<?> stop() {
        starting.stop();
        return Future.succeededFuture();
    }

    /** Under a hold, tasks stay pending, where they can still be moved and cancelled. */
    private Future<?> look() {
        awaitsEnds = false;
        if (!lease.isValid() || lease.held()) {
            return Future.succeededFuture();
        }
        return backend.live().session(DueTaskStore::heads).compose(all -> {
            List<DueTaskStore.Head> heads = all.stream()
                    .filter(head -> lease.tenure().covers(head.jobId()))
                    .toList();
            Instant now = backend.now();
            long untilNext = heads.stream()
                    .filter(head -> head.at().isAfter(now) && head.at().isBefore(now.plus(POLL.multipliedBy(2))))
                    .mapToLong(head -> Duration.between(now, head.at()).toNanos())
                    .min()
                    .orElse(Long.MAX_VALUE);
            wakeAfter(untilNext);
            List<Long> due = heads.stream()
                    .filter(head -> !head.at().isAfter(now))
                    .map(DueTaskStore.Head::jobId)
                    .toList();
            long nanos = System.nanoTime();
            Set<Long> busy = Set.copyOf(due);
            rates.entrySet()
                    .removeIf(rate ->
                            !busy.contains(rate.getKey()) && rate.getValue().nanosToWait(nanos) == 0);
            return due.isEmpty() ? Future.succeededFuture() : pass(due, untilNext);
        });
    }

    private Future<?> pass(List<Long> jobIds, long untilNext) {
        TaskPass pass = new TaskPass(backend, rates);
        awaitsEnds = true;
        return backend.live().transactionOnce(tx -> pass.run(tx, jobIds)).onSuccess(done -> {
            awaitsEnds = pass.awaitsEnds();
            if (pass.nanosToWait() < untilNext) {
                wakeAfter(pass.nanosToWait());
            }
        });
    }

    private void wakeAfter(long nanos) {
        vertx.cancelTimer(timer);
        if (nanos == 0) {
            starting.wake();
        } else if (nanos != Long.MAX_VALUE) {
            timer = vertx.setTimer(1 + TimeUnit.NANOSECONDS.toMillis(nanos), id -> starting.wake());
        }
    }
}
