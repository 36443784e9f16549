package io.carillon.core.cluster;

/** Jobs are dealt to a fixed number of slices, each leased to one node. The SQL repeats this as {@code job_id % 32}. */
public final class Slices {
    public static final int COUNT = 32;

    private Slices() {}

    public static int of(long jobId) {
        return (int) (jobId % COUNT);
    }
}
