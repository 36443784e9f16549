package io.carillon.cli;

import io.carillon.core.Backend;
import io.carillon.core.fire.FireLedger;
import io.carillon.core.fire.Traces;
import io.carillon.core.job.JobStore;
import io.carillon.core.job.JobWriter;
import io.carillon.encryption.EncryptionVerticle;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Notices;
import io.carillon.platform.host.CannotStart;
import io.carillon.server.Lifetime;
import io.carillon.server.config.ServerConfig;
import io.carillon.server.database.DatabaseUrl;
import io.carillon.server.database.Migrations;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneId;

/** Carillon's database as the importer uses it: beside any running nodes, which hear of its changes as of each other's. */
record ImportTarget(Backend backend, String description) {
    private static final int CONNECTIONS = 2;
    private static final Duration DEADLINE = Duration.ofMinutes(10);

    /** Blocks. {@code lifetime} must end after Vert.x has. */
    static ImportTarget open(Lifetime lifetime, Vertx vertx, ServerConfig config, ZoneId zone) {
        DatabaseUrl outside = config.database();
        DatabaseUrl url = outside != null ? outside : HostDatabase.open(lifetime, vertx, config.dataDir());
        Migrations.apply(vertx, url);
        Bus bus = new Bus(vertx);
        var database =
                new Database(vertx, url.connector().with(config.keyring()), new Notices(bus), CONNECTIONS, DEADLINE);
        CannotStart.await("cannot use the database " + url, database.session(EncryptionVerticle::adoptKey));
        var jobs = new JobStore();
        var ledger = new FireLedger(jobs, Traces.OFF);
        return new ImportTarget(
                new Backend(
                        vertx,
                        bus,
                        database,
                        database,
                        InstantSource.system(),
                        jobs,
                        ledger,
                        new JobWriter(jobs, ledger),
                        zone),
                outside != null ? outside.toString() : "the embedded database in " + config.dataDir());
    }
}
