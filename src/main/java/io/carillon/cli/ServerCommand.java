package io.carillon.cli;

import io.carillon.server.Lifetime;
import io.carillon.server.Server;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "server",
        description = "Run a scheduler node.",
        footer = "%nEach setting is also an environment variable, such as CARILLON_DATA_DIR. CARILLON_ADMIN_TOKEN,"
                + " CARILLON_ADMIN_PASSWORD and CARILLON_METRICS_TOKEN have no flag.")
final class ServerCommand implements Runnable {
    @Mixin
    private final ServerFlags flags = new ServerFlags();

    @Spec
    @Nullable
    CommandSpec command;

    @Override
    public void run() {
        try (Lifetime lifetime = Lifetime.ofProcess()) {
            Server.start(lifetime, flags.sources(Objects.requireNonNull(command)));
            lifetime.awaitEnd();
        }
    }
}
