package io.carillon.run.rerun;

import io.carillon.core.Backend;
import io.carillon.core.Guards;
import io.carillon.core.Work;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Job;
import io.carillon.core.run.Period;
import io.carillon.core.run.RunState;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Locks;
import io.carillon.run.RunFilter;
import io.carillon.run.RunView;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs again what did not succeed in a period. It takes turns with {@link Reruns}, and makes each piece good as that would. */
record PeriodReruns(Backend backend, Guards guards, RerunStarter starter) {
    static final int MAX_RUNS = 10_000;
    private static final Set<RunState> USUAL_STATES =
            Set.of(RunState.FAILED, RunState.TIMED_OUT, RunState.LOST, RunState.SKIPPED);

    /** {@code unexpanded} are the skipped stretches whose instants are unknown, because their job's schedule has changed since. {@code more} tells that there are tasks left for another call. */
    public record Summary(int fires, int jobs, List<Long> unexpanded, boolean more) {}

    /** Repeats, once, all that the filter matches and that has not succeeded or been rerun. It needs {@code from} and {@code to}. */
    Future<Summary> matching(Work work, RunFilter filter, boolean dryRun) {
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
                : starter.start(work, plan)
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
                                Job job = RerunStarter.runnable(work, first.jobKind(), first.jobId(), jobs);
                                if (first.instants() > 1) {
                                    plan.addStretch(job, first, period, done);
                                } else {
                                    plan.addShards(job, first.detail(), shards);
                                }
                            }
                            return plan;
                        }));
    }

    private static Instant required(@Nullable Instant instant, String field) {
        if (instant == null) {
            throw new Value(field, null).expected(Phrase.of("run.anInstant"));
        }
        return instant;
    }
}
