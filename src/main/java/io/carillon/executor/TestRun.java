package io.carillon.executor;

import io.carillon.core.run.Outcome;
import io.carillon.core.run.Progress;
import io.carillon.executor.impl.run.HandlerWork;
import io.carillon.executor.impl.run.RunHandle;
import io.carillon.protocol.Messages;
import io.carillon.protocol.PriorityLine;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.RunResult;
import io.vertx.core.Future;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** A made-up run, to test a handler with no scheduler or executor. Set what the handler reads, then call it. */
public final class TestRun {
    /**
     * How the run ended, as the scheduler would be told.
     *
     * @param log the logged lines, without times
     * @param progress the last value reported, or null
     */
    public record Result(
            boolean succeeded,
            @Nullable String message,
            List<String> log,
            @Nullable Integer progress) {}

    private final Map<String, String> inputs = new LinkedHashMap<>();
    private final List<Recorder> started = new ArrayList<>();
    private long id = 1;
    private long jobId = 1;
    private String jobName = "test";
    private String param = "";
    private Instant scheduledAt = Instant.parse("2030-01-01T00:00:00Z");
    private int attempt = 1;
    private int shardIndex;
    private int shardTotal = 1;
    private @Nullable String flowParam;
    private @Nullable LocalDate businessDate;
    private boolean cancelled;

    /** The first attempt at the only shard of run 1, with no parameter, scheduled at the start of 2030. */
    public TestRun() {}

    /** Sets the id of the run and of its fire. */
    public TestRun id(long id) {
        this.id = id;
        return this;
    }

    /** Sets the job's id and name. */
    public TestRun job(long id, String name) {
        jobId = id;
        jobName = name;
        return this;
    }

    /** Sets the job's parameter. */
    public TestRun jobParam(String param) {
        this.param = param;
        return this;
    }

    /** Sets the scheduled instant. */
    public TestRun scheduledAt(Instant instant) {
        scheduledAt = instant;
        return this;
    }

    /** Sets the attempt, counted from 1. */
    public TestRun attempt(int attempt) {
        this.attempt = attempt;
        return this;
    }

    /** Sets the shard, counted from 0, and the number of shards. */
    public TestRun shard(int index, int total) {
        shardIndex = index;
        shardTotal = total;
        return this;
    }

    /** Makes the run a step of a flow. */
    public TestRun flow(@Nullable String param, @Nullable LocalDate businessDate) {
        flowParam = param;
        this.businessDate = businessDate;
        return this;
    }

    /** Adds the result message of a parent job or an earlier step. */
    public TestRun input(String name, String message) {
        inputs.put(name, message);
        return this;
    }

    /** Gives the cancellation signal, before a call or during one. No thread is interrupted. */
    public synchronized TestRun cancel() {
        cancelled = true;
        started.forEach(Recorder::kill);
        return this;
    }

    /** Calls a blocking handler on this thread. What it throws becomes a failed result. */
    public Result callBlocking(BlockingHandler handler) {
        Recorder run = begin();
        return run.end(null, new HandlerWork.Blocking(handler).perform(run));
    }

    /** Calls an asynchronous handler on this thread. The future succeeds even if the run fails. */
    public Future<Result> call(AsyncHandler handler) {
        Recorder run = begin();
        return new HandlerWork.Async(handler)
                .start(run)
                .transform(end -> Future.succeededFuture(run.end(end.result(), end.cause())));
    }

    /** As {@link #call}, for a handler that returns a stage. */
    public CompletionStage<Result> callStage(StageHandler handler) {
        return call(HandlerWork.Async.of(handler).handler()).toCompletionStage();
    }

    private synchronized Recorder begin() {
        Recorder run = new Recorder(new RunRequest(
                id,
                0,
                id,
                jobId,
                jobName,
                jobName,
                null,
                param,
                scheduledAt.toEpochMilli(),
                attempt,
                shardIndex,
                shardTotal,
                0,
                flowParam,
                businessDate,
                Collections.unmodifiableMap(new LinkedHashMap<>(inputs)),
                RunRequest.BY_SCHEDULE,
                List.of(),
                null,
                PriorityLine.USUAL));
        started.add(run);
        if (cancelled) {
            run.kill();
        }
        return run;
    }

    private static final class Recorder extends RunHandle {
        private final Queue<String> lines = new ConcurrentLinkedQueue<>();

        Recorder(RunRequest request) {
            super(request);
        }

        void kill() {
            cancel(new Outcome(RunResult.State.KILLED, "Killed"));
        }

        Result end(@Nullable Object value, @Nullable Throwable failure) {
            Outcome outcome = outcome(value, failure);
            String message = outcome.message();
            Progress progress = latestProgress();
            return new Result(
                    outcome.state() == RunResult.State.SUCCEEDED,
                    message == null ? null : Messages.cut(message),
                    List.copyOf(lines),
                    progress == null ? null : progress.percent());
        }

        @Override
        public void logLine(String line) {
            lines.add(line);
        }

        @Override
        public void logOutput(String text) {
            lines.add(text);
        }

        @Override
        public void progressed() {
            // The result reads the latest value.
        }
    }
}
