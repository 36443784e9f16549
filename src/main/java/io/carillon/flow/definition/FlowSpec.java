package io.carillon.flow.definition;

import io.carillon.core.job.Action;
import io.carillon.core.job.JobSpec;
import io.carillon.core.job.Misfire;
import io.carillon.core.job.Overlap;
import io.carillon.core.job.Placeholders;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.input.Words;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The settings of a flow that its author writes, apart from its name, group and whether it is enabled. */
public record FlowSpec(JobSpec job, FlowDefinition definition) {
    /** Far below a job's, because every run of every step carries it. */
    public static final int MAX_PARAM = 4000;

    /** A flow's parameter, or that of a trigger or backfill. */
    public static final FieldType<String> PARAM_TYPE = FieldType.text(MAX_PARAM, FlowSpec::param);

    public static final Shape SHAPE = ofJobs("description", "owner", "schedule", "overlap", "queueLimit", "alerts")
            .including(Misfire.SHAPE, FlowDefinition.SHAPE);
    private static final Field<String> PARAM = SHAPE.optional("param", PARAM_TYPE, "", "The flow run's flowParam");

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
        JobSpec job = JobSpec.read(jobSettings(flow, definition), defaultZone, new Action.Flow());
        PARAM.from(flow);
        FlowSpec spec = new FlowSpec(job, definition);
        if (definition.businessDate().workingDays() != 0 && spec.dateCalendar() == null) {
            throw flow.get("businessDate").get("calendar").invalid(Phrase.of("flow.calendarRequired"));
        }
        for (int position = 0; position < definition.graph().size(); position++) {
            WaitFor wait = definition.graph().step(position).waitFor();
            if (wait != null && wait.offset().workingDays() != 0 && job.calendar() == null) {
                throw new InvalidInput(
                                "steps[" + position + "].waitFor.workingDays", Phrase.of("flow.needsScheduleCalendar"))
                        .under(flow.path());
            }
        }
        return spec;
    }

    private static String param(Value value) {
        String param = value.text(MAX_PARAM);
        try {
            Placeholders.check(param);
        } catch (InvalidInput e) {
            throw e.under(value.path());
        }
        if (!Placeholders.steps(param).isEmpty()) {
            throw value.invalid(Phrase.of("flow.paramBeforeSteps"));
        }
        return param;
    }

    /** What {@code ordered} implies is left out, so that turning it off does not leave the policies behind. */
    public Map<String, Object> toMap() {
        Map<String, Object> flow = job.toMap();
        flow.keySet().retainAll(SHAPE.names());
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

    private static Shape ofJobs(String... names) {
        Shape shape = new Shape("FlowSpec");
        JobSpec.SHAPE.fields().stream()
                .filter(field -> List.of(names).contains(field.name()))
                .forEach(shape::add);
        return shape;
    }

    /** The timeout belongs to the definition, since a flow run keeps the one that it started with. */
    private static Value jobSettings(Value flow, FlowDefinition definition) {
        Map<String, @Nullable Object> fields = new HashMap<>();
        SHAPE.names().forEach(field -> fields.put(field, flow.get(field).raw()));
        fields.remove("timeout");
        new TreeMap<>(definition.ordered() ? STRICT_ORDER : Map.of()).forEach((field, implied) -> {
            Object given = fields.put(field, implied);
            if (given != null && !given.toString().equalsIgnoreCase(implied.toString())) {
                throw flow.get(field).invalid(Phrase.of("flow.impliedByOrder", implied));
            }
        });
        return new Value(flow.path(), fields);
    }
}
