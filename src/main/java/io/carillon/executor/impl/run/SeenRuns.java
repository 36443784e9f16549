package io.carillon.executor.impl.run;

import io.carillon.protocol.Ask;
import io.carillon.protocol.Recall;
import io.carillon.protocol.RecallReply;
import io.carillon.protocol.Recent;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunBatch;
import io.carillon.protocol.RunBatchReply;
import io.carillon.protocol.RunRef;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.RunResult;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Which run ids this instance has accepted or given up, so that none starts twice.
 *
 * <p>An id is forgotten 30 to 40 seconds after its result was acknowledged or it was recalled. From then on every
 * message sent before that moment is too old to trust. The moment is reckoned on the senders' clock, which never steps back,
 * from the latest {@code sentAt} and the monotonic time since, so the executor's wall clock plays no part.
 *
 * <p>It does no input or output and reads only the clock that it is given, so a simulation can drive it.
 */
public final class SeenRuns {
    private static final long MEMORY_MS = 30_000;
    private static final long GENERATION_MS = 10_000;

    /** Entries that are forgotten together. Run ids are dense, so 64 of them share a word. */
    private static final class Generation {
        final long openedAt;
        final Map<Long, Long> acknowledged = new HashMap<>();
        final Map<Long, Integer> recalledRoutes = new HashMap<>();

        /** The time of the latest send of each run that found no room. */
        final Map<Long, Long> refusedSends = new HashMap<>();

        long writtenAt;
        long sentThrough = Long.MIN_VALUE;

        Generation(long openedAt) {
            this.openedAt = openedAt;
        }
    }

    private final LongSupplier monotonicMillis;
    private final long startedAt;
    private final RecentRuns recent = new RecentRuns();
    private final Set<Long> unacknowledged = new HashSet<>();
    private final Deque<Generation> generations = new ArrayDeque<>();
    private long forgottenThrough = Long.MIN_VALUE;
    private long highestSentAt = Long.MIN_VALUE;
    private long latestSentAt = Long.MIN_VALUE;
    private long latestHeardAt;

    private long highestId;

    public SeenRuns(LongSupplier monotonicMillis) {
        this.monotonicMillis = monotonicMillis;
        startedAt = monotonicMillis.getAsLong();
    }

    /** Judges a send. {@code admit} gets each new run, and either {@link #accept}s it and gives null, or says why not. */
    public Reply run(RunBatch batch, Function<RunRequest, RunBatchReply.@Nullable Why> admit) {
        boolean tooOld = heard(batch.sentAt());
        List<RunBatchReply.Refusal> refused = new ArrayList<>();
        for (RunRequest run : batch.runs()) {
            highestId = Math.max(highestId, run.id());
            if (!knows(run.id())) {
                RunBatchReply.Why why =
                        tooOld || wasGivenUp(run, batch.sentAt()) ? RunBatchReply.Why.STALE : admit.apply(run);
                if (why != null) {
                    // The sender may now route it elsewhere, so a copy of this request that a proxy repeats must not
                    // start it.
                    current().refusedSends.merge(run.id(), batch.sentAt(), Math::max);
                    refused.add(new RunBatchReply.Refusal(run.id(), why));
                }
            }
        }
        return Reply.ok(new RunBatchReply(refused).toJson());
    }

    /** Promises never to start those of the runs that were not accepted. */
    public Reply recall(Recall recall) {
        if (heard(recall.sentAt())) {
            // An empty list would say that every one of the runs is here.
            return Reply.failed("the recall is older than this executor's memory");
        }
        List<Long> notStarted = new ArrayList<>();
        for (RunRef run : recall.runs()) {
            highestId = Math.max(highestId, run.id());
            if (!knows(run.id())) {
                handBack(run);
                notStarted.add(run.id());
            }
        }
        return Reply.ok(new RecallReply(notStarted).toJson());
    }

    public Reply ask(Ask ask) {
        return Reply.ok(recent.ask(ask.runs(), unacknowledged, uptime()).toJson());
    }

    public Reply recent(Recent request) {
        return Reply.ok(recent.recent(request, highestId, uptime()).toJson());
    }

    public long highestId() {
        return highestId;
    }

    /** Takes in the highest id that an earlier start saw. */
    public void restoreHighestId(long id) {
        highestId = Math.max(highestId, id);
    }

    public boolean knows(long id) {
        if (unacknowledged.contains(id)) {
            return true;
        }
        Long word = word(id);
        for (Generation generation : generations) {
            if ((generation.acknowledged.getOrDefault(word, 0L) & bit(id)) != 0) {
                return true;
            }
        }
        return false;
    }

    public void accept(RunRequest run) {
        unacknowledged.add(run.id());
        recent.accept(run);
    }

    /** The handler has ended, and its result is on its way. */
    public void ended(RunResult result) {
        recent.end(result, uptime());
    }

    public void acknowledge(List<RunResult> results) {
        forget();
        Generation generation = current();
        for (RunResult result : results) {
            if (unacknowledged.remove(result.id())) {
                generation.acknowledged.merge(word(result.id()), bit(result.id()), (a, b) -> a | b);
            }
        }
    }

    /** The run has not started, and this routing of it never will. */
    public void handBack(RunRef run) {
        recent.handBack(run.id());
        unacknowledged.remove(run.id());
        current().recalledRoutes.merge(run.id(), run.route(), Math::max);
    }

    /** The runs that were accepted, and whose results no scheduler has acknowledged yet. */
    public int open() {
        return unacknowledged.size();
    }

    private long uptime() {
        return monotonicMillis.getAsLong() - startedAt;
    }

    /** Notes a message's time. True if it may be older than something that is forgotten. */
    private boolean heard(long sentAt) {
        highestSentAt = Math.max(highestSentAt, sentAt);
        latestSentAt = sentAt;
        latestHeardAt = uptime();
        forget();
        return sentAt <= forgottenThrough;
    }

    private boolean wasGivenUp(RunRequest run, long sentAt) {
        for (Generation generation : generations) {
            Integer recalled = generation.recalledRoutes.get(run.id());
            Long refused = generation.refusedSends.get(run.id());
            if ((recalled != null && run.route() <= recalled) || (refused != null && sentAt <= refused)) {
                return true;
            }
        }
        return false;
    }

    private Generation current() {
        long now = uptime();
        Generation generation = generations.peekLast();
        if (generation == null || now - generation.openedAt >= GENERATION_MS) {
            generation = new Generation(now);
            generations.add(generation);
        }
        generation.writtenAt = now;
        // From the latest message, not the highest: one stamped in the future must not set the clock for good.
        long sendersClock = Math.max(highestSentAt, latestSentAt + (now - latestHeardAt));
        generation.sentThrough = Math.max(generation.sentThrough, sendersClock);
        return generation;
    }

    private void forget() {
        long now = uptime();
        while (!generations.isEmpty() && now - generations.getFirst().writtenAt >= MEMORY_MS) {
            Generation oldest = generations.removeFirst();
            forgottenThrough = Math.max(forgottenThrough, oldest.sentThrough);
        }
    }

    private static long word(long id) {
        return Math.floorDiv(id, Long.SIZE);
    }

    private static long bit(long id) {
        return 1L << Math.floorMod(id, Long.SIZE);
    }
}
