package io.carillon.executor.impl.run;

import io.carillon.executor.impl.VerticleLoop;
import io.carillon.input.Durations;
import io.carillon.input.Phrase;
import io.carillon.protocol.RunResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/**
 * Notices the runs that last: it enforces their timeouts and passes on their news. One timer serves them all, and only
 * while there are runs, so a short run without a timeout costs a place in a queue.
 */
final class RunWatch {
    private static final long TICK_MS = 100;
    private static final long ANNOUNCE_AFTER_MS = 200;
    private static final int TICKS_PER_PROGRESS = 5;

    private record Start(ActiveRun run, long at) {}

    private final VerticleLoop loop;
    private final HeldRuns held;
    private final Consumer<List<ActiveRun>> news;
    private final Queue<Start> started = new ConcurrentLinkedQueue<>();
    private final Queue<ActiveRun> progressed = new ConcurrentLinkedQueue<>();
    private final List<ActiveRun> signalled = new ArrayList<>();
    private final Map<Long, Long> timeouts = new HashMap<>();
    private boolean ticking;
    private long tick;

    RunWatch(VerticleLoop loop, HeldRuns held, Consumer<List<ActiveRun>> news) {
        this.loop = loop;
        this.held = held;
        this.news = news;
    }

    void wake() {
        if (!ticking) {
            ticking = true;
            loop.after(TICK_MS, this::tick);
        }
    }

    /** Any thread may call this. */
    void started(ActiveRun run) {
        long now = loop.ticks();
        started.add(new Start(run, now));
        if (run.request.timeoutMs() > 0) {
            loop.execute(() -> armTimeout(run, now));
        }
    }

    /** Any thread may call this. */
    void progressed(ActiveRun run) {
        progressed.add(run);
    }

    void signal(ActiveRun run, RunHandle.Outcome end) {
        if (run.signal(end)) {
            signalled.add(run);
        }
    }

    void ended(ActiveRun run) {
        Long timer = run.request.timeoutMs() > 0 ? timeouts.remove(run.id()) : null;
        if (timer != null) {
            loop.cancel(timer);
        }
    }

    private void armTimeout(ActiveRun run, long startedAt) {
        if (run.isRunning()) {
            long timeout = run.request.timeoutMs();
            timeouts.put(run.id(), loop.after(timeout - (loop.ticks() - startedAt) + 1, () -> timeOut(run)));
        }
    }

    private void timeOut(ActiveRun run) {
        String timeout = Durations.format(Duration.ofMillis(run.request.timeoutMs()));
        signal(run, RunHandle.Outcome.of(RunResult.State.TIMED_OUT, Phrase.of("executor.timedOut", timeout)));
    }

    private void tick() {
        List<ActiveRun> changed = new ArrayList<>(signalled);
        signalled.clear();
        long due = loop.ticks() - ANNOUNCE_AFTER_MS;
        for (Start start = started.peek(); start != null && start.at() <= due; start = started.peek()) {
            changed.add(started.remove().run());
        }
        if (++tick % TICKS_PER_PROGRESS == 0) {
            for (ActiveRun run = progressed.poll(); run != null; run = progressed.poll()) {
                changed.add(run);
            }
        }
        changed.removeIf(run -> run.stock || !run.isRunning());
        if (!changed.isEmpty()) {
            news.accept(changed);
        }
        ticking = false;
        if (!held.isEmpty() || !started.isEmpty() || !progressed.isEmpty()) {
            wake();
        }
    }
}
