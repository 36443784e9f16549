package io.carillon.client;

import org.jspecify.annotations.Nullable;

/** A call that a node refused, or that no node answered. */
public final class CarillonException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final String field;
    private final boolean inDoubt;

    public CarillonException(int status, String field, String message, boolean inDoubt, @Nullable Throwable cause) {
        super(message, cause);
        this.status = status;
        this.field = field;
        this.inDoubt = inDoubt;
    }

    /** The HTTP status, or 0 if no node answered. */
    public int status() {
        return status;
    }

    /** The path of the value at fault, such as {@code [3].at}; empty if no one value is. */
    public String field() {
        return field;
    }

    /** Whether the call itself is at fault, so that sending it again as it is would not help. */
    public boolean isRefusal() {
        return status / 100 == 4;
    }

    /** Whether a change may have been stored although the call failed. */
    public boolean isInDoubt() {
        return inDoubt;
    }
}
