package io.carillon.flow.run;

import io.carillon.core.fire.FireLedger;
import io.carillon.core.fire.NewFire;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobStore;
import io.carillon.input.InvalidInput;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gives due steps their fires, with the same few statements however many there are. */
final class StepLauncher {
    private record Ready(OpenRun run, int position) {
        long jobId() {
            return run.stored.version().jobIds().get(position);
        }
    }

    private final JobStore jobs;
    private final FireLedger ledger;

    StepLauncher(JobStore jobs, FireLedger ledger) {
        this.jobs = jobs;
        this.ledger = ledger;
    }

    /** Records results and starts what follows from them. A step that cannot start fails, which may let others start. */
    Future<Void> advance(Tx tx, Collection<OpenRun> runs, Instant now) {
        List<FlowStepStore.Ended> ended =
                runs.stream().flatMap(run -> run.takeUnrecorded().stream()).toList();
        List<Ready> ready = runs.stream()
                .flatMap(run -> run.advance().stream().map(step -> new Ready(run, step)))
                .toList();
        Future<Void> recorded = FlowStepStore.ended(tx, ended, now);
        if (ready.isEmpty()) {
            return recorded;
        }
        return recorded.compose(done ->
                        jobs.current(tx, ready.stream().map(Ready::jobId).collect(Collectors.toSet())))
                .compose(byId -> start(tx, withJobs(ready, byId), now))
                .compose(started -> started == ready.size() ? Future.succeededFuture() : advance(tx, runs, now));
    }

    private static List<DueStep> withJobs(List<Ready> ready, Map<Long, Job> byId) {
        List<DueStep> due = new ArrayList<>();
        for (Ready step : ready) {
            Job job = byId.get(step.jobId());
            if (job == null || job.status() == Job.Status.DELETED) {
                step.run().settle(step.position(), StepState.FAILED, "Its job was deleted", null);
            } else if (job.problem() != null) {
                step.run().settle(step.position(), StepState.FAILED, job.problem(), null);
            } else {
                due.add(new DueStep(step.run(), step.position(), job));
            }
        }
        return due;
    }

    /** Gives how many it started. */
    private Future<Integer> start(Tx tx, List<DueStep> due, Instant now) {
        Map<FlowStepStore.Key, Integer> needs = new HashMap<>();
        List<DueStep> sound = unlessRefused(due, step -> step.addNeeds(needs));
        return FlowStepStore.results(tx, needs).compose(results -> {
            List<NewFire> fires = new ArrayList<>();
            List<DueStep> starting = unlessRefused(sound, step -> fires.add(step.fire(results, now)));
            return ledger.start(tx, fires)
                    .compose(made -> FlowStepStore.started(
                            tx,
                            IntStream.range(0, made.size())
                                    .mapToObj(i -> new FlowStepStore.Started(
                                            starting.get(i)
                                                    .run()
                                                    .key(starting.get(i).position()),
                                            made.get(i)))
                                    .toList(),
                            now))
                    .map(starting.size());
        });
    }

    /** Gives the steps for which the work went well. The others fail, and the transaction goes on. */
    private static List<DueStep> unlessRefused(List<DueStep> steps, Consumer<DueStep> work) {
        List<DueStep> sound = new ArrayList<>();
        for (DueStep step : steps) {
            try {
                work.accept(step);
                sound.add(step);
            } catch (InvalidInput e) {
                step.run().settle(step.position(), StepState.FAILED, "Its parameter: " + e.reason(), null);
            }
        }
        return sound;
    }
}
