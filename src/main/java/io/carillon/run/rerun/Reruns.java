package io.carillon.run.rerun;

import io.carillon.core.Backend;
import io.carillon.core.Guards;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.NewFire;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobRights;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.Period;
import io.carillon.core.run.RunState;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Locks;
import io.carillon.run.FireView;
import io.carillon.run.RunActions;
import io.carillon.run.RunFilter;
import io.carillon.run.RunView;
import io.carillon.run.RunViewStore;
import io.carillon.run.trigger.Triggers;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs work again, for the same scheduled instants and with the same inputs. Some of a fire's shards get further attempts
 * within that fire; a whole fire is repeated by a new one that links to it. Only a request for the whole fire, or for a
 * run that succeeded, repeats what has succeeded. Reruns take turns, so that two cannot both find the same work undone.
 */
public final class Reruns {
    public static final int MAX_RUNS = 10_000;
    private static final Set<RunState> USUAL_STATES =
            Set.of(RunState.FAILED, RunState.TIMED_OUT, RunState.LOST, RunState.SKIPPED);

    /** {@code unexpanded} are the skipped stretches whose instants are unknown, because their job's schedule has changed since. {@code more} tells that there are tasks left for another call. */
    public record Summary(int fires, int jobs, List<Long> unexpanded, boolean more) {}

    /** The fire in which the work goes on: the same one for a repair, else the new one. */
    public record Started(long fireId) {}

    private final Backend backend;
    private final Guards guards;

    public Reruns(Backend backend, Guards guards) {
        this.backend = backend;
        this.guards = guards;
    }

    /** Repeats one ended run's shard. */
    public Future<Started> run(Work work, long runId) {
        return Locks.reruns(work.tx())
                .compose(locked -> RunActions.find(work.tx(), work.who(), Role.OPERATOR, runId))
                .compose(run -> RunActions.findFire(work.tx(), work.who(), Role.OPERATOR, run.fireId())
                        .compose(fire -> {
                            requireEnded(run.state(), Phrase.of("run.run", runId));
                            RunView last = fire.lastAttempts().stream()
                                    .filter(each -> each.shardIndex() == run.shardIndex())
                                    .findFirst()
                                    .orElse(run);
                            if (last.id() != runId && (!last.state().isFinal() || last.state() == RunState.SUCCEEDED)) {
                                throw Refusal.conflict(Phrase.of(
                                        "run.madeGood", run.shardIndex(), fire.id(), last.id(), last.state()));
                            }
                            return (last.state() == RunState.SUCCEEDED
                                            ? Future.succeededFuture()
                                            : requireNotRepeated(work, fire))
                                    .compose(undone -> single(
                                            work,
                                            fire,
                                            (plan, job) -> plan.addShards(job, run.detail(), List.of(last))));
                        }));
    }

    /** Repeats an ended fire: whole, or only the shards that did not succeed. */
    public Future<Started> fire(Work work, long fireId, boolean onlyUnsuccessful) {
        return Locks.reruns(work.tx())
                .compose(locked -> RunActions.findFire(work.tx(), work.who(), Role.OPERATOR, fireId))
                .compose(fire -> {
                    requireEnded(fire.state(), Phrase.of("run.fire", fireId));
                    return onlyUnsuccessful ? unsuccessful(work, fire) : whole(work, fire);
                });
    }

    /** Repeats, once, all that the filter matches and that has not succeeded or been rerun. It needs {@code from} and {@code to}. */
    public Future<Summary> matching(Work work, RunFilter filter, boolean dryRun) {
        Period period = new Period(required(filter.from(), "from"), required(filter.to(), "to"));
        if (filter.states().stream().anyMatch(state -> !state.isFinal() || state == RunState.SUCCEEDED)) {
            throw new InvalidInput("state", Phrase.of("run.rerunStates"));
        }
        RunFilter wanted = new RunFilter(
                filter.job(),
                null,
                filter.states().isEmpty() ? USUAL_STATES : filter.states(),
                filter.fire(),
                null,
                null,
                filter.trigger());
        return Locks.reruns(work.tx())
                .compose(locked -> work.scope(filter.group()))
                .compose(scope ->
                        RerunStore.outstanding(work.tx(), wanted, period, scope, MAX_RUNS + 1L, RerunPlan::tooMuchText))
                .compose(records -> {
                    // Any number of tasks may share an instant, so a narrower period would not help.
                    boolean more = filter.trigger() == Trigger.TASK && records.size() > MAX_RUNS;
                    return plan(work, more ? records.subList(0, MAX_RUNS) : records, period)
                            .compose(plan -> startAll(work, plan, more, dryRun));
                });
    }

    private Future<Summary> startAll(Work work, RerunPlan plan, boolean more, boolean dryRun) {
        Summary summary = new Summary(
                plan.fires().size() + plan.repairs().size(), plan.instants().size(), plan.unexpanded(), more);
        return dryRun
                ? Future.succeededFuture(summary)
                : start(work, plan)
                        .compose(fires -> guards.ask(guard -> guard.rerunInBulk(work, fires)))
                        .map(summary);
    }

    private Future<RerunPlan> plan(Work work, List<RunView> records, Period period) {
        if (records.size() > MAX_RUNS) {
            throw RerunPlan.tooMany();
        }
        Map<Long, List<RunView>> byFire =
                records.stream().collect(Collectors.groupingBy(RunView::fireId, TreeMap::new, Collectors.toList()));
        return RerunStore.repeats(
                        work.tx(),
                        records.stream().filter(run -> run.instants() > 1).toList())
                .compose(done -> backend.jobs()
                        .current(
                                work.tx(),
                                records.stream().map(RunView::jobId).distinct().toList())
                        .map(jobs -> {
                            RerunPlan plan =
                                    new RerunPlan(work.who(), backend.clock().instant());
                            for (List<RunView> shards : byFire.values()) {
                                RunView first = shards.get(0);
                                work.who().require(Role.OPERATOR, first.groupId(), Phrase.of("run.run", first.id()));
                                Job job = runnable(work, first.jobKind(), first.jobId(), jobs);
                                if (first.instants() > 1) {
                                    plan.addStretch(job, first, period, done);
                                } else {
                                    plan.addShards(job, first.detail(), shards);
                                }
                            }
                            return plan;
                        }));
    }

    /** A new fire has one parameter, so it cannot stand for the items of a fan-out. */
    private Future<Started> whole(Work work, FireView fire) {
        String step = fire.detail().step();
        return (step == null ? Future.succeededFuture(false) : RerunStore.hasItems(work.tx(), fire.id()))
                .compose(items -> items
                        ? Future.failedFuture(Refusal.conflict(Phrase.of(
                                "flow.resumeInstead",
                                Words.quote(step),
                                Objects.requireNonNull(fire.detail().flowRunId()))))
                        : single(
                                work,
                                fire,
                                (plan, job) -> plan.addWhole(
                                        job, fire.detail(), fire.id(), fire.scheduledAt(), fire.state())));
    }

    private Future<Started> unsuccessful(Work work, FireView fire) {
        List<RunView> shards = fire.lastAttempts().stream()
                .filter(run -> run.state() != RunState.SUCCEEDED)
                .toList();
        if (shards.isEmpty()) {
            throw Refusal.conflict(Phrase.of("run.allSucceeded", fire.id()));
        }
        RunView first = shards.get(0);
        if (fire.jobKind() == JobKind.FLOW && first.state() != RunState.SKIPPED) {
            throw Refusal.conflict(Phrase.of("run.resumeInstead", fire.id()));
        }
        if (first.shardTotal() <= 1 && first.succeededLate()) {
            throw Refusal.conflict(Phrase.of("run.succeededLate", first.id()));
        }
        return requireNotRepeated(work, fire)
                .compose(undone -> single(work, fire, (plan, job) -> plan.addShards(job, fire.detail(), shards)))
                .compose(started -> acceptLateSuccesses(work, fire, shards).map(started));
    }

    /** The further attempt at a shard whose success came late takes that result, and is never sent. */
    private Future<?> acceptLateSuccesses(Work work, FireView fire, List<RunView> repaired) {
        Map<Integer, RunView.LateResult> late = repaired.stream()
                .filter(RunView::succeededLate)
                .collect(Collectors.toMap(RunView::shardIndex, run -> Objects.requireNonNull(run.lateResult())));
        if (late.isEmpty()) {
            return Future.succeededFuture();
        }
        return RunViewStore.ofFire(work.tx(), fire.id())
                .compose(runs -> backend.ledger()
                        .end(
                                work.tx(),
                                runs.stream()
                                        .filter(run -> !run.state().isFinal() && late.containsKey(run.shardIndex()))
                                        .map(run -> Outcome.of(
                                                run.id(),
                                                run.groupId(),
                                                RunState.SUCCEEDED,
                                                Phrase.verbatim(Objects.requireNonNull(late.get(run.shardIndex()))
                                                        .message())))
                                        .toList()));
    }

    /**
     * Once a fire has been run again whole, its work goes on in the newest fire of that line. A fire of a single run may be
     * repeated anew for as long as that has failed too, since it has no part that could succeed twice.
     */
    private static Future<Void> requireNotRepeated(Work work, FireView fire) {
        Future<Void> checked = Future.succeededFuture();
        List<Long> repeats = new ArrayList<>(fire.repeatedBy());
        Collections.reverse(repeats);
        for (long id : repeats) {
            checked = checked.compose(before -> RunViewStore.ofFire(work.tx(), id))
                    .compose(runs -> {
                        if (runs.isEmpty()) {
                            return Future.succeededFuture();
                        }
                        FireView later = FireView.of(runs.get(0), runs, List.of());
                        boolean allFailed = runs.stream()
                                .allMatch(run -> run.state().isFinal()
                                        && run.state() != RunState.SUCCEEDED
                                        && !run.succeededLate());
                        return allFailed && fire.runs().get(0).shardTotal() <= 1
                                ? Future.succeededFuture()
                                : Future.failedFuture(
                                        Refusal.conflict(Phrase.of("run.repeated", fire.id(), id, later.state())));
                    });
        }
        return checked;
    }

    private Future<Started> single(Work work, FireView fire, BiConsumer<RerunPlan, Job> adding) {
        return backend.jobs().current(work.tx(), List.of(fire.jobId())).compose(jobs -> {
            RerunPlan plan = new RerunPlan(work.who(), backend.now());
            adding.accept(plan, runnable(work, fire.jobKind(), fire.jobId(), jobs));
            return start(work, plan).map(made -> new Started(made.get(0).id()));
        });
    }

    /** Gives the fires that it has made or repaired. */
    private Future<List<Fire>> start(Work work, RerunPlan plan) {
        List<NewFire> fires = plan.fires();
        fires.forEach(fire -> requireParamRight(work, fire.job(), fire.detail()));
        plan.repairs().forEach(repair -> requireParamRight(work, repair.job(), repair.detail()));
        List<Long> shards = plan.repairs().stream()
                .flatMap(repair -> repair.shards().stream())
                .map(RunView::id)
                .toList();
        return guards.ask(guard -> guard.rerunning(work, fires))
                .compose(allowed -> work.audit(auditLines(work, plan)))
                .compose(audited -> backend.ledger().repair(work.tx(), shards, plan.now()))
                .compose(repairs -> backend.ledger()
                        .start(work.tx(), fires)
                        .map(made -> Stream.concat(
                                        repairs.stream().map(LiveRun::fire).distinct(), made.stream())
                                .toList()))
                .compose(all -> {
                    List<Fire> steps = all.stream()
                            .filter(fire -> fire.detail().step() != null)
                            .toList();
                    return steps.isEmpty()
                            ? Future.succeededFuture(all)
                            : guards.ask(guard -> guard.stepsRunAgain(work, steps))
                                    .map(all);
                });
    }

    /** One for each job. */
    private static List<AuditEntry> auditLines(Work work, RerunPlan plan) {
        List<AuditEntry> lines = new ArrayList<>();
        plan.instants()
                .forEach((job, instants) -> lines.add(AuditEntry.of(work.who().name(), "rerun", job)
                        .with(
                                null,
                                Map.of(
                                        "fires",
                                        instants.size(),
                                        "first",
                                        instants.get(0).toString(),
                                        "last",
                                        instants.get(instants.size() - 1).toString()))));
        return lines;
    }

    private static void requireParamRight(Work work, Job job, FireDetail detail) {
        if (detail.param() != null && !detail.param().equals(job.spec().param())) {
            JobRights.requireToSetParam(work.who(), job);
        }
    }

    private static Job runnable(Work work, JobKind kind, long jobId, Map<Long, Job> jobs) {
        Job job = JobRights.require(work.who(), Role.OPERATOR, kind, jobId, jobs.get(jobId));
        Triggers.requireReadable(job);
        return job;
    }

    private static void requireEnded(RunState state, Phrase what) {
        if (!state.isFinal()) {
            throw Refusal.conflict(Phrase.of("run.notEnded", what, state));
        }
    }

    private static Instant required(@Nullable Instant instant, String field) {
        if (instant == null) {
            throw new Value(field, null).expected(Phrase.of("run.anInstant"));
        }
        return instant;
    }
}
