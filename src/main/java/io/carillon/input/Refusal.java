package io.carillon.input;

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
    private final Phrase phrase;

    public Refusal(Kind kind, Phrase phrase) {
        this(kind, "", phrase);
    }

    private Refusal(Kind kind, String field, Phrase phrase) {
        super(null, null, false, false);
        this.kind = kind;
        this.field = field;
        this.phrase = phrase;
    }

    /** For a value that clashes with what is stored. */
    public static Refusal conflict(InvalidInput clash) {
        return new Refusal(Kind.CONFLICT, clash.field(), clash.phrase());
    }

    public static Refusal conflict(Phrase phrase) {
        return new Refusal(Kind.CONFLICT, phrase);
    }

    /** {@code what} is such as {@code job 12}. */
    public static Refusal notFound(Phrase what) {
        return notFound("", what);
    }

    /** The field tells which of several things that a call names is missing. */
    public static Refusal notFound(String field, Phrase what) {
        return new Refusal(Kind.NOT_FOUND, field, Phrase.of("input.notFound", what));
    }

    public Phrase phrase() {
        return phrase;
    }

    @Override
    public String getMessage() {
        return phrase.toString();
    }

    public Kind kind() {
        return kind;
    }

    /** Empty if no one field is at fault. */
    public String field() {
        return field;
    }
}
