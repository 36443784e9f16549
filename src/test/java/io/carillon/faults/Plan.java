package io.carillon.faults;

/**
 * What the harness asked of one job.
 *
 * @param parentId the job whose success fires it, or 0
 */
record Plan(long id, String name, Kind kind, Timeline timeline, long parentId) {
    /** The mix of jobs. The handler takes {@code millis}, and fails on purpose in the first {@code failures} attempts. */
    enum Kind {
        EXCLUSIVE(true, 1, 0, 0, 5),
        ALLOW(false, 1, 0, 0, 0),
        SHARDED(true, 3, 0, 0, 5),
        FAILING(false, 1, 2, 1, 0),
        HOPELESS(false, 1, 1, 2, 0),
        PARENT(false, 2, 0, 0, 0),
        CHILD(false, 1, 0, 0, 0),
        LONG(true, 1, 0, 0, 2000),
        LONG_RETRIED(false, 1, 2, 0, 4000),
        TRIGGERED(false, 1, 0, 0, 0),
        STEP(false, 1, 0, 0, 50),
        SHARDED_STEP(false, 3, 0, 0, 50),
        LOAD(false, 1, 0, 0, 0),
        DAMAGED(false, 1, 0, 0, 0);

        final boolean exclusive;
        final int shards;
        final int retries;
        final int failures;
        final int millis;

        Kind(boolean exclusive, int shards, int retries, int failures, int millis) {
            this.exclusive = exclusive;
            this.shards = shards;
            this.retries = retries;
            this.failures = failures;
            this.millis = millis;
        }
    }

    boolean isScheduled() {
        return !timeline.changes().isEmpty();
    }

    Plan changed(long asked, long answered, Timeline.Grid grid) {
        return new Plan(id, name, kind, timeline.then(asked, answered, grid), parentId);
    }
}
