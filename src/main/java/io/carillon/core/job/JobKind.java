package io.carillon.core.job;

/** Jobs and flows share a table and its ids, but an id of one kind is never found as the other. */
public enum JobKind {
    JOB,
    FLOW;

    public static JobKind of(Job job) {
        return job.spec().isFlow() ? FLOW : JOB;
    }
}
