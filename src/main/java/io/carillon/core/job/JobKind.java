package io.carillon.core.job;

import io.carillon.input.Phrase;

/** Jobs and flows share a table and its ids, but an id of one kind is never found as the other. */
public enum JobKind {
    JOB,
    FLOW;

    public static JobKind of(Job job) {
        return job.spec().isFlow() ? FLOW : JOB;
    }

    /** Such as {@code job 12}, for refusals. */
    public Phrase named(Object idOrName) {
        return this == JOB ? Phrase.of("job.job", idOrName) : Phrase.of("job.flow", idOrName);
    }
}
