package io.carillon.core.job;

import static io.carillon.input.FieldType.choice;
import static io.carillon.input.FieldType.integer;

import io.carillon.input.Field;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import java.util.Map;

/** What happens to a fire that comes due while an earlier fire of the job has not ended. */
public record Overlap(Policy policy, Scope scope, int queueLimit) {
    public static final int MAX_QUEUE = 100_000;

    public static final Shape SHAPE = new Shape("Overlap");
    private static final Field<Policy> POLICY = SHAPE.optional(
            "overlap", choice(Policy.class), Policy.QUEUE, "When a fire is due before the last has ended");
    private static final Field<Scope> SCOPE = SHAPE.optional(
            "overlapScope",
            choice(Scope.class),
            Scope.GROUP,
            "Whether fires overlap anywhere in the group, or only on one executor");
    private static final Field<Integer> QUEUE_LIMIT =
            SHAPE.optional("queueLimit", integer(1, MAX_QUEUE), 1000, "How many fires may wait");

    public static final Overlap DEFAULT = read(Value.of(Map.of()));

    public enum Policy {
        QUEUE,
        SKIP,
        REPLACE,
        ALLOW
    }

    public enum Scope {
        GROUP,
        EXECUTOR
    }

    public static Overlap read(Value job) {
        return new Overlap(POLICY.from(job), SCOPE.from(job), QUEUE_LIMIT.from(job));
    }

    public void writeTo(Map<String, Object> job) {
        POLICY.put(job, policy);
        SCOPE.put(job, scope);
        QUEUE_LIMIT.put(job, queueLimit);
    }
}
