package io.carillon.faults;

/** A primary and a streaming standby, with a proxy between them. The nodes' own proxies stand for the primary's address. */
final class Replicas {
    final OwnPostgres primary;
    final OwnPostgres standby;
    private final Trial trial;
    private final FaultProxy stream;

    Replicas(Trial trial, boolean synchronous) {
        this.trial = trial;
        Cluster cluster = trial.cluster;
        primary = cluster.postgres();
        stream = cluster.own(new FaultProxy(primary.port(), 0));
        standby = cluster.own(primary.standbyThrough(stream.port()));
        standby.start();
        if (synchronous) {
            cluster.database().number("alter system set synchronous_standby_names = '*'");
            cluster.database().number("select pg_reload_conf()::int");
        }
        Cluster.await(
                "the standby to stream",
                () -> cluster.database()
                                .number(
                                        "select count(*) from pg_stat_replication where state = 'streaming' and sync_state = ?",
                                        synchronous ? "sync" : "async")
                        == 1);
    }

    void cutOffStandby() {
        stream.set(FaultProxy.Mode.PARTITION);
        trial.event("Cut the standby off");
    }

    void killAndPromote() {
        primary.kill();
        cutOffStandby();
        try (Inspector promoted = new Inspector(standby.url())) {
            promoted.number("select pg_promote()::int");
        }
        trial.event("Killed the primary, and promoted the standby");
    }

    /** Connections that are open stay where they are, as when a name is pointed elsewhere. Gives the time. */
    long moveAddress() {
        trial.cluster.database().moveTo(standby.port());
        trial.cluster.toDatabase.forEach(proxy -> proxy.retarget(standby.port()));
        trial.event("Moved the address");
        return TrueClock.now();
    }
}
