package io.carillon.core.trouble;

import io.carillon.core.job.AlertRules;
import io.carillon.core.run.RunState;
import io.carillon.input.Phrase;
import io.carillon.protocol.Messages;
import org.jspecify.annotations.Nullable;

/**
 * Something that went wrong {@code count} times, described by its latest occurrence.
 *
 * @param groupId {@link #INSTALLATION} if every group is concerned
 * @param jobId {@link #WHOLE_GROUP} if no one job is concerned
 */
public record Trouble(
        AlertRules.Event kind,
        int groupId,
        long jobId,
        long count,
        Phrase reason,
        @Nullable Long runId,
        @Nullable RunState runState,
        @Nullable Long flowRunId) {
    public static final int INSTALLATION = 0;
    public static final long WHOLE_GROUP = 0;

    private static final int MAX_REASON = 1000;

    public Trouble {
        reason = reason.withTexts(text -> Messages.cut(text, MAX_REASON));
    }

    public static Trouble of(AlertRules.Event kind, int groupId, long jobId, Phrase reason) {
        return new Trouble(kind, groupId, jobId, 1, reason, null, null, null);
    }

    public static Trouble ofInstallation(AlertRules.Event kind, Phrase reason) {
        return of(kind, INSTALLATION, WHOLE_GROUP, reason);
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
