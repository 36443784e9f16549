package io.carillon.engine.dispatch;

import io.carillon.core.group.Executor;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

    final GroupExecutors fleet;

    /** A burst of probing jobs takes turns, or its own queueing would make the executor look dead. */
    final CallLimiter idleChecks = new CallLimiter(16);

    Executor executor;

    /** Why it gets nothing until it answers a beat; null if it is well. */
    @Nullable
    String trouble;

    /** Routable and not in trouble. */
    boolean takesRuns;

    boolean full;
    boolean recalling;
    int requests;

    /** The beat that is under way, which all who ask meanwhile share. */
    @Nullable
    Future<Boolean> beat;

    private final Agenda agenda;
    private final Deque<Tracked> queue = new ArrayDeque<>();
    private final List<Tracked> committed = new ArrayList<>();

    /**
     * A stock executor queues a job's runs behind each other, and can only kill them all or say whether any is there. So
     * it gets one run of a job at a time, and the others wait here.
     */
    private final Map<Long, Tracked> jobsOut = new HashMap<>();

    private final Map<Long, Deque<Tracked>> deferred = new HashMap<>();
    private int sending;
    private int window = WINDOW;

    ExecutorQueue(GroupExecutors fleet, Executor executor, Agenda agenda) {
        this.fleet = fleet;
        this.executor = executor;
        this.agenda = agenda;
    }

    int sending() {
        return sending;
    }

    void offer(Tracked tracked, boolean first) {
        tracked.place = this;
        if (first) {
            queue.addFirst(tracked);
        } else {
            queue.addLast(tracked);
        }
        if (full || !hasRoom() || isGathering()) {
            agenda.waits(tracked);
        }
        agenda.pump(this);
    }

    /** A few runs are not worth a request or a commit of their own: they wait for those under way, and go together. */
    boolean isGathering() {
        return executor.stock() ? sending > STOCK_WINDOW / 2 : requests > 0 && queue.size() < WORTH_ANOTHER_REQUEST;
    }

    /** The next run to send, which the caller moves to {@link Phase#SENDING}; null if there is none, or no room. */
    @Nullable
    Tracked next() {
        while (hasRoom() && !queue.isEmpty()) {
            Tracked tracked = queue.remove();
            long jobId = tracked.run.jobId();
            if (tracked.place != this) {
                promote(jobId);
            } else if (executor.stock() && jobsOut.containsKey(jobId)) {
                deferred.computeIfAbsent(jobId, id -> new ArrayDeque<>()).add(tracked);
                agenda.waits(tracked);
            } else {
                occupy(tracked);
                return tracked;
            }
        }
        return null;
    }

    void occupy(Tracked tracked) {
        tracked.station = this;
        if (executor.stock()) {
            jobsOut.put(tracked.run.jobId(), tracked);
        }
    }

    /** The route of a run that {@link #next} gave has been committed. */
    void committed(Tracked tracked) {
        tracked.place = committed;
        committed.add(tracked);
        agenda.pump(this);
    }

    List<Tracked> takeCommitted() {
        List<Tracked> taken = new ArrayList<>();
        for (Tracked tracked : committed) {
            if (tracked.place == committed) {
                tracked.place = null;
                taken.add(tracked);
            }
        }
        committed.clear();
        return taken;
    }

    /** Follows the phase of a run that occupies this station. */
    void moved(Tracked tracked, Phase before) {
        sending += (tracked.phase == Phase.SENDING ? 1 : 0) - (before == Phase.SENDING ? 1 : 0);
        if (tracked.phase != Phase.SENDING && !tracked.phase.isOut()) {
            tracked.station = null;
            if (executor.stock() && jobsOut.remove(tracked.run.jobId(), tracked)) {
                promote(tracked.run.jobId());
            }
        }
        if (!queue.isEmpty()) {
            agenda.pump(this);
        }
    }

    /** An executor that had no room for some of a batch is offered little until it takes whole batches again. */
    void adjustWindow(int taken, boolean refusedSome) {
        window = refusedSome ? Math.max(SMALLEST_WINDOW, taken) : Math.min(WINDOW, 2 * window);
    }

    /** Has the waiting runs placed again. */
    void evacuate() {
        List<Tracked> waiting = takeCommitted();
        Stream.concat(deferred.values().stream().flatMap(Deque::stream), queue.stream())
                .filter(tracked -> tracked.place == this)
                .distinct()
                .forEach(waiting::add);
        deferred.clear();
        queue.clear();
        waiting.forEach(agenda::place);
    }

    private boolean hasRoom() {
        return executor.stock() ? sending < STOCK_WINDOW : sending < window && requests < REQUESTS;
    }

    private void promote(long jobId) {
        Deque<Tracked> behind = deferred.get(jobId);
        if (behind != null && !jobsOut.containsKey(jobId)) {
            queue.addFirst(behind.remove());
            if (behind.isEmpty()) {
                deferred.remove(jobId);
            }
        }
    }
}
