package io.carillon.engine.dispatch;

import io.carillon.core.group.Executor;
import io.carillon.engine.port.Time;
import io.carillon.input.Phrase;
import io.carillon.protocol.PriorityLine;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One executor instance as dispatch sees it: the runs on their way to it, and whether it takes any. */
final class ExecutorQueue {
    private static final int WINDOW = 4 * Wire.MAX_BATCH_RUNS;

    /** Also the most runs that a node's crash can leave marked as sent to a stock executor that never got them. */
    private static final int STOCK_WINDOW = 256;

    private static final int SMALLEST_WINDOW = 16;
    private static final int REQUESTS = 4;
    private static final int WORTH_ANOTHER_REQUEST = 200;

    final GroupExecutors group;
    final Stage offered = new Stage.Bound(Phase.OFFERED, this);
    final Stage routing = new Stage.Bound(Phase.ROUTING, this);
    final Stage sending = new Stage.Bound(Phase.SENDING, this);

    /** A burst of probing jobs takes turns, or its own queueing would make the executor look dead. */
    final CallLimiter idleChecks = new CallLimiter(16);

    Executor executor;

    /** Why it gets nothing until it answers a beat; null if it is well. */
    @Nullable
    Phrase trouble;

    /** Routable and not in trouble. */
    boolean takesRuns;

    boolean full;
    boolean recalling;
    boolean asking;

    /** The most bytes of runs in one request; lowered when something on the way refuses that many. */
    int batchBytes = Wire.BATCH_BYTES;

    int requests;

    /** The beat that is under way, which all who ask meanwhile share. */
    @Nullable
    Future<Boolean> beat;

    private final Agenda agenda;
    private final PriorityLine<TrackedRun> line;
    private final Set<TrackedRun> committed = new LinkedHashSet<>();

    /**
     * A stock executor queues a job's runs behind each other, and can only kill them all or say whether any is there. So
     * it gets one run of a job at a time, and the others wait here.
     */
    private final Map<Long, TrackedRun> jobsOut = new HashMap<>();

    private final Map<Long, Deque<TrackedRun>> deferred = new HashMap<>();

    /** Runs that are being routed or sent to it. */
    private int leaving;

    private int window = WINDOW;

    ExecutorQueue(GroupExecutors group, Executor executor, Agenda agenda, Time time) {
        line = new PriorityLine<>(time::ticks);
        this.group = group;
        this.executor = executor;
        this.agenda = agenda;
    }

    boolean canRun(TrackedRun tracked) {
        return Choices.Needs.of(tracked.job().spec(), tracked.run).areMetBy(executor);
    }

    int leaving() {
        return leaving;
    }

    /** Whether the mark that a run was sent to this stock executor is being committed. */
    boolean isMarking() {
        return leaving > 0 && jobsOut.values().stream().anyMatch(tracked -> tracked.stage() == routing);
    }

    /** For a run that has just moved to {@link #offered}. */
    void offer(TrackedRun tracked, boolean first) {
        if (first) {
            line.putBack(tracked, tracked.priority());
        } else {
            line.add(tracked, tracked.priority());
        }
        if (full || !hasRoom() || isGathering()) {
            agenda.waits(tracked);
        }
        agenda.pump(this);
    }

    /** A few runs are not worth a request or a commit of their own: they wait for those under way, and go together. */
    boolean isGathering() {
        return executor.stock() ? leaving > STOCK_WINDOW / 2 : requests > 0 && line.size() < WORTH_ANOTHER_REQUEST;
    }

    /** The next run to send, which the caller moves on; null if there is none, or no room. */
    @Nullable
    TrackedRun next() {
        while (hasRoom() && !line.isEmpty()) {
            TrackedRun tracked = Objects.requireNonNull(line.poll());
            long jobId = tracked.run.jobId();
            if (tracked.stage() != offered) {
                promote(jobId);
            } else if (!canRun(tracked) || !tracked.hasPermits()) {
                // Its job was edited, or the executor announced otherwise, while it stood in line.
                agenda.place(tracked);
                promote(jobId);
            } else if (executor.stock() && jobsOut.containsKey(jobId)) {
                deferred.computeIfAbsent(jobId, id -> new ArrayDeque<>()).add(tracked);
                agenda.waits(tracked);
            } else {

                return tracked;
            }
        }
        return null;
    }

    /** Follows a run into a stage in which it takes up room here. */
    void entered(TrackedRun tracked) {
        leaving += tracked.phase().isLeaving() ? 1 : 0;
        if (executor.stock()) {
            jobsOut.put(tracked.run.jobId(), tracked);
        }
    }

    /** The route of a run that {@link #next} gave has been committed. */
    void committed(TrackedRun tracked) {

        committed.add(tracked);
        agenda.pump(this);
    }

    List<TrackedRun> takeCommitted() {
        List<TrackedRun> taken = new ArrayList<>(committed);
        taken.removeIf(tracked -> tracked.stage() != routing || !tracked.isRoutedTo(executor));
        committed.clear();
        return taken;
    }

    /** Follows a run out of a stage in which it took up room here. */
    void left(TrackedRun tracked, Phase before) {
        leaving -= before.isLeaving() ? 1 : 0;
        if (tracked.stage().occupied() != this) {
            freeSlot(tracked);
        }
        if (!line.isEmpty()) {
            agenda.pump(this);
        }
    }

    /** Lets a stock executor have the job's next run. */
    void freeSlot(TrackedRun tracked) {
        if (executor.stock() && jobsOut.remove(tracked.run.jobId(), tracked)) {
            promote(tracked.run.jobId());
        }
    }

    /** An executor that had no room for some of a batch is offered little until it takes whole batches again. */
    void adjustWindow(int taken, boolean refusedSome) {
        window = refusedSome ? Math.max(SMALLEST_WINDOW, taken) : Math.min(WINDOW, 2 * window);
    }

    /** Has the waiting runs placed again. */
    void evacuate() {
        List<TrackedRun> waiting = takeCommitted();
        Stream.concat(deferred.values().stream().flatMap(Deque::stream), line.drain().stream())
                .filter(tracked -> tracked.stage() == offered)
                .distinct()
                .forEach(waiting::add);
        deferred.clear();

        waiting.forEach(agenda::place);
    }

    private boolean hasRoom() {
        return executor.stock() ? leaving < STOCK_WINDOW : leaving < window && requests < REQUESTS;
    }

    private void promote(long jobId) {
        Deque<TrackedRun> behind = deferred.get(jobId);
        if (behind != null && !jobsOut.containsKey(jobId)) {
            TrackedRun next = behind.remove();
            line.putBack(next, next.priority());
            if (behind.isEmpty()) {
                deferred.remove(jobId);
            }
        }
    }
}
