package io.carillon.cli.client;

/** Ends a command with one line and an exit code. */
final class Failure extends RuntimeException {
    final Exit exit;

    /** The value that the node refused; empty if none. */
    final String field;

    Failure(Exit exit, String message) {
        this(exit, message, "");
    }

    Failure(Exit exit, String message, String field) {
        super(message, null, false, false);
        this.exit = exit;
        this.field = field;
    }
}
