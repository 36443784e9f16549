package io.carillon.flow.run;

import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.NewFire;
import io.carillon.core.fire.Shard;
import io.carillon.core.fire.TextBudget;
import io.carillon.core.fire.Traces;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobSpec;
import io.carillon.core.job.Placeholders;
import io.carillon.core.job.Route;
import io.carillon.flow.definition.FlowSpec;
import io.carillon.flow.definition.FlowStep;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.protocol.Messages;
import io.carillon.protocol.SecretParam;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A step that is about to get a fire of its job or sub-flow, and what that fire carries. */
record DueStep(OpenRun run, int position, Job job, Traces traces) {
    private static final int INPUTS_PER_STEP = 64_000;

    /** Shared by the steps of a large flow, since they may all start in one transaction. */
    private static final int INPUTS_PER_FLOW = 8_000_000;

    private static final int SHORTEST_INPUT = 40;

    /**
     * A fire to make.
     *
     * @param items the parameters of a fan-out's shards
     * @param resumed the run of the sub-flow that it goes on with
     */
    record Launch(
            DueStep step,
            NewFire fire,
            List<String> items,
            @Nullable OpenRun resumed) {}

    /** Adds how much of which steps' messages the fire needs. Its own step is there for what earlier fires achieved. */
    void addNeeds(Map<FlowStepStore.Key, Integer> lengths) {
        lengths.merge(run.key(position), 0, Math::max);
        inputSteps().forEach(parent -> lengths.merge(run.key(parent), inputLength(parent, 1) + 1, Math::max));
        Stream.concat(quotedSteps().values().stream(), Stream.ofNullable(source()))
                .forEach(step -> lengths.put(run.key(step), Messages.MAX_LIST + 1));
    }

    /** Empty if the step needs no fire, and has been settled. Fails with {@link InvalidInput} if it cannot have one. */
    Optional<Launch> launch(Function<Integer, FlowStepStore.Result> results, Map<Long, OpenRun> subRuns, Instant now) {
        FlowStepStore.Result earlier = results.apply(position);
        if (step().flow() != null) {
            return Optional.of(
                    subFlow(results, earlier.subRunId() == null ? null : subRuns.get(earlier.subRunId()), now));
        }
        Integer source = source();
        if (source != null) {
            return fanOut(results, source, now);
        }
        SecretParam param = SecretParam.saved(template(), text -> fill(text, results, JobSpec.MAX_PARAM));
        if (param.text().length() > JobSpec.MAX_PARAM) {
            throw badParam(Phrase.of("job.longOnceFilled", JobSpec.MAX_PARAM));
        }
        FireDetail detail = detail(results, job.spec().routing().shards())
                .withParam(step().param() == null && param.equals(SecretParam.saved(template())) ? null : param);
        List<Shard> again =
                earlier.shards() == null ? List.of() : earlier.shards().toRunAgain();
        NewFire fire = again.isEmpty()
                ? NewFire.of(job, Trigger.FLOW, occasion().scheduledAt(), now, detail)
                : new NewFire(job, Trigger.FLOW, occasion().scheduledAt(), now, detail, again);
        return Optional.of(new Launch(this, withinBudget(fire), List.of(), null));
    }

    FlowStep step() {
        return run.graph().step(position);
    }

    private Optional<Launch> fanOut(Function<Integer, FlowStepStore.Result> results, int source, Instant now) {
        if (job.spec().routing().route() == Route.BROADCAST) {
            throw new InvalidInput("", Phrase.of("flow.broadcastItems"));
        }
        List<String> items = FanOut.items(
                run.graph().step(source).name(), results.apply(source).message());
        ShardResults done = ShardResults.of(results.apply(position), items.size());
        List<Shard> left = done.toRunAgain();
        if (left.isEmpty()) {
            FanOut.join(run, position, done);
            return Optional.empty();
        }
        NewFire fire =
                new NewFire(job, Trigger.FLOW, occasion().scheduledAt(), now, detail(results, items.size()), left);
        return Optional.of(new Launch(this, withinBudget(fire), items, null));
    }

    /** A run of the sub-flow that has begun goes on, so that its steps that succeeded do not run again. */
    private Launch subFlow(Function<Integer, FlowStepStore.Result> results, @Nullable OpenRun earlier, Instant now) {
        OpenRun resumed = earlier == null || earlier.standing.startedAt() == null ? null : earlier;
        if (resumed != null && resumed.standing.fireId() != null) {
            throw new InvalidInput("", Phrase.of("flow.subFlowUnderWay", resumed.stored.id()));
        }
        FireDetail detail = new FireDetail(
                        null,
                        null,
                        occasion().by(),
                        resumed == null ? null : resumed.stored.id(),
                        run.stored.id(),
                        step().name(),
                        step().param() == null ? null : fill(template(), results, FlowSpec.MAX_PARAM),
                        occasion().businessDate(),
                        Map.of(),
                        null,
                        List.of(),
                        null,
                        null)
                .inTrace(traceparent());
        return new Launch(
                this, NewFire.of(job, Trigger.FLOW, occasion().scheduledAt(), now, detail), List.of(), resumed);
    }

    private FireDetail detail(Function<Integer, FlowStepStore.Result> results, int shards) {
        return new FireDetail(
                        null,
                        null,
                        null,
                        null,
                        run.stored.id(),
                        step().name(),
                        occasion().flowParam(),
                        occasion().businessDate(),
                        inputs(results, shards),
                        null,
                        List.of(),
                        null,
                        null)
                .inTrace(traceparent());
    }

    private @Nullable String traceparent() {
        return run.stored.traceUnder(Objects.requireNonNullElse(run.standing.fireId(), run.stored.id()), traces);
    }

    private String fill(String text, Function<Integer, FlowStepStore.Result> results, int maxLength) {
        Map<String, String> quoted = new HashMap<>();
        quotedSteps()
                .forEach((name, step) -> quoted.put(name, results.apply(step).message()));
        try {
            return new Placeholders(
                            occasion().businessDate(),
                            occasion().scheduledAt().atZone(run.stored.version().zone()),
                            occasion().flowParam(),
                            quoted)
                    .fill(text, maxLength);
        } catch (InvalidInput e) {
            throw badParam(e.reason());
        }
    }

    /** Every shard has a copy of the inputs. Other inputs are cut to fit, but a list never is. */
    private NewFire withinBudget(NewFire fire) {
        boolean unbounded = step().shardsFrom() != null || inputSteps().stream().anyMatch(run.graph()::givesList);
        if (unbounded && TextBudget.of(fire) > TextBudget.WHOLE) {
            throw new InvalidInput("", Phrase.of("flow.inputsTooLong", TextBudget.WHOLE, TextBudget.of(fire)));
        }
        return fire;
    }

    private FlowRun.Occasion occasion() {
        return run.stored.occasion();
    }

    private String template() {
        return step().paramFor(job);
    }

    private @Nullable Integer source() {
        String name = step().shardsFrom();
        return name == null ? null : run.graph().position(name);
    }

    /** A step's own parameter was checked when the flow was saved. Its job's can change at any time. */
    private Map<String, Integer> quotedSteps() {
        Map<String, Integer> steps = new HashMap<>();
        try {
            for (String name : Placeholders.steps(template())) {
                Integer quoted = run.graph().position(name);
                if (quoted == null || (step().param() == null && !run.graph().follows(position, quoted))) {
                    throw new InvalidInput("", Placeholders.notEarlier(name));
                }
                steps.put(name, quoted);
            }
        } catch (InvalidInput e) {
            throw badParam(e.reason());
        }
        return steps;
    }

    /** A fan-out's shards each get their item, and not the whole list. */
    private List<Integer> inputSteps() {
        return run.graph().parents(position).stream()
                .filter(parent -> !parent.equals(source()))
                .toList();
    }

    private Map<String, String> inputs(Function<Integer, FlowStepStore.Result> results, int shards) {
        Map<String, String> inputs = new LinkedHashMap<>();
        int room = inputRoom(shards);
        int lists = 0;
        for (int parent : inputSteps()) {
            String message = Messages.cut(results.apply(parent).message(), inputLength(parent, shards));
            if (run.graph().givesList(parent)) {
                inputs.put(run.graph().step(parent).name(), message);
                lists += message.length();
            } else if (!message.isEmpty() && room > 0) {
                inputs.put(run.graph().step(parent).name(), message);
                room -= message.length();
            }
        }
        if (lists > Messages.MAX_LIST) {
            throw new InvalidInput("", Phrase.of("flow.listsTooLong", lists, Messages.MAX_LIST));
        }
        return inputs;
    }

    private int inputRoom(int shards) {
        return Math.min(INPUTS_PER_STEP, INPUTS_PER_FLOW / run.graph().size() / shards);
    }

    private int inputLength(int parent, int shards) {
        return run.graph().givesList(parent)
                ? Messages.MAX_LIST
                : Math.max(
                        SHORTEST_INPUT,
                        inputRoom(shards) / run.graph().parents(position).size());
    }

    private static InvalidInput badParam(Phrase reason) {
        return new InvalidInput("", Phrase.of("flow.badParam", reason));
    }
}
