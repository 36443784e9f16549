package io.carillon.core.job;

import static io.carillon.input.FieldType.integer;
import static io.carillon.input.FieldType.object;

import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How fast a job's backlog of tasks may be worked off. A task counts from its start to its end, retries included. */
public record TaskLimits(int concurrency, @Nullable Integer perSecond) {
    /** Started tasks are held in memory, so there is always a limit. */
    public static final TaskLimits USUAL = new TaskLimits(5000, null);

    /** Of runs, so a job with shards has fewer tasks under way. */
    public static final int MOST = 20_000;

    private static final Shape SHAPE = new Shape("TaskLimits");
    private static final Field<Integer> CONCURRENCY = SHAPE.optional(
            "concurrency", integer(1, MOST), USUAL.concurrency, "How many tasks may be under way at once");
    private static final Field<Integer> PER_SECOND =
            SHAPE.optional("perSecond", integer(1, 1_000_000), "How many may start a second");
    static final FieldType<TaskLimits> TYPE = object(SHAPE, TaskLimits::read, TaskLimits::toMap);

    private static TaskLimits read(Value limits) {
        return new TaskLimits(CONCURRENCY.from(limits), PER_SECOND.orNull(limits));
    }

    private Map<String, Object> toMap() {
        Map<String, Object> limits = new TreeMap<>();
        CONCURRENCY.putUnlessDefault(limits, concurrency);
        PER_SECOND.put(limits, perSecond);
        return limits;
    }
}
