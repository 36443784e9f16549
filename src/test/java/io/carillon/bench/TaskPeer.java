package io.carillon.bench;

import com.zaxxer.hikari.HikariDataSource;
import io.carillon.server.database.DatabaseUrl;

/** A library that runs tasks in the benchmark's own process, so they cross no network on the way to their handler. */
abstract class TaskPeer implements TaskSystem {
    final Sql sql;
    final HikariDataSource pool;

    private final Postgres postgres;
    private final DatabaseUrl database;
    private volatile Tally tally = new Tally(new Window(0, 1, 1));

    TaskPeer(Postgres postgres) {
        this.postgres = postgres;
        database = postgres.create();
        sql = new Sql(database);
        pool = Peer.pool(database.withPassword());
        pool.addDataSourceProperty("reWriteBatchedInserts", "true");
    }

    abstract void stop();

    void handle(String param) {
        tally.triggered(Handlers.leadingNumber(param), Handlers.trailingNumber(param), Time.micros());
    }

    @Override
    public void watch(int tasks) {
        tally = new Tally(new Window(Time.now(), 1, tasks));
    }

    @Override
    public Count count() {
        return tally.count(Time.now());
    }

    @Override
    public void close() {
        stop();
        pool.close();
        sql.close();
        postgres.drop(database.database());
    }
}
