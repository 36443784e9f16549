package io.carillon.input;

/** A refused value. The message reads {@code field: cause}. */
public final class InvalidInput extends RuntimeException {
    private final String field;
    private final String reason;

    /** The field is a path such as {@code schedule.cron} or {@code [3].name}; empty means the whole input. */
    public InvalidInput(String field, String reason) {
        super(field.isEmpty() ? reason : field + ": " + reason, null, false, false);
        this.field = field;
        this.reason = reason;
    }

    public String field() {
        return field;
    }

    public String reason() {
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
