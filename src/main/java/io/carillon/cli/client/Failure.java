package io.carillon.cli.client;

/** Ends a command with one line and an exit code. */
final class Failure extends RuntimeException {
    final Exit exit;

    Failure(Exit exit, String message) {
        super(message, null, false, false);
        this.exit = exit;
    }
}
