package io.carillon.core.job;

import io.carillon.input.Durations;
import io.carillon.input.Value;
import io.carillon.schedule.Schedule;
import java.time.Duration;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings of a job that its author writes, apart from its name, group, children and whether it is enabled. */
public record JobSpec(
        String description,
        String owner,
        Action action,
        String param,
        @Nullable Schedule schedule,
        Routing routing,
        Overlap overlap,
        Misfire misfire,
        @Nullable Duration timeout,
        Retry retry,
        @Nullable AlertRules alerts) {
    public static final int MAX_PARAM = 64 * 1024;
    public static final Duration LONGEST = Duration.ofDays(366);

    /** The fields that {@link #read} takes. */
    public static final List<String> FIELDS = Stream.of(
                    List.of("description", "owner", "handler", "script", "param", "schedule"),
                    Routing.FIELDS,
                    Overlap.FIELDS,
                    Misfire.FIELDS,
                    List.of("timeout", "retry", "alerts"))
            .flatMap(List::stream)
            .toList();

    /** The caller checks for unknown fields, since it has some of its own. */
    public static JobSpec read(Value job, ZoneId defaultZone) {
        return read(job, defaultZone, action(job));
    }

    /** Reads all but the action. */
    public static JobSpec read(Value job, ZoneId defaultZone, Action action) {
        return new JobSpec(
                job.get("description").or("", v -> v.text(2000)),
                job.get("owner").or("", v -> v.text(200)),
                action,
                job.get("param").or("", v -> v.text(MAX_PARAM)),
                job.get("schedule").orNull(v -> Schedule.read(v, defaultZone)),
                Routing.read(job),
                Overlap.read(job),
                Misfire.read(job),
                job.get("timeout").orNull(v -> v.duration(Duration.ofMillis(1), LONGEST)),
                job.get("retry").or(Retry.NONE, Retry::read),
                job.get("alerts").orNull(AlertRules::read));
    }

    public Map<String, Object> toMap() {
        Map<String, Object> job = new LinkedHashMap<>();
        job.put("description", description);
        job.put("owner", owner);
        if (action instanceof Action.Handler handler) {
            job.put("handler", handler.name());
        } else if (action instanceof Action.Script script) {
            job.put("script", script.toMap());
        }
        job.put("param", param);
        if (schedule != null) {
            job.put("schedule", schedule.toMap());
        }
        routing.writeTo(job);
        overlap.writeTo(job);
        misfire.writeTo(job);
        if (timeout != null) {
            job.put("timeout", Durations.format(timeout));
        }
        if (!retry.equals(Retry.NONE)) {
            job.put("retry", retry.toMap());
        }
        if (alerts != null) {
            job.put("alerts", alerts.toMap());
        }
        return job;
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
        Value handler = job.get("handler");
        Value script = job.get("script");
        if (handler.isPresent() == script.isPresent()) {
            throw handler.invalid(
                    handler.isPresent()
                            ? "give either handler or script, not both"
                            : "required, unless the job has a script");
        }
        return script.isPresent() ? Action.Script.read(script) : new Action.Handler(handler.line(255));
    }
}
