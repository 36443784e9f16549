package io.carillon.cli.host;

import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** A failure that the operator can mend. It is shown as one line, without a stack trace. */
public final class CannotStart extends RuntimeException {
    public CannotStart(String message) {
        super(message);
    }

    /** Reads {@code what: the cause in words}. */
    public CannotStart(String what, Throwable cause) {
        super(what + ": " + describe(cause), cause);
    }

    /** The innermost cause on one line. Several JDK exceptions give a bare path or name as their message. */
    public static String describe(Throwable failure) {
        if (failure instanceof UnknownHostException) {
            return "unknown host";
        }
        if (failure.getCause() != null) {
            return describe(failure.getCause());
        }
        String message = failure.getMessage() == null ? failure.getClass().getSimpleName() : failure.getMessage();
        if (failure instanceof AccessDeniedException) {
            return "no permission for " + message;
        }
        if (failure instanceof NoSuchFileException) {
            return "no such file: " + message;
        }
        if (failure instanceof FileAlreadyExistsException) {
            return "a file is in the way: " + message;
        }
        return message.strip().replaceAll("\\s*\\R\\s*", " ");
    }
}
