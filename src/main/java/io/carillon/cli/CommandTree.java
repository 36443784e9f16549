package io.carillon.cli;

import io.carillon.cli.client.CompletionCommand;
import java.lang.reflect.Method;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/**
 * Describes to picocli only the command that the arguments name, since each description takes time and loads what its
 * command uses. For help, completion or a misspelt name, it describes all.
 */
final class CommandTree {
    private CommandTree() {}

    static CommandLine of(Object main, List<Class<?>> commands, List<String> args) {
        CommandLine root = new CommandLine(main);
        if (args.equals(List.of("--version")) || args.equals(List.of("-V"))) {
            return root;
        }
        for (Class<?> command : commands) {
            if (command != CompletionCommand.class
                    && args.indexOf(command.getAnnotation(Command.class).name()) == 0) {
                return root.addSubcommand(withMethods(command, args.size() > 1 ? args.get(1) : ""));
            }
        }
        commands.forEach(command -> root.addSubcommand(withMethods(command, "")));
        return root;
    }

    private static CommandLine withMethods(Class<?> type, String name) {
        CommandLine command = new CommandLine(type);
        if (!type.getAnnotation(Command.class).addMethodSubcommands()) {
            List<Method> named = CommandLine.getCommandMethods(type, name);
            (named.isEmpty() ? CommandLine.getCommandMethods(type, null) : named).forEach(command::addSubcommand);
        }
        return command;
    }
}
