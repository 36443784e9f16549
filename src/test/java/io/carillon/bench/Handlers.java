package io.carillon.bench;

import io.carillon.executor.ExecutorVerticle;
import io.carillon.executor.RunContext;
import io.carillon.executor.RunFailure;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The benchmark's handlers. A run's parameter starts with its job's number, which with its shard makes its slot. */
final class Handlers {
    /** One first attempt in this many fails under the {@code flaky} handler. */
    static final int FAIL_ONE_IN = 10;

    private final Queue<Promise<Void>> held = new ConcurrentLinkedQueue<>();
    private volatile Tally tally = new Tally(new Window(0, 1, 1));

    ExecutorVerticle addTo(ExecutorVerticle executor) {
        return executor.handler("count", this::count)
                .handler("log", this::log)
                .handler("flaky", this::flaky)
                .handler("triggered", this::triggered)
                .handler("hold", run -> hold())
                .handler("nothing", run -> Future.succeededFuture());
    }

    Tally tally() {
        return tally;
    }

    void watch(Window window) {
        tally = new Tally(window);
    }

    int holding() {
        return held.size();
    }

    void release() {
        for (Promise<Void> run = held.poll(); run != null; run = held.poll()) {
            run.complete();
        }
    }

    static int leadingNumber(String param) {
        int space = param.indexOf(' ');
        return Integer.parseInt(param, 0, space < 0 ? param.length() : space, 10);
    }

    static long trailingNumber(String param) {
        return Long.parseLong(param, param.indexOf(' ') + 1, param.length(), 10);
    }

    private Future<?> count(RunContext run) {
        long start = Time.micros();
        int slot = leadingNumber(run.jobParam()) * run.shardTotal() + run.shardIndex();
        tally.scheduled(slot, run.scheduledAt().toEpochMilli(), start);
        return Future.succeededFuture();
    }

    private Future<?> log(RunContext run) {
        Future<?> counted = count(run);
        run.log("Settling the accounts of {} as of {}", run.jobName(), run.scheduledAt());
        run.log("Read {} entries for shard {} of {}", run.id() % 1000, run.shardIndex(), run.shardTotal());
        run.log("Done, with nothing left over");
        return counted;
    }

    private Future<?> flaky(RunContext run) {
        if (run.attempt() > 1) {
            return Future.succeededFuture();
        }
        Future<?> counted = count(run);
        boolean fails = (leadingNumber(run.jobParam()) + run.scheduledAt().getEpochSecond()) % FAIL_ONE_IN == 0;
        return fails ? Future.failedFuture(new RunFailure("The ledger is locked")) : counted;
    }

    private Future<?> triggered(RunContext run) {
        tally.triggered(leadingNumber(run.jobParam()), trailingNumber(run.jobParam()), Time.micros());
        return Future.succeededFuture();
    }

    private Future<?> hold() {
        Promise<Void> end = Promise.promise();
        held.add(end);
        return end.future();
    }
}
