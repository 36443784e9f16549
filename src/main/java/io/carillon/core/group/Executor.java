package io.carillon.core.group;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * An executor as the registry knows it, with all that a call to it needs.
 *
 * @param stock an XXL-JOB executor, which takes one run a request and would run a repeated id again
 * @param allowedRanges the address ranges that its group is confined to; empty for any
 * @param outOfService an operator said that its address is to get no new runs
 */
public record Executor(
        ExecutorId id,
        int groupId,
        String group,
        boolean stock,
        Status status,
        String token,
        List<String> allowedRanges,
        Abilities abilities,
        boolean outOfService) {
    public static final Duration BEAT_PERIOD = Duration.ofSeconds(5);

    public enum Status {
        UP,
        /** Takes no more runs, and is finishing those that it has. */
        DRAINING,
        /** Stopped after its last result was stored, so any run still routed to it never started. */
        LEFT
    }

    /** One that announced nothing, and is in service. */
    public Executor(
            ExecutorId id,
            int groupId,
            String group,
            boolean stock,
            Status status,
            String token,
            List<String> allowedRanges) {
        this(id, groupId, group, stock, status, token, allowedRanges, Abilities.NONE, false);
    }

    public boolean speaks(String feature) {
        return abilities.features().contains(feature);
    }

    /** A stock executor does not say what it has, so it counts as having everything. */
    public boolean hasHandler(String name) {
        return stock || abilities.handlers().contains(name);
    }

    public boolean allowsScript(String language) {
        return stock || abilities.scripts().contains(language);
    }

    public boolean hasLabels(Map<String, String> required) {
        return abilities.labels().entrySet().containsAll(required.entrySet());
    }

    public String address() {
        return id.address();
    }

    @Override
    public String toString() {
        return group + " at " + address();
    }
}
