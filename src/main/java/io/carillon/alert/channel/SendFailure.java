package io.carillon.alert.channel;

/** A message that did not get through. */
public final class SendFailure extends RuntimeException {
    private final boolean refused;

    public SendFailure(String reason, boolean refused) {
        super(reason, null, false, false);
        this.refused = refused;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    /** Whether the peer answered and said no, rather than being away or busy. */
    public boolean isRefusal() {
        return refused;
    }
}
