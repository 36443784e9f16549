package io.carillon.flow.definition;

import io.carillon.core.job.Job;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobSpec;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.protocol.KeptCredentials;
import io.carillon.protocol.SecretParam;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step of a flow, as its author wrote it. It has one of {@code job}, {@code flow} and {@code waitFor}, or none if it
 * only waits for approval.
 *
 * @param job {@code name} or {@code group/name}, as is {@code flow}
 * @param param replaces the parameter of the job or sub-flow
 * @param shardsFrom the earlier step whose message lists this one's shards
 * @param parallel how many of those shards run at once; null for all
 */
public record FlowStep(
        String name,
        @Nullable String job,
        @Nullable String flow,
        @Nullable WaitFor waitFor,
        List<String> after,
        When when,
        boolean allowFailure,
        @Nullable String param,
        boolean approval,
        boolean secondPerson,
        @Nullable String shardsFrom,
        @Nullable Integer parallel) {
    public static final int MAX_NAME = 100;
    public static final int MAX_ITEMS = 10_000;
    static final int MAX_REFERENCE = 500;

    private static final Shape SHAPE = new Shape("FlowStep");
    private static final FieldType<String> STEP_NAME = FieldType.line(MAX_NAME);
    private static final Field<String> NAME = SHAPE.required("name", STEP_NAME, "Unique in the flow");
    private static final Field<String> JOB = SHAPE.optional(
            "job",
            FieldType.line(MAX_REFERENCE),
            "name or group/name. A step has one of job, flow and waitFor, or only approval");
    private static final Field<String> FLOW = SHAPE.optional(
            "flow", FieldType.line(MAX_REFERENCE), "name or group/name of a flow to run with the same business date");
    private static final Field<WaitFor> WAIT_FOR =
            SHAPE.optional("waitFor", WaitFor.TYPE, "It waits, holding no executor");
    private static final Field<List<String>> AFTER = SHAPE.optional(
            "after",
            STEP_NAME.list(FlowGraph.MAX_STEPS).orShort(STEP_NAME, FlowStep::names),
            List.of(),
            "The steps that it follows");
    private static final Field<When> WHEN = SHAPE.optional(
            "when", FieldType.choice(When.class), When.SUCCESS, "Which ending of those steps lets it run");
    private static final Field<Boolean> ALLOW_FAILURE = SHAPE.optional(
            "allowFailure", FieldType.BOOL, false, "Its failure neither blocks later steps nor fails the run");
    private static final Field<String> PARAM =
            SHAPE.optional("param", FieldType.text(JobSpec.MAX_PARAM), "Replaces the parameter of the job or flow");
    private static final Field<Boolean> APPROVAL =
            SHAPE.optional("approval", FieldType.BOOL, false, "It waits for a person before it runs");
    private static final Field<Boolean> SECOND_PERSON = SHAPE.optional(
            "secondPerson",
            FieldType.BOOL,
            false,
            "Whoever triggered the run, reran a step or last edited the flow may not approve or skip it");
    private static final Field<String> SHARDS_FROM = SHAPE.optional(
            "shardsFrom",
            STEP_NAME,
            "An earlier step whose message is a JSON array: each item is the parameter of one shard");
    private static final Field<Integer> PARALLEL = SHAPE.optional(
            "parallel", FieldType.integer(1, MAX_ITEMS), "How many of those shards run at once; by default all");
    static final FieldType<FlowStep> TYPE = FieldType.object(SHAPE, FlowStep::read, FlowStep::toMap);

    /** Which ending of the steps before lets a step run. */
    public enum When {
        SUCCESS,
        FAILURE,
        ALWAYS
    }

    private static FlowStep read(Value step) {
        FlowStep read = new FlowStep(
                NAME.from(step),
                JOB.orNull(step),
                FLOW.orNull(step),
                WAIT_FOR.orNull(step),
                AFTER.from(step),
                WHEN.from(step),
                ALLOW_FAILURE.from(step),
                PARAM.orNull(step),
                APPROVAL.from(step),
                SECOND_PERSON.from(step),
                SHARDS_FROM.orNull(step),
                PARALLEL.orNull(step));
        read.check(step);
        return read;
    }

    /** Settings at their defaults are left out, which keeps a large flow readable. */
    public Map<String, Object> toMap() {
        Map<String, Object> step = new LinkedHashMap<>();
        NAME.put(step, name);
        JOB.put(step, job);
        FLOW.put(step, flow);
        WAIT_FOR.put(step, waitFor);
        AFTER.put(step, after);
        WHEN.putUnlessDefault(step, when);
        ALLOW_FAILURE.putUnlessDefault(step, allowFailure);
        PARAM.put(step, param);
        APPROVAL.putUnlessDefault(step, approval);
        SECOND_PERSON.putUnlessDefault(step, secondPerson);
        SHARDS_FROM.put(step, shardsFrom);
        PARALLEL.put(step, parallel);
        return step;
    }

    /** Whether it runs as a fire of a job or sub-flow. */
    public boolean fires() {
        return job != null || flow != null;
    }

    /** The job that it runs, or the flow that it runs or waits for. */
    public @Nullable String reference() {
        return job != null ? job : waitFor != null ? waitFor.flow() : flow;
    }

    /** The parameter that it gives its job, with its placeholders yet to be filled. A sub-flow fills its own. */
    public String paramFor(Job stored) {
        return param != null
                ? param
                : job == null || shardsFrom != null ? "" : stored.spec().param();
    }

    JobKind referenceKind() {
        return job != null ? JobKind.JOB : JobKind.FLOW;
    }

    String referenceField() {
        return job != null ? "job" : flow != null ? "flow" : "waitFor.flow";
    }

    FlowStep withReference(@Nullable String reference) {
        return new FlowStep(
                name,
                job == null ? null : reference,
                flow == null ? null : reference,
                waitFor == null ? null : waitFor.withFlow(reference),
                after,
                when,
                allowFailure,
                param,
                approval,
                secondPerson,
                shardsFrom,
                parallel);
    }

    /** With the HTTP credentials that it keeps of the parameter that was saved for it. Refuses a malformed secret's name. */
    FlowStep keeping(String saved) {
        if (param == null) {
            return this;
        }
        SecretParam.check(param);
        String kept = KeptCredentials.keepIfCall(param, saved);
        if (kept.equals(param)) {
            return this;
        }
        Map<String, Object> step = toMap();
        PARAM.put(step, kept);
        return read(Value.of(step));
    }

    private void check(Value step) {
        long kinds = Stream.of(job, flow, waitFor).filter(Objects::nonNull).count();
        refuse(kinds == 0 && !approval, step, "job", Phrase.of("flow.stepNeedsWork"));
        refuse(kinds > 1, step, waitFor == null ? "flow" : "waitFor", Phrase.of("flow.oneWork"));
        refuse(when == When.FAILURE && after.isEmpty(), step, "when", Phrase.of("flow.failureOfNothing"));
        refuse(param != null && !fires(), step, "param", Phrase.of("flow.paramNeedsJob"));
        refuse(param != null && shardsFrom != null, step, "param", Phrase.of("flow.itemIsParam"));
        refuse(approval && waitFor != null, step, "approval", Phrase.of("flow.approvedWait"));
        refuse(secondPerson && !approval, step, "secondPerson", Phrase.of("flow.onlyWith", "approval"));
        refuse(shardsFrom != null && job == null, step, "shardsFrom", Phrase.of("flow.onlyWith", "job"));
        refuse(parallel != null && shardsFrom == null, step, "parallel", Phrase.of("flow.onlyWith", "shardsFrom"));
    }

    private static void refuse(boolean wrong, Value step, String field, Phrase reason) {
        if (wrong) {
            throw step.get(field).invalid(reason);
        }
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
