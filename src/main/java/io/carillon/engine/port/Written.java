package io.carillon.engine.port;

import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.fire.Fire;
import io.carillon.core.run.LiveRun;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What came of a {@link WriteBatch}.
 *
 * @param kept those of its slices that are still this node's
 * @param rerouted the new rows, by run id, of the reroutes that took effect
 * @param shards the further shards of broadcasts
 * @param reread the fires that were read again, after the writes
 * @param rows the live runs of those fires
 */
public record Written(
        HeldSlices kept,
        Map<Long, LiveRun> rerouted,
        List<LiveRun> shards,
        Collection<Fire> reread,
        List<LiveRun> rows) {
    /** For a batch that was written in two parts, of which this was the first. No fire is in both. */
    public Written and(Written second) {
        Map<Long, LiveRun> both = new HashMap<>(rerouted);
        both.putAll(second.rerouted);
        return new Written(
                kept.and(second.kept),
                both,
                join(shards, second.shards),
                join(reread, second.reread),
                join(rows, second.rows));
    }

    private static <T> List<T> join(Collection<T> first, Collection<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
