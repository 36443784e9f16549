package io.carillon.faults;

import io.vertx.core.json.JsonObject;

/** A dump of the running cluster is restored some seconds later, with no step by hand but the release. */
final class Restore implements Scenario {
    private long dumpedAt;
    private long releasedAt;

    @Override
    public void inject(Trial trial) {
        Cluster cluster = trial.cluster;
        dumpedAt = TrueClock.now();
        cluster.postgres().client("pg_dump", "--format=custom", "--file=dump", Cluster.DATABASE);
        TrueClock.sleep(trial.size.pick(20_000, 10_000));
        Threads.each(cluster.nodes, Member::kill);
        long lastId = cluster.database().number("select last_value from run_id");
        cluster.database().close();
        cluster.postgres().client("dropdb", "--force", Cluster.DATABASE);
        cluster.postgres().client("pg_restore", "--create", "--dbname=postgres", "dump");
        trial.event("Restored");
        long lastRun = cluster.database().number("select max(id) from run");
        cluster.nodes.forEach(Member::start);
        cluster.nodes.forEach(cluster::awaitReady);

        JsonObject shown = cluster.api.get("/cluster");
        trial.demand(shown.getBoolean("held") && shown.getBoolean("restored"), "The cluster is not held: " + shown);
        trial.demand(
                cluster.database().number("select count(*) from alert where kind = 'restore'") == 1,
                "No alert was raised");
        trial.demand(
                cluster.nodes.stream().anyMatch(node -> node.output().contains("database was restored")),
                "No log says so");
        long recovered = cluster.database().number("select count(*) from run where id > ?", lastRun);
        long beyond = cluster.database().number("select last_value from run_id") - lastId;
        trial.demand(beyond < 100_000, "Ids moved " + beyond + " past those in use");
        trial.verdict.note(recovered + " runs put back from the executors' memory");
        cluster.api.call("POST", "/cluster/release", null);
        releasedAt = TrueClock.now();
    }

    @Override
    public Evidence excuse(Trial trial, Evidence evidence) {
        return trial.triggers().withoutThoseLost(evidence, dumpedAt, releasedAt);
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence, Recorded::isMisfire);
        trial.demandFiringAgain(evidence, releasedAt, "the release");
    }
}
