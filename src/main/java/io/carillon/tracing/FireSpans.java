package io.carillon.tracing;

import io.carillon.core.fire.EndedFire;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.FireListener;
import io.carillon.core.fire.Traces;
import io.carillon.core.group.GroupStore;
import io.carillon.core.run.EndedRun;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.RunState;
import io.carillon.input.Words;
import io.carillon.platform.db.Tx;
import io.carillon.protocol.Messages;
import io.carillon.protocol.TraceParent;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Makes the spans of the runs and fires that a transaction ends, once it has committed. They hold no parameter. */
final class FireSpans implements FireListener {
    private static final int MESSAGE_LENGTH = 500;

    private final SpanExport export;
    private final SpanIds ids;
    private final Map<Integer, String> groups = new ConcurrentHashMap<>();

    FireSpans(SpanExport export, SpanIds ids) {
        this.export = export;
        this.ids = ids;
    }

    @Override
    public Future<?> ended(Tx tx, List<EndedRun> runs, List<EndedFire> fires) {
        Map<Long, TraceParent> traces = new HashMap<>();
        List<EndedRun> kept = runs.stream()
                .filter(run -> traces.computeIfAbsent(
                                run.run().fire().id(),
                                id -> ids.trace(Traces.Origin.of(run.run().fire())))
                        .sampled())
                .toList();
        List<EndedFire> keptFires = fires.stream()
                .filter(fire -> traceOf(fire.fire(), traces).sampled())
                .toList();
        List<Fire> flows = keptFires.stream()
                .filter(fire -> fire.job().spec().isFlow())
                .map(EndedFire::fire)
                .toList();
        List<Long> runIds = kept.stream().map(run -> run.run().id()).toList();
        return GroupStore.learnNames(
                        tx, kept.stream().map(run -> run.run().fire().groupId()), groups)
                .compose(named -> SpanStore.courses(tx, runIds))
                .compose(courses -> SpanStore.waitingSteps(tx, flows)
                        .onSuccess(steps -> tx.afterCommit(() -> {
                            kept.forEach(run -> send(
                                    run,
                                    traceOf(run.run().fire(), traces),
                                    courses.getOrDefault(run.run().id(), SpanStore.Course.UNKNOWN)));
                            keptFires.forEach(fire -> send(fire, traceOf(fire.fire(), traces)));
                            steps.forEach(step -> send(step, traceOf(step.flow(), traces)));
                        })));
    }

    /** When it was first due. A backfill, a step or a rerun is scheduled for an instant that may be long past. */
    static Instant startOf(Fire fire) {
        return Objects.requireNonNullElse(fire.detail().dueAt(), fire.scheduledAt());
    }

    private void send(EndedFire ended, TraceParent trace) {
        Fire fire = ended.fire();
        FireDetail detail = fire.detail();
        String name = detail.step() != null
                ? "step " + detail.step()
                : (ended.job().spec().isFlow() ? "flow " : "fire ")
                        + ended.job().name();
        Span span = export.start(
                        name,
                        SpanIds.span(trace, "fire", fire.id()),
                        TraceParent.parse(detail.traceparent()),
                        startOf(fire))
                .setAttribute("carillon.trigger", Words.of(fire.trigger()))
                .setAttribute("carillon.scheduled_at", fire.scheduledAt().toString());
        if (detail.task() != null) {
            span.setAttribute("carillon.task", detail.task());
        }
        if (detail.businessDate() != null) {
            span.setAttribute("carillon.business_date", detail.businessDate().toString());
        }
        describe(span, ended.lastRun(), ended.state(), ended.state().isFailure() ? ended.message() : "");
        span.end(later(startOf(fire), ended.lastRun().storedAt()));
    }

    /** A stock executor tells no start, so its attempt takes in the wait. A flow's own run is its fire. */
    private void send(EndedRun ended, TraceParent trace, SpanStore.Course course) {
        LiveRun run = ended.run();
        TraceParent fire = SpanIds.span(trace, "fire", run.fire().id());
        Instant endedAt = Objects.requireNonNullElse(ended.outcome().endedAt(), ended.storedAt());
        String executor = course.executor();
        Instant startedAt = Objects.requireNonNullElse(course.startedAt(), executor != null ? run.dueAt() : endedAt);
        Instant earlier = course.earlierEnd();
        if (earlier != null && earlier.isBefore(run.dueAt())) {
            export.start("backoff", SpanIds.span(trace, "backoff", run.id()), fire, earlier)
                    .end(run.dueAt());
        }
        if (startedAt.isAfter(run.dueAt())) {
            export.start("wait", SpanIds.span(trace, "wait", run.id()), fire, run.dueAt())
                    .setAttribute("carillon.run.id", run.id())
                    .end(startedAt);
        }
        if (executor != null) {
            Span span = export.start("run " + ended.job().name(), SpanIds.span(trace, "run", run.id()), fire, startedAt)
                    .setAttribute("carillon.run.id", run.id())
                    .setAttribute("carillon.attempt", run.attempt())
                    .setAttribute("carillon.shard", run.shard().index())
                    .setAttribute("carillon.executor", executor);
            describe(span, ended, ended.state(), ended.outcome().message());
            span.end(later(startedAt, endedAt));
        }
    }

    private void send(SpanStore.WaitingStep step, TraceParent trace) {
        TraceParent flow = SpanIds.span(trace, "fire", step.flow().id());
        export.start(step.name(), SpanIds.span(trace, step.name(), step.flow().id()), flow, step.from())
                .end(later(step.from(), step.to()));
    }

    private void describe(Span span, EndedRun run, RunState state, String message) {
        span.setAttribute("carillon.group", groups.getOrDefault(run.run().fire().groupId(), ""))
                .setAttribute("carillon.job", run.job().name())
                .setAttribute("carillon.fire.id", run.run().fire().id())
                .setAttribute("carillon.state", Words.of(state));
        if (state.isFailure()) {
            span.setStatus(StatusCode.ERROR, Messages.cut(message, MESSAGE_LENGTH));
        }
    }

    private static TraceParent traceOf(Fire fire, Map<Long, TraceParent> traces) {
        return Objects.requireNonNull(traces.get(fire.id()));
    }

    private static Instant later(Instant one, Instant other) {
        return one.isAfter(other) ? one : other;
    }
}
