package io.carillon.engine.signal;

import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.job.JobChangeStore;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * What a pass of the pre-read found before it read any schedule. One message, so that a run adopted for a job that has
 * since been paused is withdrawn before it can be released.
 *
 * @param locked the slices that the pass has locked
 * @param adopted the live runs of those that are new to this node, and the jobs of these and of the changes
 * @param unreadFrom the jobs with more live runs than there was room for, and when the earliest of those is due
 */
public record Briefing(
        HeldSlices locked, LoadedRuns adopted, List<JobChangeStore.Change> changes, Map<Long, Instant> unreadFrom) {}
