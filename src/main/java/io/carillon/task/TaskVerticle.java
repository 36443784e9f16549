package io.carillon.task;

import io.carillon.core.Backend;
import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.Lease;
import io.carillon.core.fire.Handover;
import io.carillon.platform.bus.SerialTask;
import io.carillon.platform.bus.Topic;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Starts the tasks of the jobs that this node owns, each at its instant. Pending tasks cost it no memory. */
public final class TaskVerticle extends VerticleBase {
    /** How often it looks without being told to. */
    static final Duration POLL = Duration.ofSeconds(1);

    /** Under a steady stream, a rest after a small pass lets the next one share its fixed cost among more tasks. */
    private static final long REST_MS = 4;

    private static final int LARGE_PASS = 400;

    private final Backend backend;
    private final Handover handover;
    private final SerialTask starting = new SerialTask("Starting tasks", this::look);
    private final Map<Long, StartRate> rates = new HashMap<>();
    /** The earliest pending instant of each job that has one soon. */
    private final Map<Long, Instant> heads = new HashMap<>();

    private List<DueTaskStore.Head> passed = List.of();
    private boolean outdated = true;
    private Lease lease = Lease.none();
    private long timer = -1;
    /** Also set during a pass, whose count of running tasks may be out of date by its end. */
    private boolean awaitsEnds;

    public TaskVerticle(Backend backend, Handover handover) {
        this.handover = handover;
        this.backend = backend;
    }

    @Override
    public Future<?> start() {
        backend.bus().on(EngineAddresses.LEASE, renewed -> lease = renewed);
        backend.bus().on(Topic.TASKS.address(), ids -> lookAfresh());
        backend.bus().on(Topic.RUNS_ENDED.address(), ids -> {
            if (awaitsEnds) {
                starting.wake();
            }
        });
        vertx.setPeriodic(POLL.toMillis(), id -> lookAfresh());
        return Future.succeededFuture();
    }

    @Override
    public Future<?> stop() {
        starting.stop();
        return Future.succeededFuture();
    }

    private void lookAfresh() {
        outdated = true;
        starting.wake();
    }

    /** Under a hold, tasks stay pending, where they can still be moved and cancelled. */
    private Future<?> look() {
        awaitsEnds = false;
        if (!lease.isValid() || lease.held()) {
            return Future.succeededFuture();
        }
        return readHeads().compose(read -> {
            Instant now = backend.now();
            heads.keySet().removeIf(jobId -> !lease.tenure().covers(jobId));
            heads.values().removeIf(at -> at.isAfter(now.plus(POLL.multipliedBy(2))));
            long untilNext = heads.values().stream()
                    .filter(at -> at.isAfter(now))
                    .mapToLong(at -> Duration.between(now, at).toNanos())
                    .min()
                    .orElse(Long.MAX_VALUE);
            wakeAfter(untilNext);
            Map<Long, Instant> due = new HashMap<>(heads);
            due.values().removeIf(at -> at.isAfter(now));
            long nanos = System.nanoTime();
            rates.entrySet()
                    .removeIf(rate ->
                            !due.containsKey(rate.getKey()) && rate.getValue().nanosToWait(nanos) == 0);
            return due.isEmpty() ? Future.succeededFuture() : pass(due, untilNext);
        });
    }

    /** Only a write can bring a head forward, and it tells. So between polls, just those that a pass had are read again. */
    private Future<?> readHeads() {
        boolean all = outdated;
        outdated = false;
        List<DueTaskStore.Head> doubted = passed;
        if (!all && doubted.isEmpty()) {
            return Future.succeededFuture();
        }
        return backend.live()
                .session(tx -> all ? DueTaskStore.heads(tx) : DueTaskStore.headsFrom(tx, doubted))
                .onSuccess(read -> {
                    passed = List.of();
                    doubted.forEach(head -> heads.remove(head.jobId()));
                    heads.keySet().removeIf(jobId -> all);
                    read.forEach(head -> heads.put(head.jobId(), head.at()));
                });
    }

    private Future<?> pass(Map<Long, Instant> due, long untilNext) {
        TaskPass pass = new TaskPass(backend, due, rates);
        passed = due.entrySet().stream()
                .map(head -> new DueTaskStore.Head(head.getKey(), head.getValue()))
                .toList();
        awaitsEnds = true;
        return handover.transaction(pass::run).compose(done -> {
            awaitsEnds = pass.awaitsEnds();
            if (pass.nanosToWait() < untilNext) {
                wakeAfter(pass.nanosToWait());
            }
            return pass.started() > 1 && pass.started() < LARGE_PASS ? vertx.timer(REST_MS) : Future.succeededFuture();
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
