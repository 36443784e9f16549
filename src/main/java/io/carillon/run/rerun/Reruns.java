package io.carillon.run.rerun;

import io.carillon.core.Backend;
import io.carillon.core.Guards;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.NewFire;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobRights;
import io.carillon.core.run.Period;
import io.carillon.core.run.RunState;
import io.carillon.input.InvalidInput;
import io.carillon.input.Refusal;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Locks;
import io.carillon.run.RunActions;
import io.carillon.run.RunFilter;
import io.carillon.run.RunView;
import io.carillon.run.trigger.Triggers;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs fires again, for the same scheduled instants and with the same inputs. */
public final class Reruns {
    public static final int MAX_RUNS = 10_000;
    private static final Set<RunState> USUAL_STATES =
            Set.of(RunState.FAILED, RunState.TIMED_OUT, RunState.LOST, RunState.SKIPPED);

    /** {@code unexpanded} are the skipped stretches whose instants are unknown, because their job's schedule has changed since. */
    public record Summary(int fires, int jobs, List<Long> unexpanded) {}

    private final Backend backend;
    private final Guards guards;

    public Reruns(Backend backend, Guards guards) {
        this.backend = backend;
        this.guards = guards;
    }

    /** Repeats one ended run's shard. Gives the new fire's id. */
    public Future<Long> run(Work work, long runId) {
        return RunActions.find(work.tx(), work.who(), Role.OPERATOR, runId).compose(run -> {
            requireEnded(run.state(), "run " + runId);
            return single(
                    work, run.jobKind(), run.jobId(), (plan, job) -> plan.addShards(job, run.detail(), List.of(run)));
        });
    }

    /** Repeats an ended fire: whole, or only the shards that did not succeed. Gives the new fire's id. */
    public Future<Long> fire(Work work, long fireId, boolean onlyUnsuccessful) {
        return RunActions.findFire(work.tx(), work.who(), Role.OPERATOR, fireId).compose(fire -> {
            requireEnded(fire.state(), "fire " + fireId);
            if (!onlyUnsuccessful) {
                return single(
                        work,
                        fire.jobKind(),
                        fire.jobId(),
                        (plan, job) -> plan.addWhole(job, fire.detail(), fireId, fire.scheduledAt()));
            }
            if (fire.state() == RunState.SUCCEEDED) {
                throw Refusal.conflict("Every shard of fire " + fireId + " succeeded");
            }
            Set<Integer> succeeded = fire.runs().stream()
                    .filter(run -> run.state() == RunState.SUCCEEDED)
                    .map(RunView::shardIndex)
                    .collect(Collectors.toSet());
            List<RunView> others = fire.runs().stream()
                    .filter(run -> !succeeded.contains(run.shardIndex()))
                    .toList();
            return single(
                    work, fire.jobKind(), fire.jobId(), (plan, job) -> plan.addShards(job, fire.detail(), others));
        });
    }

    /** Repeats, once, all that the filter matches and that has not succeeded or been rerun. It needs {@code from} and {@code to}. */
    public Future<Summary> matching(Work work, RunFilter filter, boolean dryRun) {
        Period period = new Period(required(filter.from(), "from"), required(filter.to(), "to"));
        if (filter.states().stream().anyMatch(state -> !state.isFinal() || state == RunState.SUCCEEDED)) {
            throw new InvalidInput("state", "expected failed, timed_out, lost, skipped, killed or cancelled");
        }
        RunFilter wanted = new RunFilter(
                filter.job(),
                null,
                filter.states().isEmpty() ? USUAL_STATES : filter.states(),
                filter.fire(),
                null,
                null);
        return Locks.reruns(work.tx())
                .compose(locked -> work.scope(filter.group()))
                .compose(scope ->
                        RerunStore.outstanding(work.tx(), wanted, period, scope, MAX_RUNS + 1L, RerunPlan::tooMuchText))
                .compose(records -> plan(work, records, period))
                .compose(plan -> {
                    List<NewFire> fires = plan.fires();
                    Summary summary = new Summary(
                            fires.size(),
                            (int) fires.stream()
                                    .map(fire -> fire.job().id())
                                    .distinct()
                                    .count(),
                            plan.unexpanded());
                    return dryRun
                            ? Future.succeededFuture(summary)
                            : start(work, fires).map(summary);
                });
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
                                work.who().require(Role.OPERATOR, first.groupId(), "run " + first.id());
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

    private Future<Long> single(Work work, JobKind kind, long jobId, BiConsumer<RerunPlan, Job> adding) {
        return backend.jobs().current(work.tx(), List.of(jobId)).compose(jobs -> {
            RerunPlan plan = new RerunPlan(work.who(), backend.clock().instant());
            adding.accept(plan, runnable(work, kind, jobId, jobs));
            return start(work, plan.fires()).map(made -> made.get(0).id());
        });
    }

    /** One audit line for each job. */
    private Future<List<Fire>> start(Work work, List<NewFire> fires) {
        fires.stream()
                .filter(fire -> fire.detail().param() != null
                        && !fire.detail().param().equals(fire.job().spec().param()))
                .forEach(fire -> JobRights.requireToSetParam(work.who(), fire.job()));
        List<AuditEntry> lines = fires.stream()
                .collect(Collectors.groupingBy(fire -> fire.job().id(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(own -> AuditEntry.of(work.who().name(), "rerun", own.get(0).job())
                        .with(
                                null,
                                Map.of(
                                        "fires",
                                        own.size(),
                                        "first",
                                        own.get(0).scheduledAt().toString(),
                                        "last",
                                        own.get(own.size() - 1).scheduledAt().toString())))
                .toList();

        return guards.ask(guard -> guard.rerunning(work, fires))
                .compose(allowed -> work.audit(lines))
                .compose(audited -> backend.ledger().start(work.tx(), fires));
    }

    private static Job runnable(Work work, JobKind kind, long jobId, Map<Long, Job> jobs) {
        Job job = JobRights.require(work.who(), Role.OPERATOR, kind, jobId, jobs.get(jobId));
        Triggers.requireReadable(job);
        return job;
    }

    private static void requireEnded(RunState state, String what) {
        if (!state.isFinal()) {
            throw Refusal.conflict("The " + what + " has not ended; it is " + Words.of(state));
        }
    }

    private static Instant required(@Nullable Instant instant, String field) {
        if (instant == null) {
            throw new Value(field, null).expected("an instant");
        }
        return instant;
    }
}
