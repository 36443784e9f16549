package io.carillon.flow.backfill;

import io.carillon.calendar.CalendarStore;
import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.NewFire;
import io.carillon.core.fire.TextBudget;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobRights;
import io.carillon.core.job.Overlap;
import io.carillon.core.job.Placeholders;
import io.carillon.flow.FlowRunActions;
import io.carillon.flow.definition.FlowSpec;
import io.carillon.input.InvalidInput;
import io.carillon.platform.auth.Role;
import io.carillon.run.trigger.Triggers;
import io.carillon.schedule.Schedule;
import io.vertx.core.Future;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs jobs and flows for past dates. The fires are stored at once, and take their turns oldest first. */
public final class Backfills {
    /**
     * What a backfill runs.
     *
     * @param fireIds in the same order; empty for a dry run
     * @param sequential whether each fire ends before the next starts
     */
    public record Result(List<Day> days, List<Long> fireIds, boolean sequential, int limit) {}

    public record Day(Instant scheduledAt, LocalDate businessDate) {}

    private final Backend backend;
    private final FlowRunActions flows;

    public Backfills(Backend backend, FlowRunActions flows) {
        this.backend = backend;
        this.flows = flows;
    }

    public Future<Result> run(Work work, BackfillOrder order) {
        return backend.jobs().current(work.tx(), List.of(order.id())).compose(found -> {
            Job job = JobRights.require(work.who(), Role.OPERATOR, order.kind(), order.id(), found.get(order.id()));
            Triggers.requireReadable(job);
            Instant now = backend.clock().instant().truncatedTo(ChronoUnit.MILLIS);
            return (job.spec().isFlow() ? ofFlow(work, job, order, now) : ofJob(work, job, order, now))
                    .compose(fires -> store(work, job, order, fires));
        });
    }

    private Future<List<NewFire>> ofFlow(Work work, Job flow, BackfillOrder order, Instant now) {
        return flows.runnable(work, flow, order.param() != null)
                .compose(version -> CalendarStore.named(work.tx(), Stream.of(version.calendar()))
                        .compose(calendars -> offLoop(() -> {
                            Backfill plan = Backfill.plan(flow, order.from(), order.to(), version.zone(), now);
                            return plan.instants().stream()
                                    .map(at -> fire(
                                            work,
                                            flow,
                                            at,
                                            now,
                                            version.businessDate(plan.dayOf(at), calendars),
                                            order.param()))
                                    .toList();
                        })));
    }

    private Future<List<NewFire>> ofJob(Work work, Job job, BackfillOrder order, Instant now) {
        if (order.param() != null) {
            JobRights.requireToSetParam(work.who(), job);
        }
        Schedule schedule = job.spec().schedule();
        ZoneId zone = schedule != null && schedule.ownZone() ? schedule.zone() : backend.zone();
        return offLoop(() -> {
            Backfill plan = Backfill.plan(job, order.from(), order.to(), zone, now);
            return plan.instants().stream()
                    .map(at -> fire(
                            work,
                            job,
                            at,
                            now,
                            plan.dayOf(at),
                            order.param() == null ? null : fill(order.param(), plan.dayOf(at), at.atZone(zone))))
                    .toList();
        });
    }

    private static String fill(String param, LocalDate day, ZonedDateTime at) {
        try {
            return new Placeholders(day, at, "", Map.of()).fill(param, FlowSpec.MAX_PARAM);
        } catch (InvalidInput e) {
            throw e.under("param");
        }
    }

    private static NewFire fire(
            Work work, Job job, Instant at, Instant now, LocalDate businessDate, @Nullable String param) {
        FireDetail detail =
                new FireDetail(param, null, work.who().name(), null, null, null, null, businessDate, Map.of());
        return NewFire.of(job, Trigger.BACKFILL, at, now, detail);
    }

    private Future<Result> store(Work work, Job job, BackfillOrder order, List<NewFire> fires) {
        if (fires.stream().mapToLong(TextBudget::of).sum() > TextBudget.WHOLE) {
            throw new InvalidInput(
                    "param",
                    "with this node's heap, the runs of one backfill hold at most " + TextBudget.WHOLE
                            + " characters of it together; split the range");
        }
        List<Day> days = fires.stream()
                .map(fire -> new Day(
                        fire.scheduledAt(), Objects.requireNonNull(fire.detail().businessDate())))
                .toList();
        Overlap overlap = job.spec().overlap();
        boolean sequential = overlap.policy() != Overlap.Policy.ALLOW && overlap.scope() == Overlap.Scope.GROUP;
        if (order.dryRun() || fires.isEmpty()) {
            return Future.succeededFuture(new Result(days, List.of(), sequential, Backfill.limit(job)));
        }
        AuditEntry line = AuditEntry.of(work.who().name(), "backfill", job)
                .with(
                        null,
                        Map.of("from", order.from().toString(), "to", order.to().toString(), "count", fires.size()));
        return work.audit(line)
                .compose(audited -> backend.ledger().start(work.tx(), fires))
                .map(made -> new Result(days, made.stream().map(Fire::id).toList(), sequential, Backfill.limit(job)));
    }

    private <T> Future<T> offLoop(Supplier<T> work) {
        return backend.vertx().executeBlocking(work::get, false);
    }
}
