package io.carillon.core.run;

/** Where a run stands. The final states are in rising order of how much they matter to the outcome of a fire. */
public enum RunState {
    SCHEDULED,
    WAITING,
    RUNNING,
    STOPPING,
    SUCCEEDED,
    SKIPPED,
    CANCELLED,
    KILLED,
    LOST,
    TIMED_OUT,
    FAILED;

    public boolean isFinal() {
        return compareTo(SUCCEEDED) >= 0;
    }

    /** Failed, timed out or lost: what is retried and alerted. */
    public boolean isFailure() {
        return compareTo(LOST) >= 0;
    }
}
