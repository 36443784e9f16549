package io.carillon.job;

import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which jobs. Null matches any.
 *
 * @param q part of the name, description, handler or owner, in any letter case
 */
public record JobFilter(
        @Nullable String group,
        @Nullable String name,
        @Nullable String q,
        @Nullable Boolean enabled,
        @Nullable State state,
        @Nullable String handler,
        @Nullable String calendar) {
    static final Shape SHAPE = new Shape("JobFilter");
    private static final FieldType<String> TEXT = FieldType.line(255);
    private static final Field<String> GROUP = SHAPE.optional("group", TEXT, "The group's name");
    private static final Field<String> NAME = SHAPE.optional("name", TEXT, "The whole name");
    private static final Field<String> SEARCH =
            SHAPE.optional("q", TEXT, "Part of the name, description, handler or owner");
    private static final Field<Boolean> ENABLED = SHAPE.optional("enabled", FieldType.BOOL, "False for the paused");
    private static final Field<State> STATE =
            SHAPE.optional("state", FieldType.choice(State.class), "How the job stands");
    private static final Field<String> HANDLER = SHAPE.optional("handler", TEXT, "The handler's name");
    private static final Field<String> CALENDAR =
            SHAPE.optional("calendar", TEXT, "The calendar that the schedule names");
    public static final List<String> FIELDS = SHAPE.names();

    public enum State {
        FAILING,
        FINISHED,
        FLAGGED,
        RUNNING,
        WAITING
    }

    public static JobFilter read(Value filter) {
        return new JobFilter(
                GROUP.orNull(filter),
                NAME.orNull(filter),
                SEARCH.orNull(filter),
                ENABLED.orNull(filter),
                STATE.orNull(filter),
                HANDLER.orNull(filter),
                CALENDAR.orNull(filter));
    }
}
