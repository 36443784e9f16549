package io.carillon.faults;

import java.util.List;

/** The faults of one row, and what the row demands beyond the promise. An instance serves one trial. */
interface Scenario {
    /** Before any process starts. */
    default void prepare(Trial trial) {}

    /** Before the jobs are made. */
    default void join(Trial trial) {}

    /** While the jobs fire. It leaves every node and executor running. */
    void inject(Trial trial);

    /** The starts that executors of the scenario's own have noted. */
    default List<Start> starts(List<Recorded> records) {
        return List.of();
    }

    /** Takes out what the fault may rightly cost, before the promise is checked. */
    default Evidence excuse(Trial trial, Evidence evidence) {
        return evidence;
    }

    void judge(Trial trial, Evidence evidence);
}
