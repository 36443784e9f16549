package io.carillon.platform.host;

import io.carillon.input.InvalidInput;
import io.vertx.core.Future;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.concurrent.CompletionException;

/** A failure that the operator can mend. It is shown as one line, without a stack trace. */
public final class CannotStart extends RuntimeException {
    public CannotStart(String message) {
        super(message);
    }

    /** Reads {@code what: the cause in words}. */
    public CannotStart(String what, Throwable cause) {
        super(what + ": " + describe(cause), cause);
    }

    /** Waits for one step of a start. A failure that is not already a refusal in words is reported as {@code what}. */
    public static <T> T await(String what, Future<T> step) {
        try {
            return step.toCompletionStage().toCompletableFuture().join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof CannotStart || e.getCause() instanceof InvalidInput) {
                throw (RuntimeException) e.getCause();
            }
            throw new CannotStart(what, e);
        }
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
