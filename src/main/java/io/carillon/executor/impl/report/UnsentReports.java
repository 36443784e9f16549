package io.carillon.executor.impl.report;

import io.carillon.executor.impl.run.ActiveRun;
import io.carillon.protocol.Report;
import io.carillon.protocol.RunRef;
import io.carillon.protocol.RunResult;
import io.carillon.protocol.Wire;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;

/** What waits in memory to be reported. A run's news is read as it is sent, so only the latest ever goes. */
final class UnsentReports {
    /** One request's worth. */
    record Parcel(List<RunResult> results, List<ActiveRun> news, List<RunRef> returned) {
        Report report() {
            return new Report(results, news.stream().map(ActiveRun::update).toList(), returned);
        }
    }

    private final Deque<RunResult> results = new ArrayDeque<>();
    private final Set<ActiveRun> news = new LinkedHashSet<>();
    private final Queue<RunRef> returned = new ArrayDeque<>();
    private long weight;

    void add(RunResult result) {
        results.add(result);
        weight += result.weight();
    }

    void putBack(Parcel parcel) {
        parcel.results().forEach(this::add);
        news.addAll(parcel.news());
        returned.addAll(parcel.returned());
    }

    Parcel take() {
        List<RunRef> refs = new ArrayList<>();
        while (!returned.isEmpty() && refs.size() < Wire.MAX_REPORT_ITEMS / 2) {
            refs.add(returned.remove());
        }
        // News gets a share, so that a steady flood of results cannot starve it.
        List<ActiveRun> running = new ArrayList<>();
        for (Iterator<ActiveRun> next = news.iterator();
                next.hasNext() && running.size() < Wire.MAX_REPORT_ITEMS / 4; ) {
            ActiveRun run = next.next();
            next.remove();
            if (run.isRunning()) {
                running.add(run);
            }
        }
        return new Parcel(takeResults(Wire.MAX_REPORT_ITEMS - refs.size() - running.size()), running, refs);
    }

    List<RunResult> takeResults(int maxCount) {
        List<RunResult> taken = new ArrayList<>(Math.min(maxCount, results.size()));
        long before = weight;
        while (!results.isEmpty() && taken.size() < maxCount && before - weight < Wire.BATCH_BYTES) {
            RunResult result = results.remove();
            weight -= result.weight();
            taken.add(result);
        }
        return taken;
    }

    boolean hasResults() {
        return !results.isEmpty();
    }

    boolean isEmpty() {
        return results.isEmpty() && news.isEmpty() && returned.isEmpty();
    }

    long weight() {
        return weight;
    }
}
