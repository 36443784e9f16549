package io.carillon.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.apache.commons.io.FileUtils;

/**
 * A real xxl-job-core in a process of its own, advertised on 127.0.0.1. Its handlers:
 *
 * <ul>
 *   <li>{@code echo} logs its parameter and returns it as the message
 *   <li>{@code sleep} sleeps for its parameter's milliseconds
 *   <li>{@code fail} fails with its parameter as the message
 *   <li>{@code shard} returns {@code index/total}
 *   <li>{@code journal} notes its start and end in {@link #journal()}, and sleeps in between if its parameter is a number
 *   <li>{@code stubborn} notes its start there, ignores interrupts, and never ends
 * </ul>
 */
public final class StockExecutor implements AutoCloseable {
    /** @param jobId 0 on 2.2.0, which does not tell a handler */
    public record Entry(boolean start, long jobId, long runId, Instant at, String param) {
        private static Entry parse(String line) {
            String[] fields = line.split("\t", 5);
            return new Entry(
                    fields[0].equals("start"),
                    Long.parseLong(fields[1]),
                    Long.parseLong(fields[2]),
                    Instant.ofEpochMilli(Long.parseLong(fields[3])),
                    fields[4]);
        }
    }

    private final int port = FreePort.find();
    private final Path directory;
    private final CarillonProcess.Launch launch;
    private CarillonProcess process;

    private StockExecutor(String version, String admins, String group, String token) throws IOException {
        directory = Files.createTempDirectory("carillon-stock-executor");
        Files.createFile(directory.resolve("journal"));
        String api = version.startsWith("2.2.") ? "2.2" : "2.3";
        String classpath = StockJars.compile(version, "executor/common/Launcher.java", "executor/" + api + "/Run.java");
        launch = CarillonProcess.mainClass(classpath, "Launcher", admins, group, token, "" + port, directory.toString())
                .jvm("-Xmx128m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8");
        process = launch.start();
    }

    /**
     * Returns once it listens; it registers straight afterwards, and then every 30 s.
     *
     * @param version one of {@link StockJars#VERSIONS}
     * @param admins a comma list of scheduler URLs
     */
    public static StockExecutor start(String version, String admins, String group, String token) {
        return launch(version, admins, group, token).awaitListening();
    }

    /** Does not wait, so that several can start side by side. */
    public static StockExecutor launch(String version, String admins, String group, String token) {
        try {
            return new StockExecutor(version, admins, group, token);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public StockExecutor awaitListening() {
        process.awaitUrl();
        return this;
    }

    /** As it registers itself, with the trailing slash. */
    public String address() {
        return "http://127.0.0.1:" + port + "/";
    }

    /** The current process, to freeze or resume. */
    public CarillonProcess process() {
        return process;
    }

    /** SIGKILL. */
    public void kill() {
        process.kill();
    }

    /** SIGTERM: it unregisters and fails the runs that it holds. */
    public void stop() {
        process.stop();
    }

    /** Starts again on the same port and directory, after a graceful stop if it still runs. */
    public void restart() {
        process.close();
        process = launch.start();
        awaitListening();
    }

    /** What the {@code journal} handler noted, across restarts. */
    public List<Entry> journal() {
        try {
            String text = Files.readString(directory.resolve("journal"));
            return text.substring(0, text.lastIndexOf('\n') + 1)
                    .lines()
                    .map(Entry::parse)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Kills it: a graceful stop takes seconds. */
    @Override
    public void close() {
        process.kill();
        process.close();
        FileUtils.deleteQuietly(directory.toFile());
    }
}
