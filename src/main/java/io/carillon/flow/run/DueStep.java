package io.carillon.flow.run;

import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.NewFire;
import io.carillon.core.fire.Shard;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobSpec;
import io.carillon.core.job.Placeholders;
import io.carillon.flow.definition.FlowStep;
import io.carillon.input.InvalidInput;
import io.carillon.protocol.Messages;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A step that is about to get a fire of its job, and what that fire carries. */
record DueStep(OpenRun run, int position, Job job) {
    private static final int INPUTS_PER_STEP = 64_000;

    /** Shared by the steps of a large flow, since they may all start in one transaction. */
    private static final int INPUTS_PER_FLOW = 8_000_000;

    private static final int SHORTEST_INPUT = 40;

    /** Adds how much of which steps' messages the fire needs. Its own step is there for its shards. */
    void addNeeds(Map<FlowStepStore.Key, Integer> lengths) {
        lengths.merge(run.key(position), 0, Math::max);
        run.graph().parents(position).forEach(parent -> lengths.merge(run.key(parent), inputLength() + 1, Math::max));
        quotedSteps().values().forEach(step -> lengths.put(run.key(step), Messages.MAX_LENGTH));
    }

    NewFire fire(Map<FlowStepStore.Key, FlowStepStore.Result> results, Instant now) {
        FlowRun.Occasion occasion = run.stored.occasion();
        Map<String, String> quoted = new HashMap<>();
        quotedSteps().forEach((name, step) -> quoted.put(name, message(results, step)));
        String param = new Placeholders(
                        occasion.businessDate(),
                        occasion.scheduledAt().atZone(run.stored.version().zone()),
                        occasion.flowParam(),
                        quoted)
                .fill(template(), JobSpec.MAX_PARAM);
        FireDetail detail = new FireDetail(
                step().param() == null && param.equals(template()) ? null : param,
                null,
                null,
                null,
                run.stored.id(),
                step().name(),
                occasion.flowParam(),
                occasion.businessDate(),
                inputs(results));
        FlowStepStore.Result earlier = results.get(run.key(position));
        List<Shard> again = earlier == null || earlier.shards() == null
                ? List.of()
                : earlier.shards().toRunAgain();
        return again.isEmpty()
                ? NewFire.of(job, Trigger.FLOW, occasion.scheduledAt(), now, detail)
                : new NewFire(job, Trigger.FLOW, occasion.scheduledAt(), now, detail, again);
    }

    private FlowStep step() {
        return run.graph().step(position);
    }

    private String template() {
        return step().paramFor(job);
    }

    /** A step's own parameter was checked when the flow was saved. Its job's can change at any time. */
    private Map<String, Integer> quotedSteps() {
        Map<String, Integer> steps = new HashMap<>();
        for (String name : Placeholders.steps(template())) {
            Integer quoted = run.graph().position(name);
            if (quoted == null || (step().param() == null && !run.graph().follows(position, quoted))) {
                throw new InvalidInput("", Placeholders.notEarlier(name));
            }
            steps.put(name, quoted);
        }
        return steps;
    }

    private Map<String, String> inputs(Map<FlowStepStore.Key, FlowStepStore.Result> results) {
        Map<String, String> inputs = new LinkedHashMap<>();
        int room = inputRoom();
        for (int parent : run.graph().parents(position)) {
            String message = Messages.cut(message(results, parent), inputLength());
            if (!message.isEmpty() && room > 0) {
                inputs.put(run.graph().step(parent).name(), message);
                room -= message.length();
            }
        }
        return inputs;
    }

    private int inputRoom() {
        return Math.min(
                INPUTS_PER_STEP,
                INPUTS_PER_FLOW / run.graph().size() / job.spec().routing().shards());
    }

    private int inputLength() {
        return Math.max(
                SHORTEST_INPUT, inputRoom() / run.graph().parents(position).size());
    }

    private String message(Map<FlowStepStore.Key, FlowStepStore.Result> results, int step) {
        FlowStepStore.Result result = results.get(run.key(step));
        return result == null ? "" : result.message();
    }
}
