package io.carillon.flow.definition;

import io.carillon.core.job.Action;
import io.carillon.core.job.JobSpec;
import io.carillon.core.job.Misfire;
import io.carillon.core.job.Overlap;
import io.carillon.core.job.Placeholders;
import io.carillon.input.InvalidInput;
import io.carillon.input.Value;
import io.carillon.input.Words;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings of a flow that its author writes, apart from its name, group and whether it is enabled. */
public record FlowSpec(JobSpec job, FlowDefinition definition) {
    /** Far below a job's, because every run of every step carries it. */
    public static final int MAX_PARAM = 4000;

    /** The fields that {@link #read} takes. */
    public static final List<String> FIELDS = Stream.of(
                    List.of("description", "owner", "param", "schedule", "overlap", "queueLimit"),
                    Misfire.FIELDS,
                    List.of("alerts", "ordered", "businessDate", "steps"))
            .flatMap(List::stream)
            .toList();

    private static final Map<String, Object> STRICT_ORDER = Map.of(
            "overlap",
            Words.of(Overlap.Policy.QUEUE),
            "queueLimit",
            Overlap.MAX_QUEUE,
            "misfire",
            Words.of(Misfire.Policy.CATCH_UP),
            "catchUpLimit",
            Misfire.MAX_CATCH_UP);

    /** Reads the rest of a flow. The caller checks for unknown fields, since it has some of its own. */
    public static FlowSpec read(Value flow, FlowDefinition definition, ZoneId defaultZone) {
        JobSpec job = JobSpec.read(definition.ordered() ? inStrictOrder(flow) : flow, defaultZone, new Action.Flow());
        flow.get("param").orNull(FlowSpec::param);
        FlowSpec spec = new FlowSpec(job, definition);
        if (definition.businessDate().workingDays() != 0 && spec.dateCalendar() == null) {
            throw flow.get("businessDate")
                    .get("calendar")
                    .invalid("required with workingDays, unless the schedule has a calendar");
        }
        return spec;
    }

    /** Reads a flow's parameter, or that of a trigger. */
    public static String param(Value value) {
        String param = value.text(MAX_PARAM);
        try {
            Placeholders.check(param);
        } catch (InvalidInput e) {
            throw e.under(value.path());
        }
        if (!Placeholders.steps(param).isEmpty()) {
            throw value.invalid("is filled before any step runs, so it cannot use a step's message");
        }
        return param;
    }

    /** What {@code ordered} implies is left out, so that turning it off does not leave the policies behind. */
    public Map<String, Object> toMap() {
        Map<String, Object> flow = job.toMap();
        flow.keySet().retainAll(FIELDS);
        if (definition.ordered()) {
            flow.keySet().removeAll(STRICT_ORDER.keySet());
        }
        flow.putAll(definition.toMap());
        return flow;
    }

    /** The zone of the business date. */
    public ZoneId zone(ZoneId defaultZone) {
        ZoneId own = definition.businessDate().zone();
        return own != null
                ? own
                : job.schedule() != null && job.schedule().ownZone()
                        ? job.schedule().zone()
                        : defaultZone;
    }

    /** The calendar in which the business date's offset is counted, if it is in working days. */
    public @Nullable String dateCalendar() {
        BusinessDateRule rule = definition.businessDate();
        return rule.workingDays() == 0 ? null : rule.calendar() != null ? rule.calendar() : job.calendar();
    }

    private static Value inStrictOrder(Value flow) {
        Map<String, @Nullable Object> fields = new HashMap<>();
        FIELDS.forEach(field -> fields.put(field, flow.get(field).raw()));
        new TreeMap<>(STRICT_ORDER).forEach((field, implied) -> {
            Object given = fields.put(field, implied);
            if (given != null && !given.toString().equalsIgnoreCase(implied.toString())) {
                throw flow.get(field).invalid("an ordered flow always has " + implied + "; remove this, or ordered");
            }
        });
        return new Value(flow.path(), fields);
    }
}
