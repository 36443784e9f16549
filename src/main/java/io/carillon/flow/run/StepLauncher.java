package io.carillon.flow.run;

import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireLedger;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobStore;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives due steps their fires and waits, with the same few statements however many there are. */
final class StepLauncher {
    private final JobStore jobs;
    private final FireLedger ledger;
    private final FlowRunStore store;

    StepLauncher(JobStore jobs, FireLedger ledger, FlowRunStore store) {
        this.jobs = jobs;
        this.ledger = ledger;
        this.store = store;
    }

    /** Records results and starts what follows from them. A step that ends without starting may let others start. */
    Future<Void> advance(Tx tx, Collection<OpenRun> runs, Instant now) {
        List<FlowStepStore.Ended> ended =
                runs.stream().flatMap(run -> run.takeUnrecorded().stream()).toList();
        Map<Boolean, List<OpenStep>> byFiring = runs.stream()
                .flatMap(run -> run.advance().stream().map(step -> new OpenStep(run, step)))
                .collect(Collectors.groupingBy(step -> step.definition().fires()));
        Future<Void> recorded = FlowStepStore.ended(tx, ended, now);
        if (byFiring.isEmpty()) {
            return recorded;
        }
        return recorded.compose(done -> StepWaits.begin(tx, jobs, byFiring.getOrDefault(false, List.of()), now))
                .compose(done -> fire(tx, byFiring.getOrDefault(true, List.of()), now))
                .compose(done -> advance(tx, runs, now));
    }

    private Future<?> fire(Tx tx, List<OpenStep> ready, Instant now) {
        if (ready.isEmpty()) {
            return Future.succeededFuture();
        }
        return jobs.current(tx, ready.stream().map(OpenStep::jobId).collect(Collectors.toSet()))
                .compose(byId -> {
                    Map<FlowStepStore.Key, Integer> needs = new HashMap<>();
                    List<DueStep> due = new ArrayList<>();
                    ready.forEach(step -> step.attempt(() -> {
                        DueStep one = new DueStep(
                                step.run(), step.position(), runnable(byId.get(step.jobId())), ledger.traces());
                        one.addNeeds(needs);
                        due.add(one);
                    }));
                    return FlowStepStore.results(tx, needs)
                            .compose(results ->
                                    subRuns(tx, due, results).map(subRuns -> launches(due, results, subRuns, now)))
                            .compose(launches -> start(tx, launches, now));
                });
    }

    private static Job runnable(@Nullable Job job) {
        if (job == null || job.status() == Job.Status.DELETED) {
            throw new InvalidInput("", Phrase.of("flow.jobDeleted"));
        }
        if (job.problem() != null) {
            throw new InvalidInput("", Phrase.of("flow.jobUnreadable", job.problem()));
        }
        return job;
    }

    /** Locks the runs that due steps' sub-flows have had before. */
    private Future<Map<Long, OpenRun>> subRuns(
            Tx tx, List<DueStep> due, Map<FlowStepStore.Key, FlowStepStore.Result> results) {
        return store.open(
                tx,
                due.stream()
                        .map(step -> results.getOrDefault(step.run().key(step.position()), FlowStepStore.Result.NONE)
                                .subRunId())
                        .filter(Objects::nonNull)
                        .toList());
    }

    private static List<DueStep.Launch> launches(
            List<DueStep> due,
            Map<FlowStepStore.Key, FlowStepStore.Result> results,
            Map<Long, OpenRun> subRuns,
            Instant now) {
        List<DueStep.Launch> launches = new ArrayList<>();
        for (DueStep step : due) {
            new OpenStep(step.run(), step.position())
                    .attempt(() -> step.launch(
                                    position ->
                                            results.getOrDefault(step.run().key(position), FlowStepStore.Result.NONE),
                                    subRuns,
                                    now)
                            .ifPresent(launches::add));
        }
        return launches;
    }

    private Future<?> start(Tx tx, List<DueStep.Launch> launches, Instant now) {
        return ledger.start(tx, launches.stream().map(DueStep.Launch::fire).toList())
                .compose(made -> {
                    List<FlowStepStore.Started> started = new ArrayList<>();
                    List<Future<?>> further = new ArrayList<>();
                    for (DueStep.Launch launch : launches) {
                        Fire fire = made.get(started.size());
                        DueStep step = launch.step();
                        started.add(new FlowStepStore.Started(
                                step.run().key(step.position()),
                                fire,
                                step.step().flow() == null ? null : FlowRun.idOf(fire)));
                        further.add(complete(tx, launch, fire));
                    }
                    return Future.join(further).compose(done -> FlowStepStore.started(tx, started, now));
                });
    }

    /** What the fire of a fan-out, or of a sub-flow that goes on, needs beyond its rows. */
    private static Future<?> complete(Tx tx, DueStep.Launch launch, Fire fire) {
        OpenRun resumed = launch.resumed();
        if (resumed != null) {
            resumed.standing = resumed.standing.queued(fire);
            return resumed.reset(tx, resumed.board.resume(), false)
                    .compose(reset -> FlowRunStore.put(tx, List.of(resumed.current())));
        }
        if (launch.items().isEmpty()) {
            return Future.succeededFuture();
        }
        Integer parallel = launch.step().step().parallel();
        Future<Integer> assigned = FanOutStore.assign(tx, fire, launch.items());
        return parallel == null ? assigned : assigned.compose(done -> FanOutStore.park(tx, fire, parallel));
    }
}
