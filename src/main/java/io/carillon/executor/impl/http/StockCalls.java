package io.carillon.executor.impl.http;

import io.carillon.executor.impl.run.ActiveRun;
import io.carillon.executor.impl.run.HandlerWork;
import io.carillon.executor.impl.run.Handlers;
import io.carillon.executor.impl.run.RunLifecycle;
import io.carillon.executor.impl.run.SeenRuns;
import io.carillon.input.Words;
import io.carillon.protocol.JobRef;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunBatchReply;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.StockRun;
import io.vertx.core.json.JsonObject;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Answers an XXL-JOB admin's calls about runs. That admin leaves overlap to the executor, so each job has a line of
 * runs here, of which the first is released. Quoted replies are protocol values that tools match on.
 */
public final class StockCalls {
    private final SeenRuns seen;
    private final RunLifecycle runs;
    private final Handlers handlers;
    private final Map<Long, Deque<ActiveRun>> lines = new HashMap<>();
    private boolean used;

    public StockCalls(SeenRuns seen, RunLifecycle runs, Handlers handlers) {
        this.seen = seen;
        this.runs = runs;
        this.handlers = handlers;
    }

    /** Whether an XXL-JOB admin has sent a run. */
    public boolean used() {
        return used;
    }

    public Reply run(StockRun call) {
        used = true;
        RunRequest request = call.run();
        HandlerWork work = handlers.find(request);
        if (work instanceof HandlerWork.Missing missing) {
            String prefix = request.script() == null ? "job handler [" + request.handler() + "] not found. " : "";
            return Reply.failed(prefix + missing.reason());
        }
        if (seen.knows(request.id())) {
            return Reply.failed("repeate trigger job, logId:" + request.id());
        }
        RunBatchReply.Why why = runs.refusal(work);
        if (why != null) {
            return Reply.failed("The executor is " + Words.of(why));
        }
        Deque<ActiveRun> line = lines.get(request.jobId());
        if (line != null && !sameCode(line.getFirst().request, request)) {
            killLine(request.jobId(), "The job's handler or script changed");
        } else if (line != null && call.block() == StockRun.Block.DISCARD_LATER) {
            return Reply.failed("block strategy effect\uff1aDiscard Later");
        } else if (call.block() == StockRun.Block.COVER_EARLY) {
            killLine(request.jobId(), "Replaced by a later run");
        }
        join(runs.accept(request, work, true));
        return Reply.ok();
    }

    public Reply kill(JobRef job) {
        return killLine(job.jobId(), "Killed by the scheduler")
                ? Reply.ok()
                : new Reply(Reply.OK, "job thread already killed.", new JsonObject());
    }

    public Reply idleBeat(JobRef job) {
        if (runs.isDraining()) {
            return Reply.failed("The executor is draining");
        }
        return runs.holdsJob(job.jobId()) ? Reply.failed("job thread is running or has trigger queue.") : Reply.ok();
    }

    private void join(ActiveRun run) {
        Deque<ActiveRun> line = lines.computeIfAbsent(run.jobId(), id -> new ArrayDeque<>());
        line.add(run);
        if (line.size() == 1) {
            releaseFirst(line);
        }
    }

    private void releaseFirst(Deque<ActiveRun> line) {
        runs.whenEnded(line.getFirst(), () -> advance(line));
        runs.release(line.getFirst());
    }

    private void advance(Deque<ActiveRun> line) {
        ActiveRun ended = line.poll();
        // A run that was stopped while it waited has ended before its turn.
        while (!line.isEmpty() && !runs.holds(line.getFirst().id())) {
            line.remove();
        }
        if (!line.isEmpty()) {
            releaseFirst(line);
        } else if (ended != null) {
            lines.remove(ended.jobId());
        }
    }

    private boolean killLine(long jobId, String reason) {
        Deque<ActiveRun> line = lines.remove(jobId);
        if (line == null) {
            return false;
        }
        for (ActiveRun run = line.poll(); run != null; run = line.poll()) {
            String where =
                    run.isRunning() ? " [job running, killed]" : " [job not executed, in the job queue, killed.]";
            runs.kill(run.id(), reason + where);
        }
        return true;
    }

    private static boolean sameCode(RunRequest a, RunRequest b) {
        return Objects.equals(a.handler(), b.handler()) && Objects.equals(a.script(), b.script());
    }
}
