package io.carillon.flow;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobRights;
import io.carillon.flow.definition.FlowSpec;
import io.carillon.flow.definition.FlowVersion;
import io.carillon.flow.definition.FlowVersionStore;
import io.carillon.flow.definition.StepJobs;
import io.carillon.flow.run.FlowControls;
import io.carillon.flow.run.FlowRun;
import io.carillon.flow.run.FlowRunner;
import io.carillon.input.Refusal;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.run.trigger.TriggerOrder;
import io.carillon.run.trigger.Triggered;
import io.carillon.run.trigger.Triggers;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Starts flow runs, and carries out operators' requests to them. */
public final class FlowRunActions {
    private final Backend backend;
    private final Triggers triggers;
    private final FlowVersionStore versions;
    private final FlowRunQueries queries;
    private final FlowControls controls;

    public FlowRunActions(
            Backend backend,
            Triggers triggers,
            FlowVersionStore versions,
            FlowRunQueries queries,
            FlowControls controls) {
        this.backend = backend;
        this.triggers = triggers;
        this.versions = versions;
        this.queries = queries;
        this.controls = controls;
    }

    public static TriggerOrder readTrigger(Principal who, long flowId, Value order) {
        order.object("param", "businessDate", "idempotencyKey");
        FireDetail detail = new FireDetail(
                order.get("param").orNull(FlowSpec::param),
                null,
                who.name(),
                null,
                null,
                null,
                null,
                order.get("businessDate").orNull(Value::date),
                Map.of());
        return new TriggerOrder(
                who,
                JobKind.FLOW,
                flowId,
                detail,
                null,
                order.get("idempotencyKey").orNull(v -> v.line(200)));
    }

    /** The fire's id is the flow run's. */
    public Future<Triggered> trigger(Work work, TriggerOrder order) {
        long id = order.jobId();
        return backend.jobs()
                .current(work.tx(), List.of(id))
                .compose(found -> runnable(
                        work,
                        JobRights.require(work.who(), Role.OPERATOR, JobKind.FLOW, id, found.get(id)),
                        order.detail().param() != null))
                .compose(version -> triggers.all(work, List.of(order)))
                .map(made -> made.get(0));
    }

    /** Gives the flow run as the request leaves it. */
    public Future<FlowRunView> apply(Work work, FlowRunOrder order) {
        long id = order.flowRunId();
        return queries.find(work.tx(), id)
                .compose(run -> backend.jobs()
                        .current(work.tx(), List.of(run.flowId()))
                        .compose(found -> {
                            Job flow = Objects.requireNonNull(found.get(run.flowId()));
                            work.who().require(Role.OPERATOR, flow.groupId(), "flow run " + id);
                            Future<Void> allowed = order.verb().startsSteps()
                                    ? StepJobs.requireToRun(backend, work, run.version(), false)
                                    : Future.succeededFuture();
                            return allowed.compose(checked -> carryOut(
                                            new FlowControls.Order(
                                                    work.tx(),
                                                    flow,
                                                    id,
                                                    work.who().name()),
                                            run,
                                            order))
                                    .compose(done -> work.audit(auditLine(work, flow, order)));
                        }))
                .compose(audited -> queries.get(work.tx(), work.who(), id));
    }

    /** The flow's definition, if the principal may run its steps. */
    public Future<FlowVersion> runnable(Work work, Job flow, boolean setsParam) {
        return versions.current(work.tx(), List.of(flow.id())).compose(current -> {
            FlowVersion version = current.get(flow.id());
            if (version == null) {
                throw Refusal.conflict(FlowRunner.UNREADABLE);
            }
            return StepJobs.requireToRun(backend, work, version, setsParam).map(version);
        });
    }

    private Future<Void> carryOut(FlowControls.Order to, FlowRun run, FlowRunOrder order) {
        return switch (order.verb()) {
            case PAUSE -> controls.pause(to, order.reason());
            case RESUME -> controls.resume(to);
            case CANCEL -> controls.cancel(to, run, order.reason());
            case RERUN -> controls.rerun(to, order.step(), order.reason());
            case SKIP -> controls.skip(to, order.step(), order.reason());
            case APPROVE -> controls.approve(to, order.step(), order.reason());
            case REJECT -> controls.reject(to, order.step(), order.reason());
        };
    }

    private static AuditEntry auditLine(Work work, Job flow, FlowRunOrder order) {
        Map<String, String> details = new TreeMap<>(Map.of("step", order.step(), "reason", order.reason()));
        details.values().removeIf(String::isEmpty);
        return new AuditEntry(
                work.who().name(),
                Words.of(order.verb()),
                "flow-run/" + order.flowRunId(),
                flow.name(),
                flow.groupId(),
                null,
                details);
    }
}
