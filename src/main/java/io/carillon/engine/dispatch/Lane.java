package io.carillon.engine.dispatch;

import io.carillon.engine.dispatch.TrackedRun.Mark;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The fires of one job that must not overlap: the one whose turn it is, and those behind it. */
final class Lane {
    static final Comparator<TrackedRun> DUE_ORDER = Comparator.<TrackedRun>comparingLong(tracked -> tracked.dueAt)
            .thenComparingLong(TrackedRun::fireId)
            .thenComparingLong(tracked -> tracked.run.id());

    final String key;

    /** The runs of one fire; of several only after a takeover or a change of policy. Added to by {@link #addHolder}. */
    final Set<TrackedRun> holders = new LinkedHashSet<>(2);

    final NavigableSet<TrackedRun> queue = new TreeSet<>(DUE_ORDER);

    /** Those in the queue that {@code skip} may yet skip, or that may {@code replace} the holder. */
    final NavigableSet<TrackedRun> contenders = new TreeSet<>(DUE_ORDER);

    /** How late the holder began through the scheduler's own delay. The fires behind it are judged as if it had not. */
    long lag;

    /** Queued fires that count towards the bound. */
    int counted;

    /** The last fire to be held against the bound, and the verdict, which its other shards share. */
    long boundedFire = -1;

    boolean boundedFireFits;

    /** Whether the holders may be of several fires. While they are not, one stands for all of a fan-out's thousands. */
    private boolean mixed;

    Lane(String key) {
        this.key = key;
    }

    boolean isEmpty() {
        return holders.isEmpty() && queue.isEmpty();
    }

    void addHolder(TrackedRun tracked) {
        mixed = !holders.isEmpty() && !isFreeFor(tracked);
        holders.add(tracked);
    }

    boolean isFreeFor(TrackedRun tracked) {
        if (holders.isEmpty()) {
            return queue.isEmpty();
        }
        return mixed
                ? holders.stream().allMatch(holder -> holder.fireId() == tracked.fireId())
                : holders.iterator().next().fireId() == tracked.fireId();
    }

    /**
     * A run of the fire that must end just before this one's turn. Naming the holder instead would have every row of a long
     * queue rewritten at each turn.
     */
    @Nullable
    TrackedRun aheadOf(TrackedRun tracked) {
        for (Collection<TrackedRun> runs : List.of(queue.headSet(tracked, false).descendingSet(), holders)) {
            for (TrackedRun other : runs) {
                if (other.fireId() != tracked.fireId()) {
                    return other;
                }
            }
        }
        return null;
    }

    /** The runs of the next fire in the queue, if this is the last run of its own. */
    List<TrackedRun> behind(TrackedRun tracked) {
        List<TrackedRun> next = new ArrayList<>();
        for (TrackedRun other : queue.tailSet(tracked, false)) {
            if (other.fireId() == tracked.fireId()
                    || (!next.isEmpty() && other.fireId() != next.get(0).fireId())) {
                break;
            }
            next.add(other);
        }
        return next;
    }

    void dequeue(TrackedRun tracked) {
        queue.remove(tracked);
        contenders.remove(tracked);
        counted -= tracked.is(Mark.COUNTED) ? 1 : 0;
        tracked.set(Mark.COUNTED, false);
    }
}
