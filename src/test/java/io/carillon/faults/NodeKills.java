package io.carillon.faults;

import java.util.ArrayList;
import java.util.List;

/** {@code kill -9} of one node after another, each as soon as the cluster has got over the last. */
final class NodeKills implements Scenario {
    @Override
    public void inject(Trial trial) {
        kill(trial, trial.size.pick(50, 4));
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence);
        trial.demandLatenessWithin(5000);
    }

    /** Three kills in four fall within a burst of fires. The victim's replacement starts at once. */
    static void kill(Trial trial, int times) {
        kill(trial, times, trial::awaitCatchUp);
    }

    static void kill(Trial trial, int times, Runnable afterTakeover) {
        Cluster cluster = trial.cluster;
        long slowest = 0;
        for (int i = 1; i <= times; i++) {
            Member victim = victim(trial);
            String label = victim.label();
            trial.awaitDispatch();
            TrueClock.sleep(i % 4 == 0 ? trial.random.nextInt(Workload.BEAT_MS) : 0);
            long killedAt = TrueClock.now();
            trial.event("Kill " + i + ": " + label);
            victim.kill();
            victim.start();
            Cluster.await("the takeover from " + label, () -> cluster.database().hasTakenOverFrom(label));
            slowest = Math.max(slowest, TrueClock.now() - killedAt);
            trial.event("Taken over");
            afterTakeover.run();
        }
        cluster.nodes.forEach(cluster::awaitReady);
        trial.verdict.note(times + " kills of nodes that owned slices; slowest takeover " + slowest + " ms");
    }

    /** A node that has jobs to lose, while another is there to take them. */
    static Member victim(Trial trial) {
        List<Member> order = trial.shuffled(trial.cluster.nodes);
        List<Member> owners = new ArrayList<>();
        Cluster.await("two nodes to own slices", () -> {
            owners.clear();
            order.stream()
                    .filter(node -> trial.cluster.database().slicesOf(node) > 0)
                    .forEach(owners::add);
            return owners.size() > 1;
        });
        return owners.get(0);
    }
}
