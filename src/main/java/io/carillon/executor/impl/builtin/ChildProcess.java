package io.carillon.executor.impl.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.executor.impl.run.RunHandle;
import io.carillon.protocol.Messages;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a process to its end on the calling thread. An interrupt ends the process and all that it started. */
final class ChildProcess {
    private static final Logger LOG = LoggerFactory.getLogger(ChildProcess.class);
    private static final long GRACE_MS = 3000;
    private static final int CHUNK = 8192;
    private static final int QUOTED_LENGTH = 300;
    private static final Pattern ESCAPES = Pattern.compile("\\e\\[[\\d;:?]*[@-~]");

    private final Process process;
    private volatile String lastOutput = "";

    private ChildProcess(Process process) {
        this.process = process;
    }

    /** How a process ended, with the last line that it wrote. */
    record Exit(int status, String lastLine) {}

    static Exit run(ProcessBuilder builder, ProcessWarden warden, RunHandle run, ThreadFactory threads)
            throws IOException, InterruptedException {
        ChildProcess child = new ChildProcess(warden.start(builder));
        // A read from a pipe ignores interrupts, so it cannot be on the run's own thread.
        Thread reader = threads.newThread(() -> child.copy(run));
        reader.start();
        int status;
        try {
            status = child.process.waitFor();
        } catch (InterruptedException e) {
            child.endTree();
            throw e;
        } finally {
            warden.release(child.process);
            // A child left in the background may hold the pipe open for good.
            reader.join(GRACE_MS);
        }
        // What a terminal would leave on show.
        String said = ESCAPES.matcher(child.lastOutput)
                .replaceAll("")
                .replace('\r', '\n')
                .strip();
        return new Exit(status, said.substring(said.lastIndexOf('\n') + 1));
    }

    /** A secret may come in two reads, so what could be the start of one waits for the next. */
    private void copy(RunHandle run) {
        String held = "";
        try (Reader text = new InputStreamReader(process.getInputStream(), UTF_8)) {
            process.getOutputStream().close();
            char[] chunk = new char[CHUNK];
            for (int length = text.read(chunk); length >= 0; length = text.read(chunk)) {
                String read = held + new String(chunk, 0, length);
                int settled = run.mask().settled(read);
                pass(run, read.substring(0, settled));
                held = read.substring(settled);
            }
        } catch (IOException e) {
            LOG.debug("The output of process {} was closed", process.pid(), e);
        }
        pass(run, held);
    }

    private void pass(RunHandle run, String output) {
        String piece = run.mask().apply(output);
        if (!piece.isEmpty()) {
            run.logOutput(piece);
            lastOutput = Messages.tail(lastOutput + piece, QUOTED_LENGTH);
        }
    }

    private void endTree() throws InterruptedException {
        List<ProcessHandle> tree = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        try {
            signalGroup("TERM");
            tree.forEach(ProcessHandle::destroy);
            CompletableFuture.allOf(tree.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
                    .get(GRACE_MS, TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            LOG.debug("Process {} outlasted its grace", process.pid(), e);
        } finally {
            List<ProcessHandle> late = tree.stream()
                    .filter(ProcessHandle::isAlive)
                    .flatMap(ProcessHandle::descendants)
                    .toList();
            Stream.concat(tree.stream(), late.stream()).forEach(ProcessHandle::destroyForcibly);
            signalGroup("KILL");
        }
        process.waitFor();
    }

    private void signalGroup(String signal) throws InterruptedException {
        try {
            Launcher.signalGroup(process, signal);
        } catch (IOException e) {
            LOG.warn("Cannot signal the process group of {}: {}", process.pid(), e.getMessage());
        }
    }
}
