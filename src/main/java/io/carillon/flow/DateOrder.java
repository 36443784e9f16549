package io.carillon.flow;

import io.carillon.core.cluster.Slices;
import io.carillon.core.job.Overlap;
import io.carillon.flow.run.FlowRunDrafts;
import io.carillon.input.Phrase;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.db.Locks;
import io.carillon.platform.db.Tx;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The business dates that an ordered flow has run, is running or has queued, from some date on. */
public final class DateOrder {
    /** {@code takenBy} is a run that succeeded or has not ended; null if all runs for the date were cancelled or given up. */
    record Day(LocalDate date, @Nullable Long takenBy) {}

    private final NavigableMap<LocalDate, Long> taken = new TreeMap<>();
    private final Set<LocalDate> cancelled = new HashSet<>();

    private DateOrder() {}

    /** No other request adds a date until the transaction ends. Queued fires come first, so one that begins meanwhile is seen. */
    static Future<DateOrder> read(Tx tx, FlowRunDrafts drafts, long flowId, LocalDate from, Set<Long> except) {
        DateOrder order = new DateOrder();
        return Locks.triggers(tx, List.of(Slices.of(flowId)))
                .compose(locked ->
                        FlowRunViewStore.queued(tx, flowId, GroupScope.ALL, new Paging(Overlap.MAX_QUEUE, null)))
                .compose(fires -> drafts.of(
                        tx,
                        fires.stream()
                                .filter(fire -> !except.contains(fire.id()))
                                .toList()))
                .compose(queued -> FlowRunViewStore.days(tx, flowId, from).map(days -> {
                    queued.forEach(run -> order.add(new Day(run.occasion().businessDate(), run.id())));
                    days.forEach(order::add);
                    return order;
                }));
    }

    public boolean isTaken(LocalDate date) {
        return taken.containsKey(date);
    }

    /** Why the date may not run again unless that is asked for; null if it has not run. */
    @Nullable
    Phrase repeated(LocalDate date) {
        Long run = taken.get(date);
        return run == null ? null : Phrase.of("flow.dateTaken", date, run);
    }

    /** As {@link #repeated}, and also for a date before the latest, unless it was cancelled. */
    @Nullable
    Phrase repeatedOrEarlier(LocalDate date) {
        if (isTaken(date) || taken.higherKey(date) == null || cancelled.contains(date)) {
            return repeated(date);
        }
        return Phrase.of("flow.dateBehind", date, taken.lastKey());
    }

    private void add(Day day) {
        if (day.takenBy() == null) {
            cancelled.add(day.date());
        } else {
            taken.put(day.date(), day.takenBy());
        }
    }
}
