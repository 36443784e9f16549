package io.carillon.engine.dispatch;

import io.carillon.core.group.Executor;
import io.carillon.core.job.Route;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * When a group that had no executor gets one, the others are usually about to register. Until they have, a broadcast would
 * run as one shard, and a job that keeps to one executor would move from each newcomer to the next.
 */
final class Muster {
    private static final Set<Route> DEPEND_ON_ALL =
            EnumSet.of(Route.FIRST, Route.LAST, Route.CONSISTENT_HASH, Route.FAILOVER, Route.BROADCAST);

    /** A little over one period of registration. */
    private static final long WAIT_MS = Executor.BEAT_PERIOD.toMillis() + 1000;

    private static final long STOCK_WAIT_MS = 32_000;

    /** Executors that fell silent together are dropped within this time of each other. */
    private static final long TOGETHER_MS = 20_000;

    /** A shorter wait is that of a run made just as the first executor registered. */
    private static final long BACKLOG_MS = 2000;

    private int expected;
    private long expectedAt;
    private long until;

    Muster(long now) {
        expectedAt = now;
        until = now;
    }

    /** Follows the reachable executors. Nobody is expected in a group that never had any, unless runs have been waiting. */
    void changed(int before, List<Executor> after, long longestWait, long now) {
        if (before == 0 && !after.isEmpty() && (expected > 0 || longestWait >= BACKLOG_MS)) {
            until = now + (after.stream().anyMatch(Executor::stock) ? STOCK_WAIT_MS : WAIT_MS);
        } else if (before > 0 && !isOn(now) && (before >= expected || now - expectedAt > TOGETHER_MS)) {
            expected = before;
            expectedAt = now;
        }
        if (expected > 0 && after.size() >= expected) {
            until = now;
        }
    }

    boolean delays(Route route, long now) {
        return isOn(now) && DEPEND_ON_ALL.contains(route);
    }

    private boolean isOn(long now) {
        return now < until;
    }
}
