package io.carillon.model;

import io.carillon.input.InvalidInput;

/** A well-formed request that is not carried out. Nothing of it was stored. */
public final class Refusal extends RuntimeException {
    public enum Kind {
        UNAUTHENTICATED,
        FORBIDDEN,
        NOT_FOUND,
        CONFLICT,
        TOO_LARGE,
        TOO_MANY
    }

    private final Kind kind;
    private final String field;

    public Refusal(Kind kind, String message) {
        this(kind, "", message);
    }

    private Refusal(Kind kind, String field, String message) {
        super(message, null, false, false);
        this.kind = kind;
        this.field = field;
    }

    /** For a value that clashes with what is stored. */
    public static Refusal conflict(InvalidInput clash) {
        return new Refusal(Kind.CONFLICT, clash.field(), String.valueOf(clash.getMessage()));
    }

    public static Refusal conflict(String message) {
        return new Refusal(Kind.CONFLICT, message);
    }

    /** {@code what} is such as {@code job 12}. */
    public static Refusal notFound(String what) {
        return new Refusal(Kind.NOT_FOUND, "There is no " + what);
    }

    public Kind kind() {
        return kind;
    }

    /** Empty if no one field is at fault. */
    public String field() {
        return field;
    }
}
