package io.carillon.flow;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.fire.Fire;
import io.carillon.core.job.Job;
import io.carillon.flow.definition.StepRights;
import io.carillon.flow.run.FlowControls;
import io.carillon.flow.run.FlowRun;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import io.carillon.platform.auth.Role;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Carries out operators' requests to flow runs. */
public record FlowRunActions(Backend backend, StepRights rights, FlowRunQueries queries, FlowControls controls) {
    /** Gives the flow run as the request leaves it. */
    public Future<FlowRunView> apply(Work work, FlowRunOrder order) {
        long id = order.flowRunId();
        String call = Words.of(order.verb()) + " flow-run " + id + " " + order.step();
        return work.once(
                        call,
                        order.idempotencyKey(),
                        () -> permitted(work, order).map(Map.of()))
                .compose(done -> queries.get(work.tx(), work.who(), id));
    }

    /** A rerun of a step's fire makes its flow run go on, so it needs the rights of a resume. */
    Future<?> followRerun(Work work, Fire stepFire) {
        return controls.followRerun(
                order(work, Objects.requireNonNull(stepFire.detail().flowRunId()), ""), stepFire);
    }

    private FlowControls.Order order(Work work, long flowRunId, String reason) {
        return new FlowControls.Order(
                work.tx(), flowRunId, work.who().name(), reason, run -> requireRights(work, run, true));
    }

    private Future<Void> permitted(Work work, FlowRunOrder order) {
        return queries.find(work.tx(), order.flowRunId())
                .compose(run -> requireRights(work, run, order.verb().startsSteps())
                        .compose(flow ->
                                carryOut(work, run, order).compose(done -> work.audit(auditLine(work, flow, order)))));
    }

    /** Gives the run's flow. */
    private Future<Job> requireRights(Work work, FlowRun run, boolean startsSteps) {
        return backend.jobs().current(work.tx(), List.of(run.flowId())).compose(found -> {
            Job flow = Objects.requireNonNull(found.get(run.flowId()));
            work.who().require(Role.OPERATOR, flow.groupId(), Phrase.of("flow.run", run.id()));
            return startsSteps
                    ? rights.requireToRun(work, run.version(), false).map(flow)
                    : Future.succeededFuture(flow);
        });
    }

    private Future<Void> carryOut(Work work, FlowRun run, FlowRunOrder order) {
        FlowControls.Order to = order(work, run.id(), order.reason());
        return switch (order.verb()) {
            case PAUSE -> controls.pause(to);
            case RESUME -> controls.resume(to);
            case CANCEL -> controls.cancel(to, run);
            case RERUN -> controls.rerun(to, order.step());
            case SKIP -> controls.skip(to, order.step());
            case APPROVE -> controls.approve(to, order.step());
            case REJECT -> controls.reject(to, order.step());
            case RELEASE ->
                queries.fileWaits(work.tx(), run).compose(files -> controls.release(to, order.step(), files));
        };
    }

    private static AuditEntry auditLine(Work work, Job flow, FlowRunOrder order) {
        Map<String, String> details = new TreeMap<>(Map.of("step", order.step(), "reason", order.reason()));
        details.values().removeIf(String::isEmpty);
        return new AuditEntry(
                work.who().name(),
                order.verb() == FlowRunOrder.Verb.RELEASE ? "release_wait" : Words.of(order.verb()),
                "flow-run/" + order.flowRunId(),
                flow.name(),
                flow.groupId(),
                null,
                details);
    }
}
