package io.carillon.core.group;

import io.carillon.input.Phrase;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A group with its live executors, the addresses that are out of service, and the number of its jobs and flows. */
public record GroupView(Group group, List<LiveExecutor> executors, List<ServiceMark> outOfService, long jobs) {
    /**
     * An executor as operators see it.
     *
     * @param load how many runs were queued or running on it at its last beat; null if it does not say
     * @param previousToken it still uses the token from before the last rotation
     * @param problem why the scheduler cannot reach it
     * @param noRunsBecause null if it gets runs
     */
    public record LiveExecutor(
            String address,
            Kind kind,
            Standing status,
            List<String> handlers,
            List<String> scripts,
            Map<String, String> labels,
            @Nullable String version,
            @Nullable Integer load,
            boolean previousToken,
            @Nullable Phrase problem,
            @Nullable Phrase noRunsBecause,
            Instant joinedAt,
            Instant lastBeatAt) {}

    /** An operator's order that an address gets no new runs, whether or not an executor is there now. */
    public record ServiceMark(String address, String reason, String by, Instant at) {}

    public enum Kind {
        CARILLON,
        XXL_JOB
    }

    /** Only an executor that is {@code UP} gets new runs. */
    public enum Standing {
        UP,
        DRAINING,
        OUT_OF_SERVICE,
        /** The group lists its addresses, and not this one. */
        UNLISTED
    }
}
