package io.carillon.schedule;

/** An ordered set of instants, in epoch milliseconds. */
public interface Instants {
    long NONE = Long.MAX_VALUE;

    /** The longest wait between two dates of any cron: 29 February on a given weekday, across the year 2100. */
    int SEARCH_YEARS = 41;

    /** The first instant at or after {@code from}, or {@link #NONE}. */
    long first(long from);

    /** How many lie in {@code [from, before)}, which must not be a backward range. */
    long count(long from, long before);

    /** The nth newest (from 1) in {@code [from, before)}, which must hold that many. */
    default long newest(long from, long before, long nth) {
        long low = before;
        long high = before;
        long wanted = nth;
        long found = 0;
        // Widening from the end keeps the cost in proportion to the distance from there, not to the range.
        for (long width = 1024; found < wanted && low > from; width *= 2) {
            wanted -= found;
            high = low;
            low = Math.max(from, high - width);
            found = count(low, high);
        }
        while (found > 1) {
            long middle = low + (high - low) / 2;
            long newer = count(middle, high);
            if (newer >= wanted) {
                low = middle;
                found = newer;
            } else {
                high = middle;
                wanted -= newer;
                found -= newer;
            }
        }
        return first(low);
    }

    /** {@code origin + k * period}, for every whole k. */
    record Grid(long origin, long period) implements Instants {
        @Override
        public long first(long from) {
            return from + Math.floorMod(origin - from, period);
        }

        @Override
        public long count(long from, long before) {
            return (first(before) - first(from)) / period;
        }
    }

    /** One instant, or none if it is {@link #NONE}. */
    record Single(long instant) implements Instants {
        @Override
        public long first(long from) {
            return instant >= from ? instant : NONE;
        }

        @Override
        public long count(long from, long before) {
            return first(from) < before ? 1 : 0;
        }
    }

    /** Other instants, made later by {@code shift} and then cut to {@code [start, end]}. */
    record Window(Instants base, long shift, long start, long end) implements Instants {
        @Override
        public long first(long from) {
            long found = from > end ? NONE : base.first(Math.max(from, start) - shift);
            return found > end - shift ? NONE : found + shift;
        }

        @Override
        public long count(long from, long before) {
            long low = Math.max(from, start);
            long high = Math.min(before, end + 1);
            return low < high ? base.count(low - shift, high - shift) : 0;
        }
    }
}
