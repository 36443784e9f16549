package io.carillon.engine.routing;

import io.carillon.core.group.Executor;
import java.util.List;

/** Each in turn, from a random start so that jobs do not move in step. */
final class RoundRobin implements Strategy {
    private int turn;

    RoundRobin(int start) {
        turn = start;
    }

    @Override
    public int pick(List<Executor> executors) {
        return Math.floorMod(turn++, executors.size());
    }
}
