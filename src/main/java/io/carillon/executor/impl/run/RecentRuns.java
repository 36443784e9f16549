package io.carillon.executor.impl.run;

import io.carillon.protocol.AskReply;
import io.carillon.protocol.Recent;
import io.carillon.protocol.RecentReply;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.RunResult;
import io.carillon.protocol.Wire;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The runs that are held, and how the latest ones ended, for a scheduler whose database has gone back in time. An ended
 * run is remembered for ten minutes, or until newer ones need its room.
 */
final class RecentRuns {
    static final long MEMORY_MS = 600_000;
    static final int MAX_ENDED = 100_000;

    private static final int MAX_CHARACTERS = 2 << 20;

    private record Ended(RecentReply.Item run, RunResult result, long at) {}

    private final Map<Long, RecentReply.Item> held = new HashMap<>();
    private final Deque<Ended> ended = new ArrayDeque<>();
    private long characters;
    private long lastForgottenAt = -1;

    void accept(RunRequest run) {
        held.put(run.id(), RecentReply.Item.of(run));
    }

    void handBack(long id) {
        held.remove(id);
    }

    void end(RunResult result, long now) {
        RecentReply.Item run = held.remove(result.id());
        if (run != null) {
            RunResult kept = result.withoutLog();
            ended.add(new Ended(run, kept, now));
            characters += length(kept);
            forget(now);
        }
    }

    /** A run whose result is undelivered counts as held: that result comes by itself, with its log. */
    AskReply ask(List<Long> ids, Set<Long> undelivered, long now) {
        forget(now);
        Set<Long> over = new HashSet<>(ids);
        over.removeIf(undelivered::contains);
        List<RunResult> results = new ArrayList<>();
        for (Iterator<Ended> all = ended.descendingIterator(); all.hasNext() && !over.isEmpty(); ) {
            RunResult result = all.next().result();
            if (over.remove(result.id())) {
                results.add(result);
            }
        }
        return new AskReply(ids.stream().filter(undelivered::contains).toList(), results, reach(now));
    }

    RecentReply recent(Recent request, long highestId, long now) {
        forget(now);
        Stream<RecentReply.Item> over = ended.stream()
                .filter(end -> end.run().id() > request.afterId() && now - end.at() <= request.withinMs())
                .map(end -> end.run().endedWith(end.result()));
        Iterator<RecentReply.Item> all = Stream.concat(
                        over, held.values().stream().filter(run -> run.id() > request.afterId()))
                .sorted(Comparator.comparingLong(RecentReply.Item::id))
                .iterator();
        List<RecentReply.Item> page = new ArrayList<>();
        for (long weight = 0; all.hasNext() && page.size() < RecentReply.MAX_RUNS && weight < Wire.BATCH_BYTES; ) {
            RecentReply.Item next = all.next();
            page.add(next);
            weight += next.weight();
        }
        return new RecentReply(page, all.hasNext(), highestId, reach(now));
    }

    private long reach(long now) {
        return lastForgottenAt < 0 ? Long.MAX_VALUE : Math.max(0, now - lastForgottenAt - 1);
    }

    private void forget(long now) {
        while (!ended.isEmpty()
                && (ended.size() > MAX_ENDED
                        || characters > MAX_CHARACTERS
                        || now - ended.getFirst().at() > MEMORY_MS)) {
            Ended oldest = ended.remove();
            characters -= length(oldest.result());
            lastForgottenAt = oldest.at();
        }
    }

    private static int length(RunResult result) {
        String message = result.message();
        return message == null ? 0 : message.length();
    }
}
