package io.carillon.faults;

import static java.util.stream.Collectors.toMap;

import io.carillon.testing.CarillonProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** One place in the cluster, a node's or an executor's, and the processes that fill it one after another. */
final class Member implements AutoCloseable {
    private final String name;
    private final int port;
    private final Path folder;
    private final Function<Member, CarillonProcess.Launch> launch;
    private final Map<String, Boolean> killedByLabel = new LinkedHashMap<>();
    private final StringBuilder logs = new StringBuilder();
    private volatile CarillonProcess process;
    private volatile int life;

    Member(String name, int port, Path folder, Function<Member, CarillonProcess.Launch> launch) {
        this.name = name;
        this.port = port;
        this.folder = folder;
        this.launch = launch;
    }

    String name() {
        return name;
    }

    /** Names the current process. */
    String label() {
        return name + "." + life;
    }

    int port() {
        return port;
    }

    String url() {
        return Cluster.url(port);
    }

    Path journal() {
        return journal(label());
    }

    CarillonProcess process() {
        return process;
    }

    /** Does not wait for the process to serve. */
    void start() {
        life++;
        killedByLabel.put(label(), false);
        process = launch.apply(this).start();
    }

    void kill() {
        killedByLabel.put(label(), true);
        process.kill();
        retire();
    }

    void stop() {
        process.stop();
        retire();
    }

    boolean hasCrashed() {
        return process != null && !process.isAlive();
    }

    /** What all its processes have printed. */
    String output() {
        return logs + (process == null ? "" : process.output());
    }

    /** Its journals, each with whether the process that wrote it was killed. */
    Map<Path, Boolean> journals() {
        return killedByLabel.entrySet().stream()
                .filter(each -> Files.exists(journal(each.getKey())))
                .collect(toMap(each -> journal(each.getKey()), Map.Entry::getValue));
    }

    @Override
    public void close() throws IOException {
        if (process != null) {
            kill();
        }
        Files.writeString(folder.resolve(name + ".log"), logs);
    }

    private void retire() {
        logs.append(process.output())
                .append("---- ")
                .append(Instant.now())
                .append(" end of ")
                .append(label())
                .append('\n');
        process.close();
        process = null;
    }

    private Path journal(String label) {
        return folder.resolve(label + ".journal");
    }
}
