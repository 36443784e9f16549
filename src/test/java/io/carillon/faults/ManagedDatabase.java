package io.carillon.faults;

import java.util.stream.IntStream;

/** As a provider may set it up: behind PgBouncer in session mode, repeatable read by default, and all tables published. */
final class ManagedDatabase implements Scenario {
    @Override
    public void prepare(Trial trial) {
        Inspector database = trial.cluster.database();
        database.number("alter role " + Cluster.DATABASE + " set default_transaction_isolation = 'repeatable read'");
        database.number("create publication everything for all tables");
    }

    @Override
    public void inject(Trial trial) {
        Threads.each(
                IntStream.range(0, 120).boxed().toList(),
                40,
                i -> trial.demand(trial.triggers().once("burst-" + i), "A concurrent trigger got no 202"));
        NodeKills.kill(trial, trial.size.pick(3, 1));
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence);
        long job = trial.workload.plans(Plan.Kind.ALLOW).get(0).id();
        trial.cluster.api.call("DELETE", "/jobs/" + job + "/history", null);
        trial.demand(
                trial.cluster.database().number("select count(*) from run where job_id = ?", job) == 0,
                "History was not deleted");
    }
}
