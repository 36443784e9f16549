package io.carillon.flow.run;

import io.carillon.core.fire.Attempt;
import io.carillon.core.fire.EndedFire;
import io.carillon.core.fire.Fire;
import io.carillon.core.run.EndedRun;
import io.carillon.core.run.RunState;
import io.carillon.input.Phrase;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Puts the ended fires of steps on their flow runs' boards. */
final class StepResults {
    private StepResults() {}

    static Future<Void> apply(Tx tx, List<EndedFire> fires, Map<Long, OpenRun> runs) {
        Map<OpenStep, EndedFire> endings = new LinkedHashMap<>();
        Map<FlowStepStore.Key, Integer> partial = new HashMap<>();
        for (EndedFire fire : fires) {
            OpenStep.of(fire.fire(), runs)
                    .filter(step -> step.state() == StepState.RUNNING)
                    .ifPresent(step -> {
                        endings.put(step, fire);
                        if (fire.shards().size() < shardTotal(fire)) {
                            partial.put(step.key(), 0);
                        }
                    });
        }
        return FlowStepStore.results(tx, partial).map(earlier -> {
            endings.forEach(
                    (step, fire) -> settle(step, fire, earlier.getOrDefault(step.key(), FlowStepStore.Result.NONE)));
            return null;
        });
    }

    /** Each item of a fan-out that has ended makes room for a parked one. */
    static Future<?> makeRoom(Tx tx, List<EndedRun> ended, Map<Long, OpenRun> runs) {
        Map<OpenStep, List<EndedRun>> limited = new LinkedHashMap<>();
        for (EndedRun each : ended) {
            OpenStep.of(each.run().fire(), runs)
                    .filter(step -> step.definition().parallel() != null && step.state() == StepState.RUNNING)
                    .ifPresent(step -> limited.computeIfAbsent(step, first -> new ArrayList<>())
                            .add(each));
        }
        return Future.join(limited.entrySet().stream()
                .map(step -> makeRoom(
                        tx,
                        step.getValue(),
                        Objects.requireNonNull(step.getKey().definition().parallel())))
                .toList());
    }

    /**
     * An item that has run passes its place on, unless its retry keeps it. The places are counted anew only if an item was
     * stopped, since it may have had none, or if too few are found to take them.
     */
    private static Future<?> makeRoom(Tx tx, List<EndedRun> items, int parallel) {
        Fire fire = items.get(items.size() - 1).run().fire();
        if (!items.stream()
                .allMatch(item ->
                        item.state() == RunState.SUCCEEDED || item.state().isFailure())) {
            return FanOutStore.topUp(tx, fire, parallel);
        }
        int places = (int) items.stream().filter(item -> !item.isRetried()).count();
        return FanOutStore.letGo(tx, fire, places)
                .compose(found -> found < places ? FanOutStore.topUp(tx, fire, parallel) : Future.succeededFuture());
    }

    private static void settle(OpenStep step, EndedFire fire, FlowStepStore.Result earlier) {
        OpenRun run = step.run();
        boolean fansOut = step.definition().shardsFrom() != null;
        ShardResults shards = shardTotal(fire) > 1 || fansOut
                ? ShardResults.of(earlier, shardTotal(fire)).plus(fire.shards(), fansOut)
                : null;
        if (fire.state() != RunState.SUCCEEDED && run.board.skips().contains(step.position())) {
            run.settle(step.position(), StepState.SKIPPED, FlowRun.NO_MESSAGE, null);
        } else if (fire.state() != RunState.SUCCEEDED) {
            boolean cancelled = run.is(FlowRun.State.STOPPING) && !fire.state().isFailure();
            Phrase reason = fansOut && !cancelled ? failedItems(fire) : fire.phrase();
            run.settle(step.position(), cancelled ? StepState.CANCELLED : StepState.FAILED, reason, shards);
        } else if (shards == null) {
            String message = run.graph().givesList(step.position())
                    ? fire.shards().get(0).message()
                    : fire.message();
            run.settle(step.position(), StepState.SUCCEEDED, Phrase.verbatim(message), null);
        } else if (!shards.toRunAgain().isEmpty()) {
            run.settle(
                    step.position(),
                    StepState.FAILED,
                    Phrase.of("flow.shardsLeft", shards.toRunAgain().size()),
                    shards);
        } else if (fansOut) {
            FanOut.join(run, step.position(), shards);
        } else {
            run.settle(step.position(), StepState.SUCCEEDED, Phrase.verbatim(shards.message()), null);
        }
    }

    /** Among thousands of items, the reason alone would not tell how bad it is or where to look. */
    private static Phrase failedItems(EndedFire fire) {
        Attempt worst = Attempt.decisive(fire.shards());
        long failed = fire.shards().stream()
                .filter(item -> item.state() != RunState.SUCCEEDED)
                .count();
        return Phrase.of("flow.itemsFailed", failed, shardTotal(fire), worst.runId(), worst.phrase());
    }

    private static int shardTotal(EndedFire fire) {
        return fire.lastRun().run().shard().total();
    }
}
