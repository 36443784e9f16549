package io.carillon.server.database;

import io.carillon.platform.host.CannotStart;
import io.carillon.platform.host.FreePort;
import io.carillon.platform.host.PrivateFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A PostgreSQL server in the node's data directory. It is durable, listens on loopback only, asks for a password made
 * for this installation, and is started again if it dies.
 */
public final class EmbeddedDatabase implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedDatabase.class);

    /** Closing any channel to a file drops the whole process's lock on it, so this JVM must not open one twice. */
    private static final Set<Path> OPEN_HOMES = ConcurrentHashMap.newKeySet();

    private final Path home;
    private final FileChannel lock;
    private final PostgresCluster cluster;
    private final DatabaseUrl url;

    private EmbeddedDatabase(Path home, FileChannel lock, PostgresCluster cluster, DatabaseUrl url) {
        this.home = home;
        this.lock = lock;
        this.cluster = cluster;
        this.url = url;
    }

    /** Blocks until the server accepts connections. Its files are in {@code dataDir/postgres}. */
    public static EmbeddedDatabase start(Path dataDir) {
        try {
            Path home = PrivateFiles.directory(dataDir.resolve("postgres")).toRealPath();
            FileChannel lock = lock(home);
            try {
                return launch(home, lock);
            } catch (IOException | RuntimeException e) {
                unlock(home, lock);
                throw e;
            }
        } catch (IOException e) {
            throw new CannotStart("cannot start the embedded database in " + dataDir, e);
        }
    }

    public DatabaseUrl url() {
        return url;
    }

    /** Stops the server and keeps its data. */
    @Override
    public synchronized void close() {
        if (!lock.isOpen()) {
            return;
        }
        try {
            try {
                cluster.stop();
            } finally {
                unlock(home, lock);
            }
        } catch (IOException e) {
            LOG.error("Could not stop the embedded database in {}: {}", home, CannotStart.describe(e));
        }
    }

    private static EmbeddedDatabase launch(Path home, FileChannel lock) throws IOException {
        PostgresPrograms programs = PostgresPrograms.unpackUnder(home);
        var cluster = new PostgresCluster(home, programs);
        cluster.stop();
        programs.deleteOtherVersions();
        Path passwordFile = home.resolve("password");
        if (cluster.exists() && !Files.exists(passwordFile)) {
            throw new CannotStart("the embedded database's password file " + passwordFile + " is missing; restore it");
        }
        String password =
                PrivateFiles.readOrCreate(passwordFile, () -> UUID.randomUUID().toString());
        if (!cluster.exists()) {
            LOG.info("Creating the embedded database in {}", home);
            cluster.create(passwordFile);
        }
        cluster.requireSameMajor();
        var url = new DatabaseUrl(
                List.of(new DatabaseUrl.Host("127.0.0.1", FreePort.find())),
                "postgres",
                PostgresCluster.USER,
                password,
                DatabaseTls.OFF,
                SessionOptions.NONE);
        PrivateFiles.write(home.resolve("url"), url.withPassword() + "\n");
        var database = new EmbeddedDatabase(home, lock, cluster, url);
        database.startAndWatch();
        return database;
    }

    private void startAndWatch() throws IOException {
        cluster.start(url.hosts().get(0).port());
        cluster.postmaster()
                .ifPresent(postmaster -> postmaster
                        .onExit()
                        .thenRunAsync(this::restart)
                        .exceptionally(failure -> {
                            LOG.error("Could not restart the embedded database: {}", CannotStart.describe(failure));
                            return null;
                        }));
    }

    private synchronized void restart() {
        if (!lock.isOpen()) {
            return;
        }
        LOG.warn("The embedded database has stopped; starting it again");
        try {
            cluster.stop();
            startAndWatch();
        } catch (IOException e) {
            throw new CannotStart("cannot start the embedded database", e);
        }
    }

    private static FileChannel lock(Path home) throws IOException {
        if (OPEN_HOMES.add(home)) {
            boolean locked = false;
            try {
                FileChannel lock =
                        FileChannel.open(home.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                locked = lock.tryLock() != null;
                if (locked) {
                    return lock;
                }
                lock.close();
            } finally {
                if (!locked) {
                    OPEN_HOMES.remove(home);
                }
            }
        }
        throw new CannotStart("another Carillon server is using the data directory " + home.getParent()
                + "; stop it, or give another --data-dir (nodes of one cluster share a --database instead)");
    }

    private static void unlock(Path home, FileChannel lock) throws IOException {
        lock.close();
        OPEN_HOMES.remove(home);
    }
}
