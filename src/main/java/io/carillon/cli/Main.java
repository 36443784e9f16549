package io.carillon.cli;

import io.carillon.cli.client.ApplyCommand;
import io.carillon.cli.client.CalendarsCommand;
import io.carillon.cli.client.ClusterCommand;
import io.carillon.cli.client.CompletionCommand;
import io.carillon.cli.client.CronCommand;
import io.carillon.cli.client.EventsCommand;
import io.carillon.cli.client.ExportCommand;
import io.carillon.cli.client.FlowRunsCommand;
import io.carillon.cli.client.FlowsCommand;
import io.carillon.cli.client.GroupsCommand;
import io.carillon.cli.client.JobsCommand;
import io.carillon.cli.client.ResourcesCommand;
import io.carillon.cli.client.RunsCommand;
import io.carillon.cli.client.TasksCommand;
import io.carillon.cli.demo.DemoCommand;
import io.carillon.input.InvalidInput;
import io.carillon.platform.host.CannotStart;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of the fat jar. It exits with 1 when a command fails, and with 2 when it was given bad input. */
@Command(
        name = "carillon",
        description = "A distributed job scheduler.",
        scope = ScopeType.INHERIT,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        versionProvider = Main.Version.class,
        subcommands = {
            ServerCommand.class,
            ExecutorCommand.class,
            ResetPasswordCommand.class,
            DemoCommand.class,
            ImportCommand.class,
            ApplyCommand.class,
            ExportCommand.class,
            JobsCommand.class,
            RunsCommand.class,
            TasksCommand.class,
            FlowsCommand.class,
            FlowRunsCommand.class,
            EventsCommand.class,
            GroupsCommand.class,
            CalendarsCommand.class,
            ResourcesCommand.class,
            ClusterCommand.class,
            CronCommand.class,
            CompletionCommand.class
        })
public final class Main {

    /** From the jar's manifest. Picocli asks at every start, so this must not load the server and its logging. */
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "Carillon "
                        + Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Main() {}

    public static void main(String[] args) {
        // Picocli would look these converters up anew for each of the many commands, and no option has their types.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.exit(execute(args));
    }

    static int execute(String... args) {
        return new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((failure, arguments) -> reportUsage(failure))
                .setExecutionExceptionHandler(Main::report)
                .execute(args);
    }

    private static int reportUsage(ParameterException failure) {
        CommandLine command = failure.getCommandLine();
        if (!command.getSubcommands().isEmpty() && !(failure instanceof UnmatchedArgumentException)) {
            command.usage(command.getErr());
        } else {
            command.getErr()
                    .println("carillon: " + failure.getMessage() + "; see "
                            + command.getCommandSpec().qualifiedName() + " --help");
        }
        return ExitCode.USAGE;
    }

    private static int report(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (!(failure instanceof CannotStart || failure instanceof InvalidInput)) {
            throw failure;
        }
        command.getErr().println("carillon: " + failure.getMessage());
        return failure instanceof InvalidInput ? ExitCode.USAGE : ExitCode.SOFTWARE;
    }
}
