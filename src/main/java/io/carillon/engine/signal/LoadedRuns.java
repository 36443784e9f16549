package io.carillon.engine.signal;

import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.job.Job;
import io.carillon.core.run.LiveRun;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Runs of the given slices, with their jobs.
 *
 * @param routedAt by {@link System#nanoTime}; a later change of the group's executors has the route chosen again
 */
public record LoadedRuns(HeldSlices tenure, List<LiveRun> runs, Map<Long, Job> jobs, long routedAt) {
    public LoadedRuns(HeldSlices tenure, List<LiveRun> runs, Map<Long, Job> jobs) {
        this(tenure, runs, jobs, System.nanoTime());
    }

    public Job jobOf(LiveRun run) {
        return Objects.requireNonNull(jobs.get(run.jobId()));
    }
}
