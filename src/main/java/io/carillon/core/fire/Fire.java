package io.carillon.core.fire;

import java.time.Instant;

/** One occasion of a job. Its id is that of its first run. */
public record Fire(long id, long jobId, int groupId, Trigger trigger, Instant scheduledAt, FireDetail detail) {}
