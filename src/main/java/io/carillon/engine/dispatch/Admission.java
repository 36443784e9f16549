package io.carillon.engine.dispatch;

import io.carillon.core.job.Job;
import io.carillon.engine.signal.Room;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Decides how much more may be read into memory, and for which jobs. What is not read waits in the database. */
final class Admission {
    /** At about 450 bytes a run, under a third of the heap. */
    static final int HEAP_CAPACITY =
            (int) Math.min(250_000, Runtime.getRuntime().maxMemory() / 1500);

    /** Characters of the parameters and messages that triggered runs carry. */
    private static final long TEXT_CAPACITY = Runtime.getRuntime().maxMemory() / 10;

    private static final long RECOUNT_MS = 500;

    private final RunTable table;
    private final int capacity;
    private Set<Long> crowded = Set.of();
    private long countedAt;
    private int countedSize;
    private long countedText;

    Admission(RunTable table, int capacity) {
        this.table = table;
        this.capacity = capacity;
        countedAt = table.now();
    }

    /** One reading takes at most half of what is free, so that no job's backlog fills memory at a stroke. */
    Room room(Collection<Long> partlyRead) {
        List<Long> closed = Stream.concat(crowded().stream(), partlyRead.stream())
                .distinct()
                .toList();
        return new Room((capacity - table.size() + 1) / 2, table.text() < TEXT_CAPACITY, closed);
    }

    /** The jobs that get no more runs for now. */
    Set<Long> crowded() {
        if (table.size() <= capacity * 2 / 5 && table.text() <= TEXT_CAPACITY / 2) {
            crowded = Set.of();
        } else if (table.now() - countedAt > RECOUNT_MS
                || Math.abs(table.size() - countedSize) > capacity / 50
                || Math.abs(table.text() - countedText) > TEXT_CAPACITY / 50) {
            crowded = count();
            countedAt = table.now();
            countedSize = table.size();
            countedText = table.text();
        }
        return crowded;
    }

    /**
     * Two rules leave room for the jobs that are well. Once two fifths of memory waits, a job that has a queue gets no more.
     * And in a group whose due runs, running or not, take more than is still free, no job that has such a run gets more.
     */
    private Set<Long> count() {
        Map<Integer, Long> runs = new HashMap<>();
        Map<Integer, Long> text = new HashMap<>();
        long waiting = 0;
        for (JobRuns each : table.jobs()) {
            runs.merge(each.job.groupId(), (long) each.due, Long::sum);
            text.merge(each.job.groupId(), each.text, Long::sum);
            waiting += each.waiting;
        }
        boolean manyWait = waiting > capacity * 2 / 5 || table.text() > TEXT_CAPACITY / 2;
        Set<Long> found = new HashSet<>();
        for (JobRuns each : table.jobs()) {
            boolean overShare = runs.getOrDefault(each.job.groupId(), 0L) > capacity - table.size()
                    || text.getOrDefault(each.job.groupId(), 0L) > TEXT_CAPACITY - table.text();
            // What a deleted job has left is cancelled as it is read.
            if (each.job.status() != Job.Status.DELETED
                    && ((manyWait && each.waiting > 1) || (overShare && each.due > 0))) {
                found.add(each.job.id());
            }
        }
        return found;
    }
}
