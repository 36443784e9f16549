package io.carillon.run;

import io.carillon.core.fire.Trigger;
import io.carillon.core.run.RunState;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.input.Words;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which runs. Null, or no state, matches any. {@code from} and {@code to} bound the scheduled instant. */
public record RunFilter(
        @Nullable Long job,
        @Nullable String group,
        Set<RunState> states,
        @Nullable Long fire,
        @Nullable Instant from,
        @Nullable Instant to,
        @Nullable Trigger trigger) {
    public static final Shape SHAPE = new Shape("RunFilter");
    private static final Field<Long> JOB = SHAPE.optional("job", FieldType.ID, "Only this job or flow");
    private static final Field<String> GROUP = SHAPE.optional("group", FieldType.line(255), "Only this group");
    private static final Field<List<RunState>> STATE = SHAPE.optional(
            "state",
            FieldType.choice(RunState.class).list(RunState.values().length).readBy(RunFilter::states),
            "Any of these states");
    private static final Field<Long> FIRE = SHAPE.optional("fire", FieldType.ID, "Only this fire");
    private static final Field<Instant> FROM = SHAPE.optional("from", FieldType.INSTANT, "The first scheduled instant");
    private static final Field<Instant> TO =
            SHAPE.optional("to", FieldType.INSTANT, "The scheduled instant that is no longer included");
    private static final Field<Trigger> TRIGGER =
            SHAPE.optional("trigger", FieldType.choice(Trigger.class), "Only fires with this cause");
    public static final List<String> FIELDS = SHAPE.names();

    public static RunFilter ofFire(long fireId) {
        return new RunFilter(null, null, Set.of(), fireId, null, null, null);
    }

    public static RunFilter read(Value filter) {
        return new RunFilter(
                JOB.orNull(filter),
                GROUP.orNull(filter),
                Set.copyOf(STATE.or(filter, List.of())),
                FIRE.orNull(filter),
                FROM.orNull(filter),
                TO.orNull(filter),
                TRIGGER.orNull(filter));
    }

    /** A list, or words with commas between them. */
    private static List<RunState> states(Value states) {
        Function<Value, Stream<RunState>> words = v -> v
                .parsed(text -> Stream.of(text.split(",", -1))
                        .map(word -> Words.parse(RunState.class, word.strip()))
                        .toList())
                .stream();
        List<Value> given =
                states.raw() instanceof List ? states.list(RunState.values().length, v -> v) : List.of(states);
        return given.stream().flatMap(words).toList();
    }
}
