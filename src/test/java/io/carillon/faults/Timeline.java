package io.carillon.faults;

import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The schedules that a job had. A change takes effect at some moment between its request and its reply, so an instant in
 * that window is due only if the schedules on both sides agree on it.
 */
record Timeline(List<Change> changes) {
    static final Timeline NONE = new Timeline(List.of());

    /** Every {@code period} from {@code first} through {@code last}. */
    record Grid(long first, long period, long last) {
        static final Grid PAUSED = new Grid(1, 1, 0);

        static Grid every(long period, long first) {
            return new Grid(first, period, Long.MAX_VALUE);
        }

        boolean has(long instant) {
            return instant >= first && instant <= last && (instant - first) % period == 0;
        }

        LongStream between(long from, long to) {
            long start = from <= first ? first : from + Math.floorMod(first - from, period);
            return LongStream.iterate(start, at -> at <= Math.min(to, last), at -> at + period);
        }
    }

    record Change(long asked, long answered, Grid grid) {}

    Timeline then(long asked, long answered, Grid grid) {
        return new Timeline(Stream.concat(changes.stream(), Stream.of(new Change(asked, answered, grid)))
                .toList());
    }

    /** What would have been due if the job had never been paused. */
    Timeline unpaused() {
        return new Timeline(changes.stream()
                .filter(change -> !change.grid().equals(Grid.PAUSED))
                .toList());
    }

    Grid current() {
        return changes.isEmpty() ? Grid.PAUSED : changes.get(changes.size() - 1).grid();
    }

    /** The instants up to the horizon that were or may have been due. */
    NavigableSet<Long> possible(long horizon) {
        NavigableSet<Long> instants = new TreeSet<>();
        for (int i = 0; i < changes.size(); i++) {
            Change change = changes.get(i);
            change.grid().between(change.asked(), Math.min(horizon, until(i))).forEach(instants::add);
        }
        return instants;
    }

    boolean isCertain(long instant) {
        for (int i = 0; i < changes.size(); i++) {
            Change change = changes.get(i);
            if (instant >= change.asked()
                    && instant <= until(i)
                    && !change.grid().has(instant)) {
                return false;
            }
        }
        return !changes.isEmpty() && instant > changes.get(0).answered();
    }

    private long until(int index) {
        return index + 1 < changes.size() ? changes.get(index + 1).answered() : Long.MAX_VALUE;
    }
}
