package io.carillon.flow.run;

import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireLedger;
import io.carillon.core.job.JobStore;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.RunState;
import io.carillon.input.Phrase;
import io.carillon.platform.db.Tx;
import io.carillon.schedule.Timetable;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Begins the flow runs whose fires have got their turn. */
record FlowRunStarts(
        JobStore jobs, FireLedger ledger, FlowRunStore store, FlowRunDrafts drafts, FlowProgress progress) {
    Future<?> begin(Tx tx, List<LiveRun> live, Instant now) {
        List<Fire> fires = live.stream().map(LiveRun::fire).toList();
        List<Long> parentIds = fires.stream()
                .filter(fire -> fire.detail().step() != null)
                .map(fire -> fire.detail().flowRunId())
                .toList();
        List<Long> resumed =
                fires.stream().filter(fire -> !isFirst(fire)).map(FlowRun::idOf).toList();
        return store.open(tx, parentIds)
                .compose(parents -> store.open(tx, resumed)
                        .compose(runs -> drafts.of(
                                        tx,
                                        fires.stream()
                                                .filter(FlowRunStarts::isFirst)
                                                .toList())
                                .compose(fresh -> doneByHand(tx, fresh).compose(done -> {
                                    fresh.forEach(run -> runs.put(run.id(), new OpenRun(run)));
                                    List<Outcome> refused = new ArrayList<>();
                                    live.forEach(
                                            each -> begin(each, runs.get(FlowRun.idOf(each.fire())), parents, done, now)
                                                    .ifPresent(refused::add));
                                    // A step's record refers to its flow run, so that is stored first.
                                    return FlowRunStore.put(tx, fresh)
                                            .compose(stored -> progress.carryOn(tx, runs.values(), now))
                                            .compose(begun -> ledger.end(tx, refused));
                                }))));
    }

    static boolean isFirst(Fire flowFire) {
        return FlowRun.idOf(flowFire) == flowFire.id();
    }

    /** Gives the ending of the fire if its flow run does not begin. */
    private static Optional<Outcome> begin(
            LiveRun live, @Nullable OpenRun run, Map<Long, OpenRun> parents, Map<Long, Long> doneByHand, Instant now) {
        if (run == null) {
            return Optional.of(Outcome.of(live, RunState.FAILED, FlowRunner.UNREADABLE));
        }
        Long earlier = doneByHand.get(run.stored.id());
        if (earlier != null || !run.standing.message().equals(FlowRun.NO_MESSAGE)) {
            run.board.cancel();
            return Optional.of(
                    earlier == null
                            ? FlowProgress.end(run, FlowRun.State.FAILED, run.standing.message(), now)
                            : FlowProgress.end(
                                    run,
                                    FlowRun.State.SKIPPED,
                                    Phrase.of(
                                            "flow.dateAlreadyRun",
                                            run.stored.occasion().businessDate(),
                                            earlier),
                                    now));
        }
        run.standing = run.standing.begun(now);
        run.board.checkAll();
        OpenStep.of(live.fire(), parents)
                .map(OpenStep::run)
                .filter(parent -> parent.is(FlowRun.State.PAUSED))
                .ifPresent(parent -> run.standing = run.standing.as(FlowRun.State.PAUSED, parent.standing.message()));
        return Optional.empty();
    }

    /** The scheduled runs of ordered, daily flows whose date a person has already run, each with that earlier run. */
    private Future<Map<Long, Long>> doneByHand(Tx tx, List<FlowRun> fresh) {
        List<FlowRun> scheduled = fresh.stream()
                .filter(run -> run.version().definition().ordered()
                        && run.occasion().trigger().isScheduled())
                .toList();
        if (scheduled.isEmpty()) {
            return Future.succeededFuture(Map.of());
        }
        return jobs.current(tx, scheduled.stream().map(FlowRun::flowId).toList())
                .compose(flows -> FlowRunStore.runByHand(
                        tx,
                        scheduled.stream()
                                .filter(run -> isOnlyFireOfItsDay(
                                        run,
                                        Objects.requireNonNull(flows.get(run.flowId()))
                                                .timetable()))
                                .toList()));
    }

    private static boolean isOnlyFireOfItsDay(FlowRun run, @Nullable Timetable timetable) {
        if (timetable == null) {
            return true;
        }
        ZoneId zone = run.version().zone();
        Duration jitter = timetable.jitterOffset();
        LocalDate day = LocalDate.ofInstant(run.occasion().scheduledAt().minus(jitter), zone);
        return timetable.count(
                        day.atStartOfDay(zone).toInstant().plus(jitter),
                        day.plusDays(1).atStartOfDay(zone).toInstant().plus(jitter))
                <= 1;
    }
}
