package io.carillon.cli;

import io.carillon.access.user.HostAccess;
import io.carillon.access.user.Passwords;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Notices;
import io.carillon.platform.host.CannotStart;
import io.carillon.server.Lifetime;
import io.carillon.server.config.ServerConfig;
import io.carillon.server.database.DatabaseUrl;
import io.carillon.server.logging.LogLevel;
import io.carillon.server.logging.Logs;
import io.vertx.core.Vertx;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "reset-password",
        description = "Give a user a new password and print it, whether or not a node is running.",
        footer = "%nIt works on the database itself, so give it the server's --config, --database or --data-dir.")
final class ResetPasswordCommand implements Runnable {
    private static final Duration DEADLINE = Duration.ofSeconds(30);

    @Parameters(arity = "0..1", paramLabel = "USER", description = "Default: admin.")
    String user = HostAccess.FIRST_USER;

    @Option(names = "--config", paramLabel = "FILE", description = "The server's settings.")
    @Nullable
    Path config;

    @Option(names = "--data-dir", paramLabel = "DIR", description = "Of the embedded database. Default: carillon-data.")
    @Nullable
    String dataDir;

    @Option(names = "--database", paramLabel = "URL", description = "postgresql://user:password@host:5432/db.")
    @Nullable
    String database;

    @Spec
    @Nullable
    CommandSpec command;

    @Override
    public void run() {
        CommandSpec spec = Objects.requireNonNull(command);
        try (Lifetime lifetime = Lifetime.ofProcess()) {
            Vertx vertx = lifetime.openVertx();
            ServerConfig settings = ServerFlags.sources(config, spec).load(vertx);
            Logs.configure(settings.logFormat(), LogLevel.WARN);
            if (settings.database() == null && !Files.exists(HostDatabase.urlFile(settings.dataDir()))) {
                throw new CannotStart("found no database; give the server's --config, --database or --data-dir");
            }
            DatabaseUrl url = settings.database() != null
                    ? settings.database()
                    : HostDatabase.open(lifetime, vertx, settings.dataDir());
            Database pool = lifetime.open(
                    () -> new Database(vertx, url.connector(), new Notices(new Bus(vertx)), 1, DEADLINE),
                    opened -> opened.close().await());
            String password = Passwords.generate();
            CannotStart.await(
                    "cannot set the password in " + url,
                    new HostAccess(pool, new Passwords(vertx)).resetPassword(user, password));
            spec.commandLine().getErr().println("The sessions of " + user + " have ended. The new password is:");
            spec.commandLine().getOut().println(password);
        }
    }
}
