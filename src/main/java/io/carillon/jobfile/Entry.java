package io.carillon.jobfile;

import io.carillon.core.group.GroupSettings;
import io.carillon.core.job.Action;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobName;
import io.carillon.core.job.JobSpec;
import io.carillon.core.job.NamedCalendar;
import io.carillon.flow.FlowView;
import io.carillon.flow.definition.FlowInput;
import io.carillon.flow.definition.FlowSpec;
import io.carillon.input.Value;
import io.carillon.job.JobInput;
import io.carillon.job.JobView;
import io.carillon.resource.Resource;
import io.carillon.schedule.calendar.WorkCalendar;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A group, calendar, resource, job or flow with all its settings, in the one form that is compared and exported. */
record Entry(Kind kind, String name, Map<String, Object> settings) {
    enum Kind {
        GROUP,
        CALENDAR,
        RESOURCE,
        JOB,
        FLOW
    }

    /** No two kinds have a field of the same name with different defaults. */
    private static final Map<String, Object> DEFAULTS = defaults();

    static Entry of(String group, GroupSettings settings) {
        Map<String, Object> all = new LinkedHashMap<>(Map.of("name", group));
        all.putAll(settings.toMap());
        return new Entry(Kind.GROUP, group, all);
    }

    static Entry of(NamedCalendar calendar) {
        return new Entry(Kind.CALENDAR, calendar.name(), calendar.toMap());
    }

    static Entry of(Resource resource) {
        return new Entry(Kind.RESOURCE, resource.name(), resource.toMap());
    }

    static Entry of(JobView view) {
        return job(key(view), isEnabled(view), view.job().spec(), view.children());
    }

    static Entry of(FlowView view) {
        JobSpec spec = view.flow().job().spec();
        Map<String, Object> settings =
                view.definition() == null ? Map.of() : new FlowSpec(spec, view.definition()).toMap();
        return named(Kind.FLOW, key(view.flow()), isEnabled(view.flow()), settings);
    }

    /** Whether saving the input is certain to change nothing, so that the job need not be locked. */
    static boolean same(JobInput input, JobView stored) {
        return job(input.key(), enabled(input, stored), input.spec(), input.children())
                .equals(of(stored));
    }

    static boolean same(FlowInput input, FlowView stored) {
        return named(
                        Kind.FLOW,
                        input.job().key(),
                        enabled(input.job(), stored.flow()),
                        input.spec().toMap())
                .equals(of(stored));
    }

    static JobName.Key key(JobView view) {
        return new JobName.Key(view.group(), view.job().name());
    }

    /** Without what is at its default. That leaves out {@code enabled: true}, which would undo a later pause. */
    Map<String, Object> brief() {
        Map<String, Object> brief = new LinkedHashMap<>(settings);
        brief.entrySet().removeIf(field -> field.getValue().equals(DEFAULTS.get(field.getKey())));
        return brief;
    }

    private static Entry job(JobName.Key key, boolean enabled, JobSpec spec, List<String> children) {
        Map<String, Object> settings = spec.toMap();

        settings.put("children", children);
        return named(Kind.JOB, key, enabled, settings);
    }

    private static Entry named(Kind kind, JobName.Key key, boolean enabled, Map<String, Object> settings) {
        Map<String, Object> all = new LinkedHashMap<>();
        all.put("group", key.group());
        all.put("name", key.name());
        all.put("enabled", enabled);
        all.putAll(settings);
        return new Entry(kind, key.toString(), all);
    }

    private static boolean enabled(JobInput input, JobView stored) {
        return Objects.requireNonNullElse(input.enabled(), isEnabled(stored));
    }

    private static boolean isEnabled(JobView view) {
        return view.job().status() == Job.Status.ENABLED;
    }

    private static Map<String, Object> defaults() {
        Value nothing = Value.of(Map.of());
        Map<String, Object> defaults = new HashMap<>(Map.of("enabled", true, "children", List.of(), "ordered", false));
        defaults.putAll(JobSpec.read(nothing, ZoneOffset.UTC, new Action.Flow()).toMap());
        defaults.putAll(GroupSettings.DEFAULT.toMap());
        defaults.putAll(WorkCalendar.PLAIN_WEEK.toMap());
        return defaults;
    }
}
