package io.carillon.flow.definition;

import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobName;
import io.carillon.core.job.JobSpec;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.job.JobInput;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A flow as its author wrote it: what it has in common with a job, and its steps. */
public record FlowInput(JobInput job, FlowDefinition definition) {
    public static final Shape SHAPE = new Shape("FlowInput").including(JobInput.IDENTITY, FlowSpec.SHAPE);

    /** The caller checks for unknown fields. */
    public static FlowInput read(Value flow, ZoneId zone) {
        String group = JobInput.GROUP.from(flow);
        String name = JobInput.NAME.from(flow);
        FlowDefinition definition = FlowDefinition.read(flow);
        JobSpec spec = JobInput.asStored(
                defaultZone -> FlowSpec.read(flow, definition, defaultZone).job(), zone);
        return new FlowInput(
                new JobInput(
                        flow.path(),
                        group,
                        name,
                        JobInput.ENABLED.orNull(flow),
                        spec,
                        List.of(),
                        JobInput.VERSION.orNull(flow),
                        ""),
                definition);
    }

    public FlowSpec spec() {
        return new FlowSpec(job.spec(), definition);
    }

    /** Each after the flows that its steps name, so that those exist when it is saved. */
    public static List<FlowInput> inDependencyOrder(List<FlowInput> flows) {
        Map<JobName.Key, FlowInput> left = new LinkedHashMap<>();
        flows.forEach(flow -> left.put(flow.job.key(), flow));
        List<FlowInput> ordered = new ArrayList<>();
        Deque<FlowInput> path = new ArrayDeque<>();
        for (FlowInput flow : flows) {
            Optional.ofNullable(left.remove(flow.job.key())).ifPresent(path::push);
            while (!path.isEmpty()) {
                path.element()
                        .references(JobKind.FLOW)
                        .filter(left::containsKey)
                        .findFirst()
                        .ifPresentOrElse(
                                key -> path.push(Objects.requireNonNull(left.remove(key))),
                                () -> ordered.add(path.pop()));
            }
        }
        return ordered;
    }

    /** Those of these flows that an earlier one names: they wait for each other, so no order has each after the other. */
    public static List<FlowInput> namedTooEarly(List<FlowInput> inOrder) {
        Set<JobName.Key> named = new HashSet<>();
        List<FlowInput> early = new ArrayList<>();
        for (FlowInput flow : inOrder) {
            if (named.contains(flow.job.key())) {
                early.add(flow);
            }
            flow.references(JobKind.FLOW).forEach(named::add);
        }
        return early;
    }

    /** The flow without its steps, to be saved first and replaced in the same transaction. */
    public FlowInput standIn() {
        Value steps = Value.of(Map.of("steps", List.of(Map.of("name", "stand-in", "approval", true))));
        return new FlowInput(job, FlowDefinition.read(steps));
    }

    /** The jobs, or the flows, that its steps name. */
    Stream<JobName.Key> references(JobKind kind) {
        return definition.graph().steps().stream()
                .filter(step -> step.referenceKind() == kind)
                .flatMap(step -> Stream.ofNullable(referenceOf(step)));
    }

    /** Null for a step that names no job or flow. */
    JobName.@Nullable Key referenceOf(FlowStep step) {
        String reference = step.reference();
        return reference == null ? null : JobName.Key.parse(reference, job.group());
    }
}
