package io.carillon.run;

import io.carillon.core.run.RunState;
import io.carillon.input.Value;
import io.carillon.input.Words;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which runs. Null, or no state, matches any. {@code from} and {@code to} bound the scheduled instant. */
public record RunFilter(
        @Nullable Long job,
        @Nullable String group,
        Set<RunState> states,
        @Nullable Long fire,
        @Nullable Instant from,
        @Nullable Instant to) {
    public static final List<String> FIELDS = List.of("job", "group", "state", "fire", "from", "to");

    public static RunFilter ofFire(long fireId) {
        return new RunFilter(null, null, Set.of(), fireId, null, null);
    }

    public static RunFilter read(Value filter) {
        Function<Value, Long> id = v -> v.number(1, Long.MAX_VALUE);
        return new RunFilter(
                filter.get("job").orNull(id),
                filter.get("group").orNull(v -> v.line(255)),
                filter.get("state").or(Set.of(), RunFilter::states),
                filter.get("fire").orNull(id),
                filter.get("from").orNull(Value::instant),
                filter.get("to").orNull(Value::instant));
    }

    /** A list, or words with commas between them. */
    private static Set<RunState> states(Value states) {
        Function<Value, Stream<RunState>> words = v -> v
                .parsed(text -> Stream.of(text.split(",", -1))
                        .map(word -> Words.parse(RunState.class, word.strip()))
                        .toList())
                .stream();
        List<Value> given =
                states.raw() instanceof List ? states.list(RunState.values().length, v -> v) : List.of(states);
        return given.stream().flatMap(words).collect(Collectors.toUnmodifiableSet());
    }
}
