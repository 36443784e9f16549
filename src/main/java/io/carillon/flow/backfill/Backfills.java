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
import io.carillon.core.job.ShownSettings;
import io.carillon.flow.FlowTriggers;
import io.carillon.flow.definition.FlowSpec;
import io.carillon.flow.definition.FlowVersion;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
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
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs jobs and flows for past dates. The fires are stored at once, and take their turns oldest first. */
public final class Backfills {
    /**
     * What a backfill runs.
     *
     * @param leftOut how many instants an ordered flow passes over, because their dates have run
     * @param sequential whether each fire ends before the next starts
     * @param zone in which the days are counted
     * @param fireIds oldest first; empty for a dry run
     */
    public record Result(
            int count, int leftOut, int limit, boolean sequential, String zone, List<Day> first, List<Long> fireIds) {}

    private record Planned(List<NewFire> fires, int leftOut, ZoneId zone) {}

    private static final int DAYS_SHOWN = 100;

    public record Day(Instant scheduledAt, LocalDate businessDate) {}

    private final Backend backend;
    private final FlowTriggers flows;

    public Backfills(Backend backend, FlowTriggers flows) {
        this.backend = backend;
        this.flows = flows;
    }

    public Future<Result> run(Work work, BackfillOrder order) {
        return backend.jobs().current(work.tx(), List.of(order.id())).compose(found -> {
            Job job = JobRights.require(work.who(), Role.OPERATOR, order.kind(), order.id(), found.get(order.id()));
            Triggers.requireReadable(job);
            ShownSettings.refuseHidden(job.spec(), order.param());
            Instant now = backend.clock().instant().truncatedTo(ChronoUnit.MILLIS);
            return (job.spec().isFlow() ? ofFlow(work, job, order, now) : ofJob(work, job, order, now))
                    .compose(planned -> store(work, job, order, planned));
        });
    }

    private Future<Planned> ofFlow(Work work, Job flow, BackfillOrder order, Instant now) {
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
                        }))
                        .compose(fires -> version.definition().ordered() && !order.repeat() && !fires.isEmpty()
                                ? withoutTaken(work, fires, version)
                                : Future.succeededFuture(new Planned(fires, 0, version.zone()))));
    }

    private Future<Planned> withoutTaken(Work work, List<NewFire> fires, FlowVersion version) {
        return flows.dates(work.tx(), version.flowId(), dateOf(fires.get(0))).map(dates -> {
            List<NewFire> left =
                    fires.stream().filter(fire -> !dates.isTaken(dateOf(fire))).toList();
            return new Planned(left, fires.size() - left.size(), version.zone());
        });
    }

    private static LocalDate dateOf(NewFire fire) {
        return Objects.requireNonNull(fire.detail().businessDate());
    }

    private Future<Planned> ofJob(Work work, Job job, BackfillOrder order, Instant now) {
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
                                    order.param() == null
                                            ? null
                                            : fill(order.param(), plan.dayOf(at), at.atZone(zone))))
                            .toList();
                })
                .map(fires -> new Planned(fires, 0, zone));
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
        FireDetail detail = new FireDetail(
                param,
                null,
                work.who().name(),
                null,
                null,
                null,
                null,
                businessDate,
                Map.of(),
                null,
                List.of(),
                null,
                null);
        return NewFire.of(job, Trigger.BACKFILL, at, now, detail);
    }

    private Future<Result> store(Work work, Job job, BackfillOrder order, Planned planned) {
        List<NewFire> fires = planned.fires();
        if (fires.stream().mapToLong(TextBudget::of).sum() > TextBudget.WHOLE) {
            throw new InvalidInput("param", Phrase.of("flow.backfillText", TextBudget.WHOLE));
        }
        List<Day> days = fires.stream()
                .limit(DAYS_SHOWN)
                .map(fire -> new Day(fire.scheduledAt(), dateOf(fire)))
                .toList();
        Overlap overlap = job.spec().overlap();
        boolean sequential = overlap.policy() != Overlap.Policy.ALLOW && overlap.scope() == Overlap.Scope.GROUP;
        Function<List<Long>, Result> result = ids -> new Result(
                fires.size(),
                planned.leftOut(),
                Backfill.limit(job),
                sequential,
                planned.zone().getId(),
                days,
                ids);
        if (order.dryRun() || fires.isEmpty()) {
            return Future.succeededFuture(result.apply(List.of()));
        }
        AuditEntry line = AuditEntry.of(work.who().name(), "backfill", job)
                .with(
                        null,
                        Map.of("from", order.from().toString(), "to", order.to().toString(), "count", fires.size()));
        return work.audit(line)
                .compose(audited -> backend.ledger().start(work.tx(), fires))
                .map(made -> result.apply(made.stream().map(Fire::id).toList()));
    }

    private <T> Future<T> offLoop(Supplier<T> work) {
        return backend.vertx().executeBlocking(work::get, false);
    }
}
