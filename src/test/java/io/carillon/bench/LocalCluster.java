package io.carillon.bench;

import io.carillon.cli.database.DatabaseUrl;
import io.carillon.testing.FreePort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** A PostgreSQL cluster of the benchmark's own, from Debian's binaries, with the settings that initdb gives. */
final class LocalCluster implements AutoCloseable {
    private static final Path DEBIAN = Path.of("/usr/lib/postgresql");
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    private final Path binaries = newestBinaries();
    private final Path directory = Files.createTempDirectory("carillon-bench-postgresql");
    private final Path data = directory.resolve("data");
    private final String password = UUID.randomUUID().toString();
    private final int port = FreePort.find();

    LocalCluster() throws IOException {}

    DatabaseUrl start(List<String> settings) throws IOException {
        Path passwordFile = Files.writeString(directory.resolve("password"), password);
        if (ROOT) {
            Proc.run(List.of("chown", "-R", "postgres", directory.toString()));
        }
        run(
                "initdb",
                "--no-sync",
                "-E",
                "UTF8",
                "--locale=C.UTF-8",
                "-U",
                "bench",
                "-A",
                "scram-sha-256",
                "--pwfile=" + passwordFile);
        List<String> lines =
                new ArrayList<>(List.of("port=" + port, "listen_addresses='127.0.0.1'", "unix_socket_directories=''"));
        lines.addAll(settings);
        Files.write(data.resolve("postgresql.auto.conf"), lines);
        Path log = directory.resolve("log");
        try {
            run("pg_ctl", "-w", "-l", log.toString(), "start");
        } catch (IllegalStateException e) {
            throw new IllegalStateException("PostgreSQL did not start: " + Files.readString(log), e);
        }
        return DatabaseUrl.parse("postgresql://bench:" + password + "@127.0.0.1:" + port + "/postgres");
    }

    @Override
    public void close() {
        if (Files.exists(data.resolve("postmaster.pid"))) {
            run("pg_ctl", "-w", "-m", "immediate", "stop");
        }
        FileUtils.deleteQuietly(directory.toFile());
    }

    /** PostgreSQL refuses to run as root. */
    private void run(String program, String... arguments) {
        List<String> command = new ArrayList<>(ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
        command.addAll(List.of(binaries.resolve(program).toString(), "-D", data.toString()));
        command.addAll(List.of(arguments));
        Proc.run(command);
    }

    private static Path newestBinaries() throws IOException {
        try (Stream<Path> versions = Files.isDirectory(DEBIAN) ? Files.list(DEBIAN) : Stream.empty()) {
            return versions.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.exists(bin.resolve("initdb")))
                    .max(Comparator.naturalOrder())
                    .orElseThrow(() -> new IllegalStateException(
                            "No server under " + DEBIAN + ": install the postgresql package, or give --database"));
        }
    }
}
