package io.carillon.core.fire;

import java.util.List;
import java.util.stream.IntStream;

/** A run's part of its fire. */
public record Shard(int index, int total) {
    public static final Shard WHOLE = new Shard(0, 1);

    /** Stands for all shards of a broadcast until it is due, when the live executors fix their number. */
    public static final Shard UNSPREAD = new Shard(0, 0);

    public static List<Shard> all(int total) {
        return total == 1
                ? List.of(WHOLE)
                : IntStream.range(0, total)
                        .mapToObj(index -> new Shard(index, total))
                        .toList();
    }
}
