package io.carillon.job;

import io.carillon.core.job.Action;
import io.carillon.core.job.Job;
import io.carillon.core.job.ShownSettings;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.schedule.Schedule;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A job or flow as the API shows it: what its author wrote, and how it stands. */
public final class JobJson {
    /** What a reply adds to the settings. They are passed over, so that a reply can be sent back. */
    public static final List<String> SHOWN = List.of(
            "id",
            "scheduleDescription",
            "scriptVersion",
            "nextFireAt",
            "finished",
            "problem",
            "warning",
            "lastResult",
            "pause",
            "recentRuns",
            "source",
            "createdAt",
            "updatedAt");

    public static final Shape SHAPE = new Shape("Job").including(JobInput.SHAPE).passingOver(SHOWN);

    private final ZoneId zone;
    private final Locale locale;

    public JobJson(ZoneId zone, Locale locale) {
        this.zone = zone;
        this.locale = locale;
    }

    public JobInput read(Value job) {
        return JobInput.read(SHAPE.check(job), zone);
    }

    public Map<String, Object> show(JobView view) {
        Job job = view.job();
        Map<String, Object> shown = new LinkedHashMap<>();
        shown.put("id", job.id());
        shown.put("group", view.group());
        shown.put("name", job.name());
        shown.put("enabled", job.status() == Job.Status.ENABLED);
        shown.putAll(ShownSettings.of(job.spec().toMap()));
        shown.put("children", view.children());
        shown.put("version", job.version());
        if (job.spec().action() instanceof Action.Script) {
            shown.put("scriptVersion", job.scriptVersion());
        }
        shown.put(
                "scheduleDescription",
                job.spec().schedule() == null ? null : describe(job.spec().schedule()));
        shown.put("nextFireAt", view.standing().nextFireAt());
        shown.put("finished", view.standing().finished());
        shown.put("problem", view.standing().problem());
        shown.put("lastResult", view.standing().lastResult());
        shown.put("pause", view.standing().pause());
        shown.put("recentRuns", view.recentRuns());
        shown.put("source", view.standing().source());
        shown.put("createdAt", view.standing().createdAt());
        shown.put("updatedAt", view.standing().updatedAt());
        return shown;
    }

    /** A schedule with no zone of its own tells its instants in the installation's. */
    private String describe(Schedule schedule) {
        return (schedule.ownZone() ? schedule : Schedule.read(Value.of(schedule.toMap()), zone)).describe(locale);
    }
}
