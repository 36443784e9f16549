package io.carillon.executor.impl.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Kills an executor's scripts when its JVM dies, even by SIGKILL, so that none works on beside its own retry. A small
 * shell is told which process groups are running through a pipe, which the kernel closes when the JVM has gone.
 */
final class ProcessWarden {
    private static final Logger LOG = LoggerFactory.getLogger(ProcessWarden.class);

    /** Each line is the whole list. It outlives the signals that a service manager sends to every process at once. */
    private static final String SCRIPT = """
            trap '' HUP INT TERM
            leaders=
            while read -r line; do leaders=$line; done
            [ -n "$leaders" ] || exit 0
            signal=KILL
            for pid in $leaders; do kill -s KILL "$pid"; done
            """ + Launcher.SIGNAL_SESSIONS;

    private final Set<Long> leaders = new HashSet<>();
    private @Nullable Process shell;
    private boolean closed;

    /** Starts the process under watch. The shell starts first, so that the process is not left alone meanwhile. */
    Process start(ProcessBuilder builder) throws IOException {
        tell();
        Process process = builder.start();
        synchronized (this) {
            leaders.add(process.pid());
            tell();
        }
        return process;
    }

    synchronized void release(Process process) {
        leaders.remove(process.pid());
        tell();
    }

    /** Kills whatever is still watched. */
    synchronized void close() throws IOException {
        closed = true;
        if (shell != null) {
            shell.getOutputStream().close();
        }
    }

    private synchronized void tell() {
        if (closed || !Launcher.hasShell()) {
            return;
        }
        try {
            if (shell == null || !shell.isAlive()) {
                shell = Launcher.builder(
                                List.of("/bin/sh", "-c", SCRIPT, "carillon-warden"),
                                Map.of(),
                                System.getenv().keySet())
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start();
            }
            String line = leaders.stream().map(String::valueOf).collect(Collectors.joining(" ", "", "\n"));
            shell.getOutputStream().write(line.getBytes(UTF_8));
            shell.getOutputStream().flush();
        } catch (IOException e) {
            LOG.warn("Scripts may outlive a crash of this executor: {}", e.getMessage());
        }
    }
}
