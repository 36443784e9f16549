package io.carillon.cli;

import io.carillon.server.Lifetime;
import io.carillon.server.logging.LogFormat;
import io.carillon.server.logging.LogLevel;
import io.carillon.server.logging.Logs;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "executor",
        description = "Run an executor with the handlers echo, sleep and fail, and with scripts if allowed.",
        footer = "%nThe group's token comes from CARILLON_GROUP_TOKEN. During a rotation,"
                + " CARILLON_PREVIOUS_GROUP_TOKEN holds the old one.")
final class ExecutorCommand implements Runnable {
    @Mixin
    private final ExecutorFlags flags = new ExecutorFlags();

    @Option(names = "--log-format", paramLabel = "FORMAT", description = "text (default) or json.")
    LogFormat logFormat = LogFormat.TEXT;

    @Option(names = "--log-level", paramLabel = "LEVEL", description = "debug, info (default), warn or error.")
    LogLevel logLevel = LogLevel.INFO;

    @Spec
    @Nullable
    CommandSpec command;

    @Override
    public void run() {
        Logs.configure(logFormat, logLevel);
        try (Lifetime lifetime = Lifetime.ofProcess()) {
            SampleExecutor.start(lifetime, flags.given(Objects.requireNonNull(command)), System.getenv());
            lifetime.awaitEnd();
        }
    }
}
