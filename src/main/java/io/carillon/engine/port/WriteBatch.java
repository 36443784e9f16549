package io.carillon.engine.port;

import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.fire.Fire;
import io.carillon.core.job.Sharing;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.RunState;
import io.carillon.input.Phrase;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the owner writes, and reads again, in one go.
 *
 * @param slices those of the runs that are written
 * @param replaced runs that are asked to stop for a later fire
 * @param flowsToStop each with its reason
 * @param rereads runs whose fires are read again after the writes
 */
public record WriteBatch(
        HeldSlices slices,
        List<Reroute> reroutes,
        List<Ending> ends,
        List<LiveRun> replaced,
        List<LiveRun> flowsToStop,
        List<LiveRun> rereads) {
    /**
     * Takes effect only on a row that still has the route before.
     *
     * @param next the row as it is to be
     * @param reason what it waits for, if it does
     * @param spreads it becomes the first shard of a broadcast, and the others are to be made
     * @param sharing what it stands in line for, if it asks
     */
    public record Reroute(LiveRun next, @Nullable Phrase reason, boolean spreads, Claiming claiming, Sharing sharing) {
        public boolean beginsFlow() {
            return next.executor() == null && next.state() == RunState.RUNNING;
        }
    }

    /** What a new route does about permits. Unless it keeps them, the row loses those that it has, and its place in line. */
    public enum Claiming {
        /** Its job has no resources. */
        NOTHING,
        ASKS,
        KEEPS,
        GIVES_BACK
    }

    /** An end that the owner has decided. */
    public record Ending(LiveRun run, Outcome outcome) {}

    /** Every run that is written or read, each once. */
    public List<LiveRun> runs() {
        Map<Long, LiveRun> byId = new LinkedHashMap<>();
        Stream.of(
                        reroutes.stream().map(Reroute::next),
                        ends.stream().map(Ending::run),
                        replaced.stream(),
                        flowsToStop.stream(),
                        rereads.stream())
                .flatMap(runs -> runs)
                .forEach(run -> byId.putIfAbsent(run.id(), run));
        return List.copyOf(byId.values());
    }

    public WriteBatch only(Predicate<LiveRun> kept) {
        return new WriteBatch(
                slices,
                reroutes.stream().filter(change -> kept.test(change.next())).toList(),
                ends.stream().filter(end -> kept.test(end.run())).toList(),
                replaced.stream().filter(kept).toList(),
                flowsToStop.stream().filter(kept).toList(),
                rereads.stream().filter(kept).toList());
    }

    /** Besides those asked for, the fires of runs whose row was not as the owner believed. */
    public Set<Fire> firesToReread(Set<Long> reroutedIds, Set<Long> endedIds) {
        return new LinkedHashSet<>(LiveRun.fires(Stream.of(
                        rereads.stream(),
                        reroutes.stream().map(Reroute::next).filter(run -> !reroutedIds.contains(run.id())),
                        ends.stream().map(Ending::run).filter(run -> !endedIds.contains(run.id())))
                .flatMap(runs -> runs)));
    }
}
