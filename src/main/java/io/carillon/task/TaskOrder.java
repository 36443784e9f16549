package io.carillon.task;

import static io.carillon.input.FieldType.INSTANT;
import static io.carillon.input.FieldType.duration;
import static io.carillon.input.FieldType.text;

import io.carillon.core.CallerTrace;
import io.carillon.core.IdempotencyKey;
import io.carillon.core.job.JobSpec;
import io.carillon.input.Field;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.input.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A task as an application asks for it.
 *
 * @param path where it stood in its request, for refusals
 * @param param null for the one that the pending task has, else the job's own
 */
record TaskOrder(
        String path,
        String key,
        Instant at,
        @Nullable String param,
        @Nullable String traceparent) {
    static final int MAX_BATCH = 10_000;
    static final int MAX_KEY = 200;

    private static final Shape TIMING = new Shape("TaskTiming");
    private static final Field<Instant> AT =
            TIMING.optional("at", INSTANT, "When it starts. A past instant starts now. Either this or in");
    private static final Field<Duration> IN =
            TIMING.optional("in", duration(Duration.ZERO, Duration.ofDays(3660)), "How long from now it starts");
    private static final Field<String> PARAM = TIMING.optional(
            "param",
            text(JobSpec.MAX_PARAM),
            "Replaces the job's parameter. Without it, a pending task keeps the one that it has");

    static {
        TIMING.add(CallerTrace.IN_BODY);
    }

    /** For the call that has the key in its path. */
    static final Shape SINGLE = new Shape("TaskChange").including(TIMING);

    static final Shape ITEM = new Shape("TaskOrder").including(TIMING);
    private static final Field<String> KEY =
            ITEM.required("key", text(MAX_KEY, TaskOrder::key), "The caller's name for it, unique in the job");

    static {
        SINGLE.add(IdempotencyKey.IN_BODY);
    }

    /** {@code callersTrace} counts for a task that names none. */
    static TaskOrder read(String key, Value task, Instant now, @Nullable String callersTrace) {
        String trace = CallerTrace.IN_BODY.orNull(task);
        Instant at = AT.orNull(task);
        if ((at == null) != IN.in(task).isPresent()) {
            throw AT.in(task).invalid(Phrase.of("task.atOrIn"));
        }
        // Rounded up, so that it is never early.
        return new TaskOrder(
                task.path(),
                key,
                at != null ? at : now.plus(IN.from(task)).plusNanos(999_999).truncatedTo(ChronoUnit.MILLIS),
                PARAM.orNull(task),
                trace != null ? trace : callersTrace);
    }

    static List<TaskOrder> readAll(Value tasks, Instant now, @Nullable String callersTrace) {
        Map<String, String> seen = new HashMap<>();
        return tasks.list(MAX_BATCH, task -> {
            String key = KEY.from(task);
            String first = seen.putIfAbsent(key, task.path());
            if (first != null) {
                throw KEY.in(task).invalid(Phrase.of("task.keyTwice", Words.quote(key), first));
            }
            return read(key, task, now, callersTrace);
        });
    }

    /** A key is one segment of a URL's path, and is never trimmed: two keys that differ are two tasks. */
    static String key(Value value) {
        String key = value.line(MAX_KEY);
        if (!key.equals(String.valueOf(value.raw())) || key.equals(".") || key.equals("..")) {
            throw value.invalid(Phrase.of("task.badKey"));
        }
        return key;
    }
}
