package io.carillon.core.job;

import io.carillon.input.Value;
import io.carillon.input.Words;
import java.util.List;
import java.util.Map;

/** What happens to a fire that comes due while an earlier fire of the job has not ended. */
public record Overlap(Policy policy, Scope scope, int queueLimit) {
    public static final Overlap DEFAULT = new Overlap(Policy.QUEUE, Scope.GROUP, 1000);
    public static final List<String> FIELDS = List.of("overlap", "overlapScope", "queueLimit");
    public static final int MAX_QUEUE = 100_000;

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
        return new Overlap(
                job.get("overlap").or(DEFAULT.policy, v -> v.choice(Policy.class)),
                job.get("overlapScope").or(DEFAULT.scope, v -> v.choice(Scope.class)),
                job.get("queueLimit").or(DEFAULT.queueLimit, v -> v.integer(1, MAX_QUEUE)));
    }

    public void writeTo(Map<String, Object> job) {
        job.put("overlap", Words.of(policy));
        job.put("overlapScope", Words.of(scope));
        job.put("queueLimit", queueLimit);
    }
}
