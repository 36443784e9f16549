package io.carillon.run.rerun;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobKind;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.RunState;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.input.Words;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Locks;
import io.carillon.run.FireView;
import io.carillon.run.RunActions;
import io.carillon.run.RunView;
import io.carillon.run.RunViewStore;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/**
 * Runs work again, for the same scheduled instants and with the same inputs. Some of a fire's shards get further attempts
 * within that fire; a whole fire is repeated by a new one that links to it. Only a request for the whole fire, or for a
 * run that succeeded, repeats what has succeeded. Reruns take turns, so that two cannot both find the same work undone.
 */
record Reruns(Backend backend, RerunStarter starter) {
    /** The fire in which the work goes on: the same one for a repair, else the new one. */
    public record Started(long fireId) {}

    /** Repeats one ended run's shard. */
    Future<Started> run(Work work, long runId) {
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
    Future<Started> fire(Work work, long fireId, boolean onlyUnsuccessful) {
        return Locks.reruns(work.tx())
                .compose(locked -> RunActions.findFire(work.tx(), work.who(), Role.OPERATOR, fireId))
                .compose(fire -> {
                    requireEnded(fire.state(), Phrase.of("run.fire", fireId));
                    return onlyUnsuccessful ? unsuccessful(work, fire) : whole(work, fire);
                });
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
            adding.accept(plan, RerunStarter.runnable(work, fire.jobKind(), fire.jobId(), jobs));
            return starter.start(work, plan).map(made -> new Started(made.get(0).id()));
        });
    }

    private static void requireEnded(RunState state, Phrase what) {
        if (!state.isFinal()) {
            throw Refusal.conflict(Phrase.of("run.notEnded", what, state));
        }
    }
}
