package io.carillon.faults;

import io.carillon.server.database.DatabaseUrl;
import io.carillon.server.database.EmbeddedDatabase;
import io.carillon.testing.FreePort;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** A PostgreSQL server with the settings that initdb gives, which may be killed: Debian's programs if they are installed, else the embedded ones. */
public final class OwnPostgres implements AutoCloseable {
    private static final boolean ROOT = "root".equals(System.getProperty("user.name"));

    private final Path home;
    private final Path log;
    private final Path bin;
    private final List<String> withoutRoot;
    private final int port = FreePort.find();
    private final Map<String, String> environment = new HashMap<>();
    private String password = UUID.randomUUID().toString();

    private volatile Process server;

    private OwnPostgres(Path home, Path log, Path bin, List<String> withoutRoot) {
        this.home = home;
        this.log = log;
        this.bin = bin;
        this.withoutRoot = ROOT ? withoutRoot : List.of();
    }

    /** Each setting is {@code NAME=VALUE}. */
    public static OwnPostgres create(Path log, List<String> settings) throws IOException {
        Path home = Files.createTempDirectory("carillon-postgres");
        Optional<Path> debian = programs(Path.of("/usr/lib/postgresql"));
        OwnPostgres postgres;
        if (debian.isPresent()) {
            if (ROOT) {
                Files.setOwner(
                        home,
                        home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
            }
            postgres = new OwnPostgres(
                    home,
                    log,
                    debian.get(),
                    List.of("setpriv", "--reuid=postgres", "--regid=postgres", "--init-groups"));
        } else {
            // Started only to unpack its programs: it would restart a server that is killed.
            EmbeddedDatabase.start(home).close();
            postgres = new OwnPostgres(
                    home, log, programs(home.resolve("postgres")).orElseThrow(), List.of("unshare", "-U"));
        }
        postgres.initialise(settings);
        return postgres;
    }

    public DatabaseUrl url() {
        return DatabaseUrl.parse("postgresql://carillon:" + password + "@127.0.0.1:" + port + "/postgres");
    }

    static boolean hasClientPrograms() {
        return Files.isDirectory(Path.of("/usr/lib/postgresql"));
    }

    int port() {
        return port;
    }

    /** Makes a file in the data directory that only the server can read, or replaces it. */
    public void write(String name, String text) throws IOException {
        Path file = Files.setOwner(Files.writeString(home.resolve("data").resolve(name), text), Files.getOwner(home));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    }

    /** Before the start. Each backend reads the offset anew every time, so that they all step together. */
    FakeClocks fakeClock(String name) {
        FakeClocks clocks = new FakeClocks(home);
        clocks.set(name, 0);
        environment.putAll(clocks.environment(name));
        environment.remove("FAKETIME_CACHE_DURATION");
        environment.put("FAKETIME_NO_CACHE", "1");
        return clocks;
    }

    /** A copy of this running server, not yet started, that will stream from it through that port. */
    OwnPostgres standbyThrough(int proxyPort) {
        try {
            Path otherHome = Files.setOwner(Files.createTempDirectory("carillon-standby"), Files.getOwner(home));
            OwnPostgres standby = new OwnPostgres(otherHome, log.resolveSibling("standby.log"), bin, withoutRoot);
            standby.password = password;
            Runtime.getRuntime().addShutdownHook(new Thread(standby::kill));
            standby.client("pg_basebackup", "--port=" + proxyPort, "-Ddata", "-R", "--checkpoint=fast", "--no-sync");
            return standby;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** It follows no primary, as one that has yet to be rewound. */
    void startAsStandby() {
        try {
            write("standby.signal", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        start();
    }

    /** Runs one of PostgreSQL's client programs against this server, to its end. */
    void client(String program, String... arguments) {
        environment.putAll(Map.of(
                "PGHOST", "127.0.0.1", "PGPORT", String.valueOf(port), "PGUSER", "carillon", "PGPASSWORD", password));
        if (run(program, arguments).onExit().join().exitValue() != 0) {
            throw new IllegalStateException(program + " failed; see " + log);
        }
    }

    /** Returns once the server accepts connections. */
    public void start() {
        server = run(
                "postgres", "-Ddata", "--port=" + port, "--listen_addresses=127.0.0.1", "--unix_socket_directories=");
        if (!TrueClock.within(
                        120_000, () -> !server.isAlive() || new Inspector(url().withDatabase("template1")).answers())
                || !server.isAlive()) {
            throw new IllegalStateException("PostgreSQL did not start; see " + log);
        }
    }

    /** SIGKILL for the server and all its backends, so that the next start recovers from the write-ahead log. */
    void kill() {
        if (server != null && server.isAlive()) {
            List<ProcessHandle> backends = server.descendants().toList();
            server.destroyForcibly();
            backends.forEach(ProcessHandle::destroyForcibly);
            server.onExit().join();
        }
    }

    @Override
    public void close() {
        if (server != null && server.isAlive()) {
            // Unlike a kill, this frees the shared memory. It waits for the sessions, whose nodes are gone by now.
            server.destroy();
            TrueClock.within(5000, () -> !server.isAlive());
        }
        kill();
        FileUtils.deleteQuietly(home.toFile());
    }

    private void initialise(List<String> settings) throws IOException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
        Files.setOwner(Files.writeString(home.resolve("secret"), password), Files.getOwner(home));
        Process initdb = run(
                "initdb", "-Ddata", "-Ucarillon", "--pwfile=secret", "-Ascram-sha-256", "-EUTF8", "--locale=C", "-N");
        if (initdb.onExit().join().exitValue() != 0) {
            throw new IOException("initdb failed; see " + log);
        }
        Files.write(home.resolve("data/postgresql.auto.conf"), settings);
    }

    private Process run(String program, String... arguments) {
        List<String> command = new ArrayList<>(withoutRoot);
        // After the change of user, since libfaketime's semaphore belongs to whoever loads it first.
        command.add("env");
        environment.forEach((name, value) -> command.add(name + "=" + value));
        command.add(bin.resolve(program).toString());
        command.addAll(List.of(arguments));
        try {
            return new ProcessBuilder(command)
                    .directory(home.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Optional<Path> programs(Path versions) throws IOException {
        if (!Files.isDirectory(versions)) {
            return Optional.empty();
        }
        try (Stream<Path> each = Files.list(versions)) {
            return each.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.exists(bin.resolve("initdb")))
                    .max(Comparator.naturalOrder());
        }
    }
}
