package io.carillon.engine.dispatch;

import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.fire.Shard;
import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.RunState;
import io.carillon.engine.port.WriteBatch;
import io.carillon.input.Phrase;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the owner has to write or read again, gathered for one transaction. */
final class PendingWrites {
    /**
     * A change of route.
     *
     * @param spreadOver for a broadcast, the executors that get one shard each; else empty
     */
    record Reroute(
            @Nullable ExecutorId executor,
            RunState state,
            @Nullable Phrase reason,
            List<Executor> spreadOver) {
        static final Reroute BEGIN_FLOW = new Reroute(null, RunState.RUNNING, null, List.of());

        WriteBatch.Reroute of(TrackedRun tracked) {
            LiveRun next = tracked.run.routedTo(executor, state);
            boolean spreads = !spreadOver.isEmpty();
            return new WriteBatch.Reroute(
                    spreads ? next.as(new Shard(0, spreadOver.size())) : next,
                    reason,
                    spreads,
                    tracked.claiming(),
                    Objects.requireNonNullElse(
                            tracked.claim, tracked.job().spec().sharing()));
        }
    }

    /** Keeps a transaction short, since the routes of other jobs' runs are written with it. */
    private static final int ENDS_PER_GROUP = 500;

    final Map<TrackedRun, Reroute> reroutes = new LinkedHashMap<>();
    final Set<TrackedRun> replaced = new LinkedHashSet<>();
    final Set<TrackedRun> flowsToStop = new LinkedHashSet<>();
    final Set<TrackedRun> rereads = new LinkedHashSet<>();

    /** By group. The groups take turns, so that one's cancelled backlog holds up no other. */
    private final Map<Integer, Map<TrackedRun, Outcome>> ends = new LinkedHashMap<>();

    void end(TrackedRun tracked, Outcome outcome) {
        ends.computeIfAbsent(tracked.groupId(), group -> new LinkedHashMap<>()).put(tracked, outcome);
    }

    Stream<Map.Entry<TrackedRun, Outcome>> ends() {
        return ends.values().stream().flatMap(ofGroup -> ofGroup.entrySet().stream());
    }

    boolean isEmpty() {
        return reroutes.isEmpty() && ends.isEmpty() && replaced.isEmpty() && flowsToStop.isEmpty() && rereads.isEmpty();
    }

    /** As plain values, which stay as they are however long the write takes. */
    WriteBatch toBatch(HeldSlices held) {
        HeldSlices touched = HeldSlices.of(Stream.concat(
                        Stream.of(reroutes.keySet(), replaced, flowsToStop).flatMap(Set::stream),
                        ends().map(Map.Entry::getKey))
                .map(tracked -> held.grantOf(tracked.run.jobId()))
                .filter(Objects::nonNull)
                .distinct());
        return new WriteBatch(
                touched,
                reroutes.entrySet().stream()
                        .map(each -> each.getValue().of(each.getKey()))
                        .toList(),
                ends().map(each -> new WriteBatch.Ending(each.getKey().run, each.getValue()))
                        .toList(),
                replaced.stream().map(tracked -> tracked.run).toList(),
                flowsToStop.stream()
                        .map(tracked -> tracked.run.stopping(tracked.stopReason))
                        .toList(),
                rereads.stream().map(tracked -> tracked.run).toList());
    }

    /** Moves up to {@code limit} of each kind into a batch, leaving out what no longer applies. */
    PendingWrites take(int limit) {
        PendingWrites batch = new PendingWrites();
        move(reroutes.keySet(), limit, tracked -> {
            if (tracked.phase() != Phase.ENDING) {
                batch.reroutes.put(tracked, Objects.requireNonNull(reroutes.get(tracked)));
            }
        });
        moveEnds(limit, batch);
        move(replaced, limit, batch.replaced::add);
        move(flowsToStop, limit, batch.flowsToStop::add);
        move(rereads, limit, batch.rereads::add);
        return batch;
    }

    private void moveEnds(int limit, PendingWrites batch) {
        int left = limit;
        for (int turns = ends.size(); turns > 0 && left > 0; turns--) {
            Integer group = ends.keySet().iterator().next();
            Map<TrackedRun, Outcome> ofGroup = Objects.requireNonNull(ends.remove(group));
            int share = Math.min(ofGroup.size(), Math.min(left, ENDS_PER_GROUP));
            move(ofGroup.keySet(), share, tracked -> batch.end(tracked, Objects.requireNonNull(ofGroup.get(tracked))));
            left -= share;
            if (!ofGroup.isEmpty()) {
                ends.put(group, ofGroup);
            }
        }
    }

    private static void move(Set<TrackedRun> from, int limit, Consumer<TrackedRun> to) {
        Iterator<TrackedRun> each = from.iterator();
        for (int moved = 0; moved < limit && each.hasNext(); moved++) {
            TrackedRun tracked = each.next();
            if (tracked.phase() != Phase.GONE) {
                to.accept(tracked);
            }
            each.remove();
        }
    }
}
