package io.carillon.executor.impl.run;

import io.carillon.executor.impl.VerticleLoop;
import io.carillon.executor.impl.log.LogFiles;
import io.carillon.executor.impl.log.RunLog;
import io.carillon.protocol.Messages;
import io.carillon.protocol.PriorityLine;
import io.carillon.protocol.RunResult;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts handlers and gathers their ends. Ends come from any thread, and reach the context in batches. */
final class Runner {
    /** So that a long queue leaves the event loop time for its other work. */
    private static final int STARTS_PER_TURN = 1000;

    /** A run with its result. */
    record Ended(ActiveRun run, RunResult result) {}

    private final VerticleLoop loop;
    private final Workers workers;
    private final RunWatch watch;
    private final LogFiles logs;
    private final int maxAsyncRuns;
    private final Consumer<List<Ended>> listener;
    private final PriorityLine<ActiveRun> asyncQueue = new PriorityLine<>();
    private final Queue<Ended> ended = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean turnPending = new AtomicBoolean();
    private final AtomicInteger asyncRunning = new AtomicInteger();

    Runner(
            VerticleLoop loop,
            Workers workers,
            RunWatch watch,
            LogFiles logs,
            int maxAsyncRuns,
            Consumer<List<Ended>> listener) {
        this.loop = loop;
        this.workers = workers;
        this.watch = watch;
        this.logs = logs;
        this.maxAsyncRuns = maxAsyncRuns;
        this.listener = listener;
    }

    void enqueue(ActiveRun run) {
        watch.wake();
        if (run.work instanceof HandlerWork.Blocking blocking) {
            workers.submit(() -> perform(run, blocking), run.request.priority());
        } else if (run.work instanceof HandlerWork.Missing missing) {
            stop(run, RunHandle.Outcome.of(RunResult.State.FAILED, missing.reason()));
        } else {
            asyncQueue.add(run, run.request.priority());
            requestTurn();
        }
    }

    /** A queued run ends at once; a running one when its handler does. */
    void stop(ActiveRun run, RunHandle.Outcome end) {
        if (run.withdraw()) {
            publish(run, end, loop.clock().millis(), null);
        } else {
            watch.signal(run, end);
        }
    }

    private void perform(ActiveRun run, HandlerWork.Blocking work) {
        if (run.begin(loop.clock().millis(), Thread.currentThread())) {
            watch.started(run);
            Map<String, String> mdc = RunLogging.enter(run);
            Throwable failure = work.perform(run);
            RunLogging.leave(mdc);
            run.end();
            // An interrupt meant for this run must not reach the thread's next one.
            Thread.interrupted();
            conclude(run, null, failure);
        }
    }

    private void start(ActiveRun run) {
        if (run.work instanceof HandlerWork.Async work && run.begin(loop.clock().millis(), null)) {
            asyncRunning.incrementAndGet();
            watch.started(run);
            Map<String, String> mdc = RunLogging.enter(run);
            Future<?> started = work.start(run);
            RunLogging.leave(mdc);
            started.onComplete(end -> {
                run.end();
                asyncRunning.decrementAndGet();
                conclude(run, end.result(), end.cause());
            });
        }
    }

    private void conclude(ActiveRun run, @Nullable Object value, @Nullable Throwable failure) {
        long now = loop.clock().millis();
        RunLogging.ended(run);
        RunHandle.Outcome outcome = run.outcome(value, failure);
        RunLog log = run.logIfAny();
        if (log == null || run.stock) {
            publish(run, outcome, now, null);
        } else {
            logs.tail(log, tail -> publish(run, outcome, now, tail));
        }
    }

    private void publish(ActiveRun run, RunHandle.Outcome outcome, long now, @Nullable String log) {
        long startedAt = run.startedAt();
        long endedAt = Math.max(startedAt, now);
        String message = outcome.message() == null ? null : Messages.cut(outcome.message(), run.request.messageLimit());
        ended.add(new Ended(
                run, new RunResult(run.id(), outcome.state(), message, startedAt, endedAt, log, outcome.reason())));
        requestTurn();
    }

    private void requestTurn() {
        if (!turnPending.get() && turnPending.compareAndSet(false, true)) {
            loop.execute(this::turn);
        }
    }

    private void turn() {
        turnPending.set(false);
        for (int i = 0; i < STARTS_PER_TURN && canStart(); i++) {
            start(Objects.requireNonNull(asyncQueue.poll()));
        }
        List<Ended> batch = new ArrayList<>();
        for (Ended next = ended.poll(); next != null; next = ended.poll()) {
            watch.ended(next.run());
            batch.add(next);
        }
        if (!batch.isEmpty()) {
            listener.accept(batch);
        }
        if (canStart()) {
            requestTurn();
        }
    }

    private boolean canStart() {
        return !asyncQueue.isEmpty() && asyncRunning.get() < maxAsyncRuns;
    }
}
