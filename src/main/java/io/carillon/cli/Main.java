package io.carillon.cli;

import io.carillon.cli.host.CannotStart;
import io.carillon.input.InvalidInput;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of the fat jar. It exits with 1 when a command fails, and with 2 when it was given bad input. */
@Command(
        name = "carillon",
        description = "A distributed job scheduler.",
        mixinStandardHelpOptions = true,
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
            ImportCommand.class
        })
public final class Main {
    /** From the jar's manifest. */
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Carillon " + version()};
        }
    }

    private Main() {}

    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    static String version() {
        return Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    static CommandLine commandLine() {
        return new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((failure, args) -> reportUsage(failure))
                .setExecutionExceptionHandler(Main::report);
    }

    private static int reportUsage(ParameterException failure) {
        CommandLine command = failure.getCommandLine();
        if (command.getParent() == null && !(failure instanceof UnmatchedArgumentException)) {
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
