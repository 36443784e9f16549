package io.carillon.executor.impl.run;

import io.carillon.executor.impl.Settings;
import io.carillon.executor.impl.VerticleLoop;
import io.carillon.executor.impl.log.LogFiles;
import io.carillon.executor.impl.report.Outboxes;
import io.carillon.input.Phrase;
import io.carillon.protocol.RunBatchReply;
import io.carillon.protocol.RunRef;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.RunResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The life of runs on this executor, from acceptance to the outbox. */
public final class RunLifecycle {
    /** With this many results undelivered, more runs would only add to them. */
    private static final int MAX_UNDELIVERED = 200_000;

    /** Parameters and scripts may take one character for this many bytes of the heap, which is the host's. */
    private static final int HEAP_SHARE = 8;

    private final SeenRuns seen;
    private final HeldRuns held;
    private final Outboxes outboxes;
    private final LogFiles logs;
    private final RunWatch watch;
    private final Runner runner;
    private final Map<Long, Runnable> endListeners = new HashMap<>();
    private volatile boolean draining;

    public RunLifecycle(
            VerticleLoop loop, Settings settings, SeenRuns seen, Workers workers, LogFiles logs, Outboxes outboxes) {
        this.seen = seen;
        this.outboxes = outboxes;
        this.logs = logs;
        held = new HeldRuns(settings, Runtime.getRuntime().maxMemory() / HEAP_SHARE);
        watch = new RunWatch(loop, held, outboxes.reports()::addNews);
        runner = new Runner(loop, workers, watch, logs, settings.maxAsyncRuns, this::ended);
    }

    /** Why no such run can be accepted now, or null. */
    public RunBatchReply.@Nullable Why refusal(HandlerWork work) {
        if (draining) {
            return RunBatchReply.Why.DRAINING;
        }
        boolean room = held.hasRoomFor(work) && seen.open() - held.size() < MAX_UNDELIVERED && outboxes.haveRoom();
        return room ? null : RunBatchReply.Why.FULL;
    }

    /** Takes responsibility for the run, which starts after {@link #release}. */
    public ActiveRun accept(RunRequest request, HandlerWork work, boolean stock) {
        ActiveRun run = new ActiveRun(request, work, stock, logs, watch::progressed);
        seen.accept(request);
        held.add(run);
        return run;
    }

    public void release(ActiveRun run) {
        runner.enqueue(run);
    }

    public void whenEnded(ActiveRun run, Runnable listener) {
        endListeners.put(run.id(), listener);
    }

    public void kill(long id, String reason) {
        ActiveRun run = held.get(id);
        if (run != null) {
            runner.stop(run, new RunHandle.Outcome(RunResult.State.KILLED, reason));
        }
    }

    /** Refuses new runs from now on, and hands back those that have not started. */
    public void drain() {
        draining = true;
        handBack();
    }

    /** Hands back the runs that have not started. */
    public void handBack() {
        List<RunRef> returned = new ArrayList<>();
        for (ActiveRun run : held.all()) {
            if (!run.stock && run.withdraw()) {
                held.remove(run);
                seen.handBack(run.request.ref());
                returned.add(run.request.ref());
            }
        }
        outboxes.reports().addReturned(returned);
    }

    /** Nobody chose to kill these runs, so they end as failures, which are retried and raise alerts. */
    public void failAll(Phrase reason) {
        held.all().forEach(run -> runner.stop(run, RunHandle.Outcome.of(RunResult.State.FAILED, reason)));
    }

    /** Stops runs that the scheduler gave up and has put other attempts in the place of. */
    public void cancelReplaced(List<Long> ids) {
        RunHandle.Outcome end = RunHandle.Outcome.of(RunResult.State.KILLED, Phrase.of("executor.replaced"));
        ids.stream().map(held::get).filter(Objects::nonNull).forEach(run -> runner.stop(run, end));
    }

    public List<Long> heldIds(int most) {
        return held.all().stream()
                .filter(run -> !run.stock)
                .limit(most)
                .map(ActiveRun::id)
                .toList();
    }

    public boolean isDraining() {
        return draining;
    }

    public boolean holds(long id) {
        return held.get(id) != null;
    }

    public boolean holdsJob(long jobId) {
        return held.holdsJob(jobId);
    }

    /** Any thread may call this. */
    public int count() {
        return held.size();
    }

    private void ended(List<Runner.Ended> batch) {
        for (Runner.Ended end : batch) {
            held.remove(end.run());
            seen.ended(end.result());
            (end.run().stock ? outboxes.callbacks() : outboxes.reports()).add(end.result());
            Runnable listener = endListeners.remove(end.run().id());
            if (listener != null) {
                listener.run();
            }
        }
        outboxes.flush();
    }
}
