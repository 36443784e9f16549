package io.carillon.cli.client;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What can be said of a pause of a job or flow. */
final class PauseOptions {
    @Option(names = "--reason", paramLabel = "TEXT", description = "Why; its viewers see this.")
    @Nullable
    String reason;

    @Option(names = "--until", paramLabel = "INSTANT", description = "When the pause ends by itself.")
    @Nullable
    String until;

    Map<String, Object> order() {
        return Api.fields("reason", reason, "until", until);
    }
}
