package io.carillon.core.job;

import io.carillon.input.InvalidInput;

/** A draft that only the store could find wrong: its calendar does not exist, or its schedule never fires. */
public final class JobRefused extends RuntimeException {
    private final long jobId;
    private final InvalidInput problem;

    JobRefused(long jobId, InvalidInput problem) {
        super(problem.getMessage(), null, false, false);
        this.jobId = jobId;
        this.problem = problem;
    }

    public long jobId() {
        return jobId;
    }

    /** Its field is relative to the job. */
    public InvalidInput problem() {
        return problem;
    }
}
