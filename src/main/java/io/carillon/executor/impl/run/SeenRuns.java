package io.carillon.executor.impl.run;

import io.carillon.protocol.RunRef;
import io.carillon.protocol.RunResult;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;

/**
 * Which run ids this instance has accepted or given up, so that none starts twice.
 *
 * <p>An id is forgotten 30 to 40 seconds after its result was acknowledged or it was recalled. From then on every
 * message sent before that moment is too old to trust. The moment is reckoned on the senders' clock, from the latest
 * {@code sentAt} and the monotonic time since, so the executor's wall clock plays no part.
 */
public final class SeenRuns {
    private static final long MEMORY_MS = 30_000;
    private static final long GENERATION_MS = 10_000;

    /** What a send of a run amounts to. */
    public enum Verdict {
        NEW,
        KNOWN,
        STALE
    }

    /** Entries that are forgotten together. Run ids are dense, so 64 of them share a word. */
    private static final class Generation {
        final long openedAt;
        final Map<Long, Long> acknowledged = new HashMap<>();
        final Map<Long, Integer> recalledRoutes = new HashMap<>();
        long writtenAt;
        long sentThrough = Long.MIN_VALUE;

        Generation(long openedAt) {
            this.openedAt = openedAt;
        }
    }

    private final LongSupplier monotonicMillis;
    private final Set<Long> unacknowledged = new HashSet<>();
    private final Deque<Generation> generations = new ArrayDeque<>();
    private long forgottenThrough = Long.MIN_VALUE;
    private long highestSentAt = Long.MIN_VALUE;
    private long latestSentAt = Long.MIN_VALUE;
    private long latestHeardAt;

    public SeenRuns(LongSupplier monotonicMillis) {
        this.monotonicMillis = monotonicMillis;
        latestHeardAt = monotonicMillis.getAsLong();
    }

    /** Notes a message's time, before its runs are judged. */
    public void heard(long sentAt) {
        highestSentAt = Math.max(highestSentAt, sentAt);
        latestSentAt = sentAt;
        latestHeardAt = monotonicMillis.getAsLong();
        forget();
    }

    public Verdict judge(long id, int route, long sentAt) {
        if (knows(id)) {
            return Verdict.KNOWN;
        }
        for (Generation generation : generations) {
            Integer recalled = generation.recalledRoutes.get(id);
            if (recalled != null && route <= recalled) {
                return Verdict.STALE;
            }
        }
        return predatesMemory(sentAt) ? Verdict.STALE : Verdict.NEW;
    }

    public boolean predatesMemory(long sentAt) {
        return sentAt <= forgottenThrough;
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

    void accept(long id) {
        unacknowledged.add(id);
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

    /** True if the run never started here. A recall older than the memory gets no such promise. */
    public boolean recall(RunRef run, long sentAt) {
        if (knows(run.id()) || predatesMemory(sentAt)) {
            return false;
        }
        handBack(run);
        return true;
    }

    void handBack(RunRef run) {
        unacknowledged.remove(run.id());
        current().recalledRoutes.merge(run.id(), run.route(), Math::max);
    }

    /** The runs that were accepted, and whose results no scheduler has acknowledged yet. */
    public int open() {
        return unacknowledged.size();
    }

    private Generation current() {
        long now = monotonicMillis.getAsLong();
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
        long now = monotonicMillis.getAsLong();
        while (!generations.isEmpty() && now - generations.getFirst().writtenAt >= MEMORY_MS) {
            forgottenThrough = Math.max(forgottenThrough, generations.removeFirst().sentThrough);
        }
    }

    private static long word(long id) {
        return Math.floorDiv(id, Long.SIZE);
    }

    private static long bit(long id) {
        return 1L << Math.floorMod(id, Long.SIZE);
    }
}
