package io.carillon.flow;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.NewFire;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobRights;
import io.carillon.flow.definition.FlowVersion;
import io.carillon.flow.definition.FlowVersionStore;
import io.carillon.flow.definition.StepRights;
import io.carillon.flow.run.FlowRunDrafts;
import io.carillon.flow.run.FlowRunner;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Tx;
import io.carillon.run.trigger.TriggerOrder;
import io.carillon.run.trigger.Triggered;
import io.carillon.run.trigger.Triggers;
import io.vertx.core.Future;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Starts flow runs on request, and keeps an ordered flow from running a date twice or out of order unasked. */
public record FlowTriggers(Backend backend, Triggers triggers, FlowVersionStore versions) {
    /** What a trigger made. A dry run has no {@code flowRunId}, and tells in {@code conflict} why it would need {@code repeat}. */
    public record Started(
            @Nullable Long flowRunId,
            boolean duplicate,
            @Nullable LocalDate businessDate,
            @Nullable Phrase conflict) {}

    public Future<Started> trigger(Work work, FlowTrigger trigger) {
        TriggerOrder order = trigger.order();
        long id = order.jobId();
        return backend.jobs().current(work.tx(), List.of(id)).compose(found -> {
            Job flow = JobRights.require(work.who(), Role.OPERATOR, JobKind.FLOW, id, found.get(id));
            return runnable(work, flow, order.detail().param() != null)
                    .compose(version -> trigger.dryRun()
                            ? judge(
                                    work.tx(),
                                    new Fire(0, id, flow.groupId(), Trigger.MANUAL, backend.now(), order.detail()))
                            : triggers.all(work, List.of(order))
                                    .compose(made -> check(
                                            work.tx(),
                                            made.get(0),
                                            trigger.repeat()
                                                    || !version.definition().ordered())));
        });
    }

    /** The flow's definition, if the principal may run its steps. */
    public Future<FlowVersion> runnable(Work work, Job flow, boolean setsParam) {
        return versions.current(work.tx(), List.of(flow.id())).compose(current -> {
            FlowVersion version = current.get(flow.id());
            if (version == null) {
                throw Refusal.conflict(FlowRunner.UNREADABLE);
            }
            return new StepRights(backend.jobs(), versions)
                    .requireToRun(work, version, setsParam)
                    .map(version);
        });
    }

    /** See {@link DateOrder#read}. */
    public Future<DateOrder> dates(Tx tx, long flowId, LocalDate from) {
        return DateOrder.read(tx, drafts(), flowId, from, Set.of());
    }

    /** Refuses reruns of an ordered flow's own fires for a date that has run. All are of one flow. */
    Future<?> requireNewDates(Tx tx, List<NewFire> reruns) {
        Job flow = reruns.get(0).job();
        return drafts().of(
                        tx,
                        reruns.stream()
                                .map(fire -> new Fire(
                                        0,
                                        flow.id(),
                                        flow.groupId(),
                                        fire.trigger(),
                                        fire.scheduledAt(),
                                        fire.detail()))
                                .toList())
                .compose(runs -> {
                    List<LocalDate> dates = runs.stream()
                            .map(run -> run.occasion().businessDate())
                            .toList();
                    return dates(tx, flow.id(), Collections.min(dates))
                            .compose(order -> dates.stream()
                                    .map(order::repeated)
                                    .filter(Objects::nonNull)
                                    .findFirst()
                                    .map(clash -> Future.failedFuture(Refusal.conflict(
                                            Phrase.of("flow.rerunRepeats", Words.quote(flow.name()), clash))))
                                    .orElse(Future.succeededFuture()));
                });
    }

    /** The fire is stored first, so that a repeated idempotency key gets its first answer. A refusal rolls it back. */
    private Future<Started> check(Tx tx, Triggered made, boolean anyDate) {
        Started started = new Started(made.fireId(), made.duplicate(), null, null);
        if (made.duplicate() || anyDate) {
            return Future.succeededFuture(started);
        }
        return FlowRunViewStore.queued(tx, made.fireId())
                .compose(own -> judge(tx, own.get(0)))
                .map(verdict -> {
                    if (verdict.conflict() != null) {
                        throw Refusal.conflict(
                                new InvalidInput("businessDate", Phrase.of("flow.sayRepeat", verdict.conflict())));
                    }
                    return started;
                });
    }

    private Future<Started> judge(Tx tx, Fire fire) {
        return drafts().of(tx, List.of(fire)).compose(runs -> {
            LocalDate date = runs.get(0).occasion().businessDate();
            return runs.get(0).version().definition().ordered()
                    ? DateOrder.read(tx, drafts(), fire.jobId(), date, Set.of(fire.id()))
                            .map(order -> new Started(null, false, date, order.repeatedOrEarlier(date)))
                    : Future.succeededFuture(new Started(null, false, date, null));
        });
    }

    private FlowRunDrafts drafts() {
        return new FlowRunDrafts(backend.jobs(), versions);
    }
}
