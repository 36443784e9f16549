package io.carillon.faults;

import io.carillon.server.database.DatabaseUrl;
import io.carillon.testing.FreePort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** Debian's PgBouncer in front of one loopback server, with its defaults but for the given settings. */
public final class PgBouncer implements AutoCloseable {
    private static final Path PROGRAM = Path.of("/usr/sbin/pgbouncer");

    private final Process process;
    private final Path home;
    private final DatabaseUrl url;

    public PgBouncer(DatabaseUrl target, String... settings) throws IOException {
        int port = FreePort.find();
        url = target.withHosts(List.of(new DatabaseUrl.Host("127.0.0.1", port)));
        home = Files.createTempDirectory("carillon-pgbouncer");
        Files.writeString(home.resolve("users"), "\"%s\" \"%s\"%n".formatted(target.user(), target.password()));
        Files.writeString(home.resolve("settings"), """
                [databases]
                * = host=127.0.0.1 port=%d
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = md5
                auth_file = users
                %s
                """.formatted(
                        target.hosts().get(0).port(), port, String.join("\n", settings)));
        List<String> command = new ArrayList<>(List.of(PROGRAM.toString(), "settings"));
        if ("root".equals(System.getProperty("user.name"))) {
            command.add(1, "--user=nobody");
        }
        process = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("log").toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        if (!TrueClock.within(30_000, () -> !process.isAlive() || new Inspector(url).answers()) || !process.isAlive()) {
            throw new IOException("PgBouncer did not start: " + Files.readString(home.resolve("log")));
        }
    }

    public static boolean isInstalled() {
        return Files.isExecutable(PROGRAM);
    }

    public DatabaseUrl url() {
        return url;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        FileUtils.deleteQuietly(home.toFile());
    }
}
