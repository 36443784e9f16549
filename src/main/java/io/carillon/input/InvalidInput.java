package io.carillon.input;

/** A refused value. The message reads {@code field: cause}. */
public final class InvalidInput extends RuntimeException {
    /** A reason may quote the input, or a library's error that does. */
    private static final int LONGEST_TEXT = 1000;

    private final String field;
    private final Phrase reason;

    /** The field is a path such as {@code schedule.cron} or {@code [3].name}; empty means the whole input. */
    public InvalidInput(String field, Phrase reason) {
        super(null, null, false, false);
        this.field = field;
        this.reason =
                reason.withTexts(text -> text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "..." : text);
    }

    /** The field and the cause. */
    public Phrase phrase() {
        return field.isEmpty() ? reason : Phrase.of("input.field", field, reason);
    }

    @Override
    public String getMessage() {
        return phrase().toString();
    }

    public String field() {
        return field;
    }

    public Phrase reason() {
        return reason;
    }

    /** The same refusal as seen from the object or list at {@code parent}. */
    public InvalidInput under(String parent) {
        return new InvalidInput(join(parent, field), reason);
    }

    static String join(String parent, String child) {
        return parent.isEmpty() || child.isEmpty() || child.startsWith("[") ? parent + child : parent + "." + child;
    }
}
