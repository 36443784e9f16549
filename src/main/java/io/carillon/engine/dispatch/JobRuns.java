package io.carillon.engine.dispatch;

import io.carillon.core.job.Job;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** One job's tracked runs, and the newest version of the job that this node has seen. */
final class JobRuns {
    final Set<TrackedRun> runs = new LinkedHashSet<>();

    /** One for the whole group, or one for each executor's address. */
    final Map<String, Lane> lanes = new HashMap<>(2);

    Job job;

    /** Runs that wait for their turn, for an executor or for a retry. */
    int waiting;

    /** Those, and the runs that have been sent. */
    int due;

    /** Characters of its runs' parameters and messages. */
    long text;

    JobRuns(Job job) {
        this.job = job;
    }
}
