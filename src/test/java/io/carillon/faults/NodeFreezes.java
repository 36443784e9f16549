package io.carillon.faults;

import io.carillon.platform.db.Database;
import java.util.List;

/** SIGSTOP of one node in mid-dispatch, then of another while its pre-read holds the row locks of its slices. */
final class NodeFreezes implements Scenario {
    private static final String OWN_SLICES = "from slice where owner in (select id from node where name = ?)";
    private static final String OWN_SESSIONS = "from pg_stat_activity where application_name in (select '"
            + Database.SESSION_PREFIX + "' || id from node where name = ?)";

    @Override
    public void inject(Trial trial) {
        List<Member> nodes = trial.shuffled(trial.cluster.nodes);
        trial.awaitDispatch();
        nodes.get(0).process().freeze();
        wakeLater(trial, nodes.get(0));
        freezeWithLocks(trial, nodes.get(1));
        wakeLater(trial, nodes.get(1));
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence);
        trial.demandLatenessWithin(5000);
    }

    /** Takes the locks first, freezes the node once its pre-read queues for them, and then lets it have them. */
    static void freezeWithLocks(Trial trial, Member node) {
        Inspector database = trial.cluster.database();
        for (int tries = 0; tries < 5; tries++) {
            Cluster.await(node.label() + " to own slices", () -> database.slicesOf(node) > 0);
            try (Inspector rival = database.another()) {
                rival.number("begin");
                rival.number(
                        "select count(*) from (select " + OWN_SLICES + " order by id for no key update) s",
                        node.label());
                TrueClock.within(2500, () -> preReads(database, node, "wait_event_type = 'Lock'"));
                node.process().freeze();
                rival.number("commit");
            }
            if (TrueClock.within(1000, () -> preReads(database, node, "state = 'idle in transaction'"))) {
                long locked = database.number(
                        "select count(*) " + OWN_SLICES
                                + " and id not in (select id from slice for no key update skip locked)",
                        node.label());
                if (locked > 0) {
                    trial.verdict.note("frozen in its pre-read's transaction, holding " + locked + " slice locks");
                    return;
                }
            }
            node.process().resume();
        }
        throw new IllegalStateException("Could not freeze " + node.label() + " while it held its row locks");
    }

    static void wakeLater(Trial trial, Member node) {
        Inspector database = trial.cluster.database();
        trial.event("Froze " + node.label());
        int duration = trial.size.pick(20_000, 8000);
        TrueClock.sleep(duration);
        long heard = database.number(
                "select count(distinct executor) from run where state = 'succeeded' and stored_at > now() - ? * interval '1 ms'",
                duration / 2);
        node.process().resume();
        trial.event("Woke " + node.label());
        trial.verdict.require(
                heard == trial.cluster.executors.size(),
                Finding.Rule.UNMET,
                "Only " + heard + " executors delivered results while " + node.label() + " was frozen");
        Cluster.await(node.label() + " to own slices again", () -> database.slicesOf(node) > 0);
        trial.awaitCatchUp();
    }

    private static boolean preReads(Inspector database, Member node, String condition) {
        return database.number(
                        "select count(*) " + OWN_SESSIONS + " and query like '%from slice%for no key update' and "
                                + condition,
                        node.label())
                > 0;
    }
}
