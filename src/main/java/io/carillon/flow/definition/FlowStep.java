package io.carillon.flow.definition;

import io.carillon.core.job.Job;
import io.carillon.core.job.JobSpec;
import io.carillon.input.Value;
import io.carillon.input.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One step of a flow, as its author wrote it.
 *
 * @param job {@code name} or {@code group/name}; null for a step that only waits for approval
 * @param param replaces the job's parameter
 */
public record FlowStep(
        String name,
        @Nullable String job,
        List<String> after,
        When when,
        boolean allowFailure,
        @Nullable String param,
        boolean approval) {
    public static final int MAX_NAME = 100;

    /** Which ending of the steps before lets a step run. */
    public enum When {
        SUCCESS,
        FAILURE,
        ALWAYS
    }

    static FlowStep read(Value step) {
        step.object("name", "job", "after", "when", "allowFailure", "param", "approval");
        boolean approval = step.get("approval").or(false, Value::bool);
        Value job = step.get("job");
        FlowStep read = new FlowStep(
                step.get("name").line(MAX_NAME),
                approval && !job.isPresent() ? null : job.line(500),
                step.get("after").or(List.of(), FlowStep::names),
                step.get("when").or(When.SUCCESS, v -> v.choice(When.class)),
                step.get("allowFailure").or(false, Value::bool),
                step.get("param").orNull(v -> v.text(JobSpec.MAX_PARAM)),
                approval);
        if (read.when == When.FAILURE && read.after.isEmpty()) {
            throw step.get("when").invalid("a step that follows no other cannot wait for a failure; add after");
        }
        if (read.job == null && read.param != null) {
            throw step.get("param").invalid("needs a job to be given to");
        }
        return read;
    }

    /** Settings at their defaults are left out, which keeps a large flow readable. */
    public Map<String, Object> toMap() {
        Map<String, Object> step = new LinkedHashMap<>();
        step.put("name", name);
        if (job != null) {
            step.put("job", job);
        }
        step.put("after", after);
        if (when != When.SUCCESS) {
            step.put("when", Words.of(when));
        }
        if (allowFailure) {
            step.put("allowFailure", true);
        }
        if (param != null) {
            step.put("param", param);
        }
        if (approval) {
            step.put("approval", true);
        }
        return step;
    }

    /** The parameter that it gives its job, with its placeholders yet to be filled. */
    public String paramFor(Job stored) {
        return param != null ? param : stored.spec().param();
    }

    FlowStep withJob(@Nullable String reference) {
        return new FlowStep(name, reference, after, when, allowFailure, param, approval);
    }

    private static List<String> names(Value after) {
        if (!(after.raw() instanceof List)) {
            return List.of(after.line(MAX_NAME));
        }
        return after.list(FlowGraph.MAX_STEPS, name -> name.line(MAX_NAME)).stream()
                .distinct()
                .toList();
    }
}
