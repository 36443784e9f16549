package io.carillon.executor.impl.run;

import io.carillon.executor.impl.log.LogFiles;
import io.carillon.executor.impl.log.RunLog;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.RunUpdate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An accepted run. Its lock settles the race between a worker that starts it and the context that withdraws it. */
public final class ActiveRun extends RunHandle {
    private enum Phase {
        QUEUED,
        RUNNING,
        ENDED
    }

    final HandlerWork work;

    /** It came by XXL-JOB's {@code /run}, so its result goes by callback and it cannot be handed back. */
    final boolean stock;

    private final LogFiles logs;
    private final Consumer<ActiveRun> progressListener;
    private Phase phase = Phase.QUEUED;
    private long startedAt;
    private boolean progressUnsent;
    private @Nullable Thread thread;
    private @Nullable RunLog log;

    ActiveRun(
            RunRequest request, HandlerWork work, boolean stock, LogFiles logs, Consumer<ActiveRun> progressListener) {
        super(request);
        this.work = work;
        this.stock = stock;
        this.logs = logs;
        this.progressListener = progressListener;
    }

    /** False if the run was withdrawn. The thread, if any, is the one to interrupt. */
    synchronized boolean begin(long now, @Nullable Thread worker) {
        if (phase != Phase.QUEUED) {
            return false;
        }
        phase = Phase.RUNNING;
        startedAt = now;
        thread = worker;
        return true;
    }

    /** True if the handler has not started, and now never will. */
    synchronized boolean withdraw() {
        if (phase != Phase.QUEUED) {
            return false;
        }
        phase = Phase.ENDED;
        return true;
    }

    /** After this no signal reaches the run, and no interrupt its thread. */
    synchronized void end() {
        phase = Phase.ENDED;
        thread = null;
    }

    /** Tells a running handler to stop. False if it has ended or was told before. */
    boolean signal(Outcome end) {
        if (!isRunning() || isCancelled()) {
            return false;
        }
        cancel(end);
        synchronized (this) {
            if (thread != null) {
                thread.interrupt();
            }
        }
        return true;
    }

    public synchronized boolean isRunning() {
        return phase == Phase.RUNNING;
    }

    synchronized long startedAt() {
        return startedAt;
    }

    public synchronized RunUpdate update() {
        progressUnsent = false;
        Progress progress = latestProgress();
        return progress == null
                ? new RunUpdate(id(), isCancelled(), startedAt, null, null)
                : new RunUpdate(id(), isCancelled(), startedAt, progress.percent(), progress.note());
    }

    synchronized @Nullable RunLog logIfAny() {
        return log;
    }

    @Override
    public void logLine(String line) {
        logs.appendLine(openLog(), mask().apply(line));
    }

    @Override
    public void logOutput(String text) {
        logs.append(openLog(), text);
    }

    @Override
    public synchronized void progressed() {
        if (phase == Phase.RUNNING && !progressUnsent && !stock) {
            progressUnsent = true;
            progressListener.accept(this);
        }
    }

    private synchronized RunLog openLog() {
        if (log == null) {
            log = new RunLog(id(), request.scheduledAt());
        }
        return log;
    }
}
