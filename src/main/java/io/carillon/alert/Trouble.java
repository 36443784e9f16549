package io.carillon.alert;

import io.carillon.core.job.AlertRules;
import io.carillon.core.run.RunState;
import io.carillon.protocol.Messages;
import org.jspecify.annotations.Nullable;

/**
 * Something that went wrong {@code count} times, described by its latest occurrence.
 *
 * @param jobId {@link #WHOLE_GROUP} if no one job is concerned
 */
public record Trouble(
        AlertRules.Event kind,
        int groupId,
        long jobId,
        long count,
        String reason,
        @Nullable Long runId,
        @Nullable RunState runState,
        @Nullable Long flowRunId) {
    public static final long WHOLE_GROUP = 0;

    private static final int MAX_REASON = 1000;

    public Trouble {
        reason = Messages.cut(reason, MAX_REASON);
    }

    public static Trouble of(AlertRules.Event kind, int groupId, long jobId, String reason) {
        return new Trouble(kind, groupId, jobId, 1, reason, null, null, null);
    }

    public Trouble in(long run, RunState state) {
        return new Trouble(kind, groupId, jobId, count, reason, run, state, flowRunId);
    }

    public Trouble inFlowRun(@Nullable Long flowRun) {
        return new Trouble(kind, groupId, jobId, count, reason, runId, runState, flowRun);
    }

    public Trouble times(long occurrences) {
        return new Trouble(kind, groupId, jobId, occurrences, reason, runId, runState, flowRunId);
    }

    public Trouble followedBy(Trouble later) {
        return later.times(count + later.count);
    }
}
