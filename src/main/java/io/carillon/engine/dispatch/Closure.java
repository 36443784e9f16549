package io.carillon.engine.dispatch;

import io.carillon.core.fire.Fire;
import io.carillon.core.group.Maintenance;
import io.carillon.core.run.LiveRun;
import io.carillon.engine.port.Time;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Whether a group is in a maintenance window, and the runs that wait for its end. */
final class Closure {
    /** An entry counts only while its run is postponed. */
    final Set<TrackedRun> postponed = new LinkedHashSet<>();

    /** By job and fire, the postponed runs for instants inside a window. The misfire policy decides which of them run. */
    final Map<Long, NavigableMap<Fire, List<TrackedRun>>> missed = new HashMap<>();

    /** The executor instances that have handed back their queued runs since the window began. */
    final Set<String> emptied = new HashSet<>();

    private final Time time;
    private Maintenance maintenance = Maintenance.NONE;
    private @Nullable Instant until;

    /** The answer holds from the one to just before the other. */
    private long judgedAt;

    private long changesAt = Long.MAX_VALUE;

    /** By {@link Time#ticks}. */
    private long judgedTicks;

    private long closedMillis;

    Closure(Time time) {
        this.time = time;
    }

    void follow(Maintenance current) {
        if (!current.equals(maintenance)) {
            maintenance = current;
            judge();
        }
    }

    boolean isClosed() {
        return until() != null;
    }

    /** Null while the group is open. */
    @Nullable
    Instant until() {
        if (!maintenance.windows().isEmpty() && (time.millis() >= changesAt || time.millis() < judgedAt)) {
            judge();
        }
        return until;
    }

    /** Whether the run stands for an instant of its schedule inside a window, even one that has ended meanwhile. */
    boolean isMissed(LiveRun run) {
        Fire fire = run.fire();
        return fire.trigger().isScheduled()
                && run.attempt() == 1
                && (isClosed() || fire.scheduledAt().toEpochMilli() < judgedAt)
                && maintenance.covers(fire.scheduledAt());
    }

    /** Until the group closes or opens, as far as is known. */
    long millisToChange() {
        return changesAt - time.millis();
    }

    /** A monotonic clock that stands still in a window. Executors are often down then, so waits for one go by this. */
    long openTicks() {
        return (isClosed() ? judgedTicks : time.ticks()) - closedMillis;
    }

    private void judge() {
        Instant now = time.instant();
        long ticks = time.ticks();
        closedMillis += until == null ? 0 : ticks - judgedTicks;
        judgedTicks = ticks;
        until = maintenance.until(now);
        Instant change = until == null ? maintenance.next(now) : until;
        judgedAt = maintenance.windows().isEmpty() ? 0 : now.toEpochMilli();
        changesAt = change == null ? Long.MAX_VALUE : change.toEpochMilli();
        emptied.clear();
    }
}
