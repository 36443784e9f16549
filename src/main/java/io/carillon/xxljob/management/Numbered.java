package io.carillon.xxljob.management;

import io.carillon.core.run.RunState;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Part of a list that is paged by position, as XXL-JOB's are, and the length of the whole. */
record Numbered<T>(long total, List<T> items) {
    /** Runs are counted, and can be paged, this far. */
    static final int DEEPEST = 100_000;

    record Window(int offset, int size) {}

    /** The texts match any part, in any letter case. */
    record Jobs(@Nullable Boolean enabled, String name, String handler, String owner) {}

    /** No state means any. {@code from} and {@code to} bound the scheduled instant. */
    record Runs(
            @Nullable Long jobId,
            Set<RunState> states,
            @Nullable Instant from,
            @Nullable Instant to) {}

    static <T> Numbered<T> of(List<T> all, Window window) {
        return new Numbered<>(
                all.size(),
                all.stream().skip(window.offset()).limit(window.size()).toList());
    }

    <R> Numbered<R> map(Function<T, R> mapper) {
        return new Numbered<>(total, items.stream().map(mapper).toList());
    }
}
