package io.carillon.flow.definition;

import io.carillon.core.job.JobName;
import io.carillon.core.job.JobSpec;
import io.carillon.input.Value;
import io.carillon.job.JobInput;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A flow as its author wrote it: what it has in common with a job, and its steps. */
public record FlowInput(JobInput job, FlowDefinition definition) {
    public static final List<String> FIELDS = Stream.concat(
                    Stream.of("group", "name", "enabled", "version"), FlowSpec.FIELDS.stream())
            .toList();

    /** The caller checks for unknown fields. */
    public static FlowInput read(Value flow, ZoneId zone) {
        String group = flow.get("group").line(JobInput.MAX_NAME);
        String name = flow.get("name").line(JobInput.MAX_NAME);
        FlowDefinition definition = FlowDefinition.read(flow);
        JobSpec spec = JobInput.asStored(
                defaultZone -> FlowSpec.read(flow, definition, defaultZone).job(), zone);
        return new FlowInput(
                new JobInput(
                        flow.path(),
                        group,
                        name,
                        flow.get("enabled").orNull(Value::bool),
                        spec,
                        List.of(),
                        flow.get("version").orNull(v -> v.integer(1, Integer.MAX_VALUE)),
                        ""),
                definition);
    }

    public FlowSpec spec() {
        return new FlowSpec(job.spec(), definition);
    }

    /** Null for a step without a job. */
    JobName.@Nullable Key jobOf(FlowStep step) {
        return step.job() == null ? null : JobName.Key.parse(step.job(), job.group());
    }
}
