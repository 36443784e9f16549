package io.carillon.faults;

import io.carillon.testing.Receiver;

/**
 * Nodes keep their leases and can do nothing else: first no connection is to be had, then inserts fail as on a full disk.
 * Readiness and the heartbeat must say so, and must not once the nodes are merely idle.
 */
final class Starvation implements Scenario {
    private Receiver monitor;

    @Override
    public void prepare(Trial trial) {
        monitor = trial.cluster.own(new Receiver());
        trial.cluster.nodeEnvironment.put("CARILLON_HEARTBEAT_URL", monitor.url("/beat"));
    }

    @Override
    public void inject(Trial trial) {
        starve(
                trial,
                "connections",
                """
                alter role %1$s connection limit 0; commit;
                select count(pg_terminate_backend(pid)) from pg_stat_activity
                where usename = '%1$s' and query not like 'with found as%%'
                """.formatted(Cluster.DATABASE),
                "alter role " + Cluster.DATABASE + " connection limit -1");
        starve(trial, "disk", """
                create function disk_full() returns trigger language plpgsql as $$
                begin raise 'could not extend file: No space left on device' using errcode = '53100'; end $$;
                create trigger disk_full before insert on live_run execute function disk_full()
                """, "drop trigger disk_full on live_run");
    }

    /** By now every job is paused, as idle as one that fires daily. */
    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence, Recorded::isMisfire);
        int expected = beats() + trial.cluster.nodes.size();
        trial.demand(TrueClock.within(32_000, () -> beats() >= expected), "Idle nodes did not call heartbeatUrl");
    }

    private void starve(Trial trial, String what, String cause, String cure) {
        Cluster cluster = trial.cluster;
        cluster.nodes.forEach(
                node -> Cluster.await("slices", () -> cluster.database().slicesOf(node) > 0));
        cluster.database().number(cause);
        long began = TrueClock.now();
        trial.event("No " + what);
        trial.demand(
                TrueClock.within(15_000, () -> cluster.nodes.stream().noneMatch(cluster.api::isReady)),
                "A node without " + what + " stayed ready");
        trial.verdict.note("without " + what + ", not ready after " + (TrueClock.now() - began) + " ms");
        TrueClock.sleep(1000);
        int beats = beats();
        TrueClock.sleep(trial.size.pick(32_000, 2000));
        trial.demand(beats() == beats, "A node without " + what + " called heartbeatUrl");
        cluster.database().number(cure);
        trial.awaitCatchUp();
        cluster.nodes.forEach(cluster::awaitReady);
    }

    private int beats() {
        return monitor.at("/beat").size();
    }
}
