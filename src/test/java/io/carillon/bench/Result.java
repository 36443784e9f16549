package io.carillon.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How a system did in one window.
 *
 * @param unstored started fires that history lacked two seconds after the last start
 * @param cpu microseconds of processor time per started fire, by process
 */
record Result(Window window, Count count, boolean gaveUp, long unstored, String cpu) {
    boolean held() {
        return fault().isEmpty();
    }

    /** Whether every fire started once and was stored, however late. */
    boolean complete() {
        return !gaveUp && miscounts().isEmpty();
    }

    /** Why the rate was not held. */
    Optional<String> fault() {
        if (gaveUp) {
            return Optional.of(
                    Text.of("gave up with %,d of %,d a second late or more", count.overdue(), window.fires()));
        }
        List<String> faults = miscounts();
        if (count.p99() >= Time.SECOND) {
            faults.add("p99 over 1 s");
        }
        return faults.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", faults));
    }

    String lateness() {
        if (count.started() == 0) {
            return "none started";
        }
        return Text.of(
                "p50 %s, p99 %s, worst %s", Text.time(count.p50()), Text.time(count.p99()), Text.time(count.worst()));
    }

    String summary() {
        return Text.of("%,d/s for %d s: %s", window.slots(), window.seconds(), lateness())
                + (count.early() > 0 ? Text.of("; %,d early", count.early()) : "")
                + fault().map(fault -> "; " + fault).orElse("");
    }

    private List<String> miscounts() {
        List<String> faults = new ArrayList<>();
        if (count.started() < window.fires()) {
            faults.add(Text.of("%,d lost", window.fires() - count.started()));
        }
        if (count.doubled() > 0) {
            faults.add(Text.of("%,d doubled", count.doubled()));
        }
        if (unstored != 0) {
            faults.add(Text.of(
                    unstored > 0 ? "%,d not stored in time" : "%,d stored but not started", Math.abs(unstored)));
        }
        return faults;
    }
}
