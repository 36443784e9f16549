package io.carillon.core.job;

import static io.carillon.input.FieldType.duration;
import static io.carillon.input.FieldType.line;
import static io.carillon.input.FieldType.text;

import io.carillon.input.Durations;
import io.carillon.input.Field;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.protocol.Labels;
import io.carillon.schedule.Schedule;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings of a job that its author writes, apart from its name, group, children and whether it is enabled. */
public record JobSpec(
        String description,
        String owner,
        Action action,
        String param,
        @Nullable Schedule schedule,
        Routing routing,
        Map<String, String> labels,
        Sharing sharing,
        Overlap overlap,
        Misfire misfire,
        @Nullable Duration timeout,
        Retry retry,
        TaskLimits tasks,
        @Nullable AlertRules alerts) {
    public static final int MAX_PARAM = 64 * 1024;
    public static final Duration LONGEST = Durations.LONGEST;

    /** Every field that is stored with a job. One that is added here reaches the API, job files and their schemas. */
    public static final Shape SHAPE = new Shape("JobSpec").exactlyOneOf("handler", "script");

    private static final Field<String> DESCRIPTION = SHAPE.optional("description", text(2000), "", "");
    private static final Field<String> OWNER = SHAPE.optional("owner", text(200), "", "");
    private static final Field<String> HANDLER =
            SHAPE.optional("handler", line(255), "The name under which executors registered it. Either this or script");
    private static final Field<Action.Script> SCRIPT = SHAPE.optional("script", Action.Script.TYPE, "");
    private static final Field<String> PARAM = SHAPE.optional(
            "param",
            text(MAX_PARAM),
            "",
            "Given to the handler, whose executor fills in each ${secret:NAME}. An http job's credentials are shown as ***, which an edit keeps");
    private static final Field<Schedule> SCHEDULE =
            SHAPE.optional("schedule", Schedule.TYPE, "None for a job that fires only on demand");
    private static final Field<Map<String, String>> LABELS = SHAPE.optional(
            "labels",
            line(Labels.MAX_LENGTH).map(Labels.MAX_COUNT).readBy(Labels::read),
            Map.of(),
            "It runs only on executors that have these");
    private static final Field<Duration> TIMEOUT = SHAPE.optional("timeout", duration(Duration.ofMillis(1)), "");
    private static final Field<Retry> RETRY = SHAPE.optional("retry", Retry.TYPE, Retry.NONE, "");
    private static final Field<TaskLimits> TASKS = SHAPE.optional("tasks", TaskLimits.TYPE, TaskLimits.USUAL, "");
    private static final Field<AlertRules> ALERTS =
            SHAPE.optional("alerts", AlertRules.TYPE, "What is left out is the group's");

    static {
        SHAPE.including(Routing.SHAPE, Sharing.SHAPE, Overlap.SHAPE, Misfire.SHAPE);
    }

    /** The caller checks for unknown fields, since it has some of its own. */
    public static JobSpec read(Value job, ZoneId defaultZone) {
        return read(job, defaultZone, action(job));
    }

    /** Reads all but the action. */
    public static JobSpec read(Value job, ZoneId defaultZone, Action action) {
        return new JobSpec(
                DESCRIPTION.from(job),
                OWNER.from(job),
                action,
                PARAM.from(job),
                SCHEDULE.in(job).orNull(schedule -> Schedule.read(schedule, defaultZone)),
                Routing.read(job),
                LABELS.from(job),
                Sharing.read(job),
                Overlap.read(job),
                Misfire.read(job),
                TIMEOUT.orNull(job),
                RETRY.from(job),
                TASKS.from(job),
                ALERTS.orNull(job));
    }

    public Map<String, Object> toMap() {
        Map<String, Object> job = new LinkedHashMap<>();
        DESCRIPTION.put(job, description);
        OWNER.put(job, owner);
        HANDLER.put(job, action instanceof Action.Handler handler ? handler.name() : null);
        SCRIPT.put(job, action instanceof Action.Script script ? script : null);
        PARAM.put(job, param);
        SCHEDULE.put(job, schedule);
        routing.writeTo(job);
        LABELS.putUnlessDefault(job, labels);
        sharing.writeTo(job);
        overlap.writeTo(job);
        misfire.writeTo(job);
        TIMEOUT.put(job, timeout);
        RETRY.putUnlessDefault(job, retry);
        TASKS.putUnlessDefault(job, tasks);
        ALERTS.put(job, alerts);
        return job;
    }

    /** Fails with {@link io.carillon.input.InvalidInput} if it is too long. */
    public JobSpec withParam(String other) {
        Map<String, Object> job = toMap();
        PARAM.put(job, other);
        return other.equals(param) ? this : read(Value.of(job), ZoneOffset.UTC, action);
    }

    public boolean needsPermits() {
        return !sharing.resources().isEmpty();
    }

    public boolean isFlow() {
        return action instanceof Action.Flow;
    }

    /** Whether the next instant is counted from the end of the last fire. */
    public boolean followsEnd() {
        return schedule != null && schedule.delay() != null;
    }

    public @Nullable String calendar() {
        return schedule == null ? null : schedule.calendar();
    }

    private static Action action(Value job) {
        Value handler = HANDLER.in(job);
        Value script = SCRIPT.in(job);
        if (handler.isPresent() == script.isPresent()) {
            throw handler.invalid(
                    handler.isPresent() ? Phrase.of("job.handlerOrScript") : Phrase.of("job.handlerRequired"));
        }
        return script.isPresent() ? SCRIPT.from(job) : new Action.Handler(HANDLER.from(job));
    }
}
