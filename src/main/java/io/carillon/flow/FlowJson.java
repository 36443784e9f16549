package io.carillon.flow;

import io.carillon.core.job.ShownSettings;
import io.carillon.flow.definition.FlowDefinition;
import io.carillon.flow.definition.FlowInput;
import io.carillon.flow.definition.FlowSpec;
import io.carillon.flow.definition.FlowVersion;
import io.carillon.flow.run.FlowRun;
import io.carillon.flow.run.FlowRunner;
import io.carillon.flow.run.StepRecord;
import io.carillon.flow.run.StepState;
import io.carillon.flow.timeline.FlowTimeline;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.job.JobJson;
import io.carillon.protocol.HttpCredentials;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Flows and flow runs as the API shows them. */
final class FlowJson {
    /** What a reply adds to the settings. They are passed over, so that a reply can be sent back. */
    private static final List<String> SHOWN = Stream.concat(
                    JobJson.SHOWN.stream().filter(field -> !field.matches("scriptVersion|warning")),
                    Stream.of("stepCount", "lastRun", "zone"))
            .toList();

    static final Shape SHAPE = new Shape("Flow").including(FlowInput.SHAPE).passingOver(SHOWN);

    private final ZoneId zone;
    private final JobJson jobs;

    FlowJson(ZoneId zone, Locale locale) {
        this.zone = zone;
        jobs = new JobJson(zone, locale);
    }

    FlowInput read(Value flow) {
        return FlowInput.read(SHAPE.check(flow), zone);
    }

    Map<String, Object> show(FlowView view) {
        Map<String, Object> shown = jobs.show(view.flow());
        shown.keySet().retainAll(SHAPE.accepted());
        FlowDefinition definition = view.definition();
        if (definition == null) {
            shown.put("problem", FlowRunner.UNREADABLE);
        } else {
            Map<String, Object> settings = new FlowSpec(view.flow().job().spec(), definition).toMap();
            shown.keySet().removeIf(field -> FlowSpec.SHAPE.names().contains(field) && !settings.containsKey(field));
            shown.putAll(ShownSettings.of(settings));
            shown.put("stepCount", definition.graph().size());
        }
        shown.put(
                "zone",
                definition == null
                        ? zone.getId()
                        : new FlowSpec(view.flow().job().spec(), definition)
                                .zone(zone)
                                .getId());
        shown.put("lastRun", view.lastRun() == null ? null : head(view.lastRun()));
        return shown;
    }

    Map<String, Object> showWithoutSteps(FlowView view) {
        Map<String, Object> shown = show(view);
        shown.remove("steps");
        return shown;
    }

    static Map<String, Object> showRun(FlowRunView view) {
        FlowRunView.Detail detail = Objects.requireNonNull(view.detail());
        Map<String, Object> shown = run(view, position -> step(view, detail, position));
        boolean ahead = view.run().standing().goesOn();
        shown.put("projectedEndAt", ahead ? detail.timeline().end() : null);
        shown.put("stepsWithoutHistory", ahead ? detail.timeline().withoutHistory() : 0);
        shown.put("deadlineAt", detail.deadline());
        shown.put("involvesCaller", detail.involvesCaller());
        return shown;
    }

    static Map<String, Object> showStates(FlowRunView view) {
        record Cell(String name, StepState state) {}
        FlowRun run = view.run();
        return run(
                view, position -> new Cell(run.version().graph().step(position).name(), view.state(position)));
    }

    private static Map<String, Object> run(FlowRunView view, IntFunction<Object> step) {
        Map<String, Object> shown = head(view.run());
        shown.put("message", view.message());
        shown.put("group", view.group());
        shown.put("flow", view.flow());
        shown.put(
                "steps",
                IntStream.range(0, view.run().steps().size()).mapToObj(step).toList());
        return shown;
    }

    private static Map<String, Object> head(FlowRun run) {
        Map<String, Object> shown = new LinkedHashMap<>();
        shown.put("id", run.id());
        shown.put("flowId", run.flowId());
        shown.put("flowVersion", run.version().number());
        shown.put("state", run.standing().state());
        shown.put("holding", run.standing().isHolding());
        shown.put("givenUp", run.standing().isGivenUp());
        shown.put("message", run.standing().message());
        shown.put("businessDate", run.occasion().businessDate());
        shown.put("flowParam", HttpCredentials.hideInFire(run.occasion().flowParam()));
        shown.put("trigger", run.occasion().trigger());
        shown.put("by", run.occasion().by());
        FlowRun.Parent parent = run.occasion().parent();
        shown.put("parentRunId", parent == null ? null : parent.flowRunId());
        shown.put("scheduledAt", run.occasion().scheduledAt());
        shown.put("startedAt", run.standing().startedAt());
        shown.put("endedAt", run.standing().endedAt());
        return shown;
    }

    private static Map<String, Object> step(FlowRunView view, FlowRunView.Detail detail, int position) {
        FlowRun run = view.run();
        long jobId = run.version().jobIds().get(position);
        StepRecord record = detail.records().getOrDefault(position, StepRecord.NONE);
        Map<String, Object> shown =
                ShownSettings.of(run.version().graph().step(position).toMap());
        boolean isJob = run.version().graph().step(position).job() != null;
        shown.put("jobId", isJob ? jobId : null);
        shown.put("flowId", isJob || jobId == FlowVersion.NO_JOB ? null : jobId);
        shown.put("flowRunId", record.subRunId());
        shown.put("state", view.state(position));
        shown.put("waitingFor", view.waits().get(position));
        shown.put(
                "releasable",
                run.steps().get(position) == StepState.WATCHING
                        || detail.fileWaits().contains(position));
        shown.put("skip", run.skips().contains(position));
        shown.put("fireIds", record.fireIds());
        shown.put("startedAt", record.startedAt());
        shown.put("endedAt", record.endedAt());
        shown.put("message", record.message());
        shown.put("note", record.note());
        boolean ahead = run.standing().goesOn() && !run.steps().get(position).isSettled();
        FlowTimeline.Span span = detail.timeline().spans().get(position);
        shown.put("projectedStartAt", ahead ? span.from() : null);
        shown.put("projectedEndAt", ahead ? span.to() : null);
        shown.put(
                "critical",
                run.standing().startedAt() != null
                        && detail.timeline().critical().contains(position));
        return shown;
    }
}
