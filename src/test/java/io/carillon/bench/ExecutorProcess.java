package io.carillon.bench;

import io.carillon.testing.CarillonProcess;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** Starts an {@link ExecutorHost} and talks to it. */
final class ExecutorProcess implements AutoCloseable {
    private final Path directory;
    private final CarillonProcess process;
    private Http control;

    ExecutorProcess(Options options) {
        try {
            directory = Files.createTempDirectory("carillon-bench-executors");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        process = CarillonProcess.mainClass(ExecutorHost.class, directory.toString())
                .jvm(options.jvmFlags())
                .start();
    }

    ProcessHandle handle() {
        return process.handle();
    }

    String output() {
        return process.output();
    }

    Path directory() {
        return directory;
    }

    String url() {
        return control().base();
    }

    void watch(Window window) {
        control().post("/watch", JsonObject.mapFrom(window));
    }

    Count count() {
        return control().get("/count").mapTo(Count.class);
    }

    void deploy(String scheduler, String group, String token, boolean stock) {
        control()
                .post("/deploy", JsonObject.of("scheduler", scheduler, "group", group, "token", token, "stock", stock));
    }

    void dismiss() {
        control().post("/dismiss", "");
    }

    int holding() {
        return Integer.parseInt(control().read("/holding"));
    }

    void release() {
        control().post("/release", "");
    }

    @Override
    public void close() {
        process.close();
        FileUtils.deleteQuietly(directory.toFile());
    }

    /** Waits only at the first use, so that this process and the scheduler's start side by side. */
    private Http control() {
        if (control == null) {
            control = new Http(process.awaitUrl(), "none");
            // The first calls load many classes on both sides, which must not fall into a window.
            watch(new Window(0, 1, 1));
            count();
        }
        return control;
    }
}
