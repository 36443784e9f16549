package io.carillon.client;

/** How a job file is applied. */
public enum ApplyOption {
    /** Checks it and tells the changes, but stores nothing. */
    DRY_RUN,
    /** Deletes the jobs and flows of its groups that it does not have, except those of another source. */
    PRUNE,
    /** Takes its jobs and flows from any other source that has marked them. */
    TAKE_OVER
}
