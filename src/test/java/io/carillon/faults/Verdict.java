package io.carillon.faults;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The figures and findings of one row. Scenarios add to it from several threads. */
final class Verdict {
    private static final int EXAMPLES_PER_RULE = 200;

    private final Map<Finding.Rule, Long> counts = new TreeMap<>();
    private final List<Finding> examples = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    /** Fires: certain instants, acknowledged triggers and the children of succeeded parents. */
    long due;

    /** Those of the due fires for which a handler started. */
    long started;

    /** Those of the due fires for which none did, and a record says why. */
    long explained;

    long lostRecords;

    /** Those of the runs recorded as lost whose handler never started. */
    long lostUnstarted;

    long worstLateness;
    String latest = "";

    synchronized void add(Finding.Rule rule, String detail) {
        if (counts.merge(rule, 1L, Long::sum) <= EXAMPLES_PER_RULE) {
            examples.add(new Finding(rule, detail));
        }
    }

    void require(boolean held, Finding.Rule rule, String detail) {
        if (!held) {
            add(rule, detail);
        }
    }

    synchronized void note(String measured) {
        notes.add(measured);
    }

    synchronized long count(Finding.Rule rule) {
        return counts.getOrDefault(rule, 0L);
    }

    synchronized List<Finding> findings() {
        return List.copyOf(examples);
    }

    synchronized List<String> notes() {
        return List.copyOf(notes);
    }

    synchronized boolean passed() {
        return counts.isEmpty();
    }

    synchronized String result() {
        return passed()
                ? "pass"
                : counts.entrySet().stream()
                        .map(each -> new Finding(each.getKey(), each.getValue().toString()).toString())
                        .collect(joining("; ", "FAIL (", ")"));
    }
}
