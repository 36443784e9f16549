package io.carillon.cli;

import picocli.CommandLine.Command;

@Command(name = "import", description = "Take over another scheduler's jobs.", subcommands = XxlJobImportCommand.class)
final class ImportCommand {}
