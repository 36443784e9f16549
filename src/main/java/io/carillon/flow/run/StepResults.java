package io.carillon.flow.run;

import io.carillon.core.fire.EndedFire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.run.RunState;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts the ended fires of steps on their flow runs' boards. */
final class StepResults {
    private record Ending(OpenRun run, int step, EndedFire fire) {
        int shardTotal() {
            return fire.lastRun().run().shard().total();
        }
    }

    private StepResults() {}

    static Future<Void> apply(Tx tx, List<EndedFire> fires, Map<Long, OpenRun> runs) {
        List<Ending> endings = new ArrayList<>();
        Map<FlowStepStore.Key, Integer> partial = new HashMap<>();
        for (EndedFire fire : fires) {
            FireDetail detail = fire.fire().detail();
            OpenRun run = runs.get(detail.flowRunId());
            Integer step =
                    run == null || detail.step() == null ? null : run.graph().position(detail.step());
            if (run != null && step != null && run.board.state(step) == StepState.RUNNING) {
                Ending ending = new Ending(run, step, fire);
                endings.add(ending);
                if (fire.shards().size() < ending.shardTotal()) {
                    partial.put(run.key(step), 0);
                }
            }
        }
        return FlowStepStore.results(tx, partial).map(earlier -> {
            endings.forEach(ending -> settle(ending, earlier.get(ending.run().key(ending.step()))));
            return null;
        });
    }

    private static void settle(Ending ending, FlowStepStore.@Nullable Result earlier) {
        EndedFire fire = ending.fire();
        ShardResults shards = null;
        if (ending.shardTotal() > 1) {
            ShardResults before = earlier == null || earlier.shards() == null
                    ? ShardResults.none(ending.shardTotal())
                    : earlier.shards();
            shards = before.plus(fire.shards());
        }
        if (fire.state() == RunState.SUCCEEDED) {
            ending.run()
                    .settle(
                            ending.step(),
                            StepState.SUCCEEDED,
                            shards == null ? fire.message() : shards.message(),
                            null);
        } else {
            boolean cancelled =
                    ending.run().is(FlowRun.State.STOPPING) && !fire.state().isFailure();
            ending.run()
                    .settle(ending.step(), cancelled ? StepState.CANCELLED : StepState.FAILED, fire.message(), shards);
        }
    }
}
