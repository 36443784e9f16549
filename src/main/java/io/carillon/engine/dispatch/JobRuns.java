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
    int waiting;

    JobRuns(Job job) {
        this.job = job;
    }
}
