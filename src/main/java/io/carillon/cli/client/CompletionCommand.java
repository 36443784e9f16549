package io.carillon.cli.client;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Print a completion script for bash and zsh.",
        footer = "%nWith a carillon script or alias that runs the jar: source <(carillon completion)")
public final class CompletionCommand implements Runnable {
    @Spec
    @Nullable
    CommandSpec command;

    @Override
    public void run() {
        CommandSpec root = Objects.requireNonNull(command).root();
        new Output(false).write(AutoComplete.bash(root.name(), root.commandLine()));
    }
}
