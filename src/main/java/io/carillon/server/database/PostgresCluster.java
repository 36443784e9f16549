package io.carillon.server.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.platform.host.CannotStart;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;

/** One PostgreSQL data directory and its server. The caller holds the lock that makes it the only one to use them. */
final class PostgresCluster {
    static final String USER = "carillon";

    /** Recovery after a crash replays up to {@code max_wal_size} of log. */
    private static final String WAIT = "--timeout=900";

    private static final int STRAGGLER_SECONDS = 10;

    private final Path home;
    private final Path data;
    private final PostgresPrograms programs;

    PostgresCluster(Path home, PostgresPrograms programs) {
        this.home = home;
        this.data = home.resolve("data");
        this.programs = programs;
    }

    boolean exists() {
        return Files.exists(data);
    }

    /** Made beside its place and then moved, so that an interrupted first start leaves no half of a database. */
    void create(Path passwordFile) throws IOException {
        Path draft = home.resolve("data-draft");
        FileUtils.deleteDirectory(draft.toFile());
        programs.run(
                "initdb",
                "--pgdata=" + draft,
                "--username=" + USER,
                "--pwfile=" + passwordFile,
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C",
                "--locale-provider=builtin",
                "--builtin-locale=C.UTF-8",
                "--data-checksums");
        Files.move(draft, data, StandardCopyOption.ATOMIC_MOVE);
    }

    void requireSameMajor() throws IOException {
        String major = Files.readString(data.resolve("PG_VERSION")).strip();
        if (!major.equals(PostgresPrograms.MAJOR)) {
            throw new CannotStart(data + " was written by PostgreSQL " + major + ", and this program embeds "
                    + PostgresPrograms.MAJOR + "; serve it with PostgreSQL " + major + " and give --database");
        }
    }

    void start(int port) throws IOException {
        try (InputStream settings = PostgresCluster.class.getResourceAsStream("/conf/embedded-postgresql.conf")) {
            Files.copy(settings, data.resolve("postgresql.conf"), StandardCopyOption.REPLACE_EXISTING);
        }
        Path log = home.resolve("server.log");
        if (Files.exists(log)) {
            Files.move(log, home.resolve("server.log.1"), StandardCopyOption.REPLACE_EXISTING);
        }
        try {
            programs.run("pg_ctl", "start", "--pgdata=" + data, "--log=" + log, WAIT, "--options=-p " + port);
        } catch (IOException e) {
            String fatal = Files.exists(log) ? fatalLines(log) : "";
            throw fatal.isEmpty() ? e : new IOException(fatal + " (see " + log + ")");
        }
    }

    /** Also ends a server that outlived a killed node, and the backends that outlived a killed server. */
    void stop() throws IOException {
        if (postmaster().isPresent()) {
            programs.run("pg_ctl", "stop", "--pgdata=" + data, "--mode=fast", WAIT);
        }
        List<ProcessHandle> stragglers =
                ProcessHandle.allProcesses().filter(this::isOurs).toList();
        for (ProcessHandle straggler : stragglers) {
            if (straggler.destroy() && isOurs(straggler)) {
                straggler
                        .onExit()
                        .completeOnTimeout(straggler, STRAGGLER_SECONDS, TimeUnit.SECONDS)
                        .join();
            }
        }
        // After a reboot the id in this file may be another process's, and PostgreSQL would refuse to start.
        Files.deleteIfExists(data.resolve("postmaster.pid"));
    }

    Optional<ProcessHandle> postmaster() throws IOException {
        Path pidFile = data.resolve("postmaster.pid");
        if (!Files.exists(pidFile)) {
            return Optional.empty();
        }
        return text(pidFile)
                .lines()
                .findFirst()
                .filter(line -> line.matches("\\d{1,10}"))
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)))
                .filter(this::isOurs);
    }

    /** Each installation runs its own copy of the programs, so a process's executable says whose it is. */
    private boolean isOurs(ProcessHandle process) {
        return process.info()
                .command()
                .filter(command -> command.startsWith(home.resolve("programs-").toString()))
                .isPresent();
    }

    private static String fatalLines(Path log) throws IOException {
        return text(log)
                .lines()
                .filter(line -> line.matches(".*(FATAL|PANIC):.*"))
                .limit(2)
                .collect(Collectors.joining(" "));
    }

    private static String text(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
