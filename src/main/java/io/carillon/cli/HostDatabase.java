package io.carillon.cli;

import io.carillon.platform.host.CannotStart;
import io.carillon.server.Lifetime;
import io.carillon.server.database.DatabaseUrl;
import io.carillon.server.database.EmbeddedDatabase;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnection;
import java.nio.file.Path;
import java.time.Duration;

/** The embedded database of a data directory, for commands that work on it whether or not its node is running. */
final class HostDatabase {
    private HostDatabase() {}

    /** Where a node that has run in the directory has left its database's URL. */
    static Path urlFile(Path dataDir) {
        return dataDir.resolve("postgres").resolve("url");
    }

    /** That of the running node, or else one started for the command's lifetime. */
    static DatabaseUrl open(Lifetime lifetime, Vertx vertx, Path dataDir) {
        Future<DatabaseUrl> running = vertx.fileSystem()
                .readFile(urlFile(dataDir).toString())
                .map(text -> DatabaseUrl.parse(text.toString()))
                .compose(url -> url.connector()
                        .open(vertx, Duration.ofSeconds(15))
                        .compose(PgConnection::close)
                        .map(url));
        DatabaseUrl url = CannotStart.await("cannot reach the embedded database", running.otherwiseEmpty());
        return url != null
                ? url
                : lifetime.open(() -> EmbeddedDatabase.start(dataDir), EmbeddedDatabase::close)
                        .url();
    }
}
