package io.carillon.alert.channel;

import io.carillon.input.Phrase;
import java.time.Duration;

/** A message that did not get through. */
public final class SendFailure extends RuntimeException {
    private final Phrase reason;
    private final boolean refused;
    private final Duration retryAfter;

    public SendFailure(Phrase reason, boolean refused) {
        this(reason, refused, Duration.ZERO);
    }

    SendFailure(Phrase reason, boolean refused, Duration retryAfter) {
        super(reason.toString(), null, false, false);
        this.reason = reason;
        this.refused = refused;
        this.retryAfter = retryAfter;
    }

    public Phrase reason() {
        return reason;
    }

    /** How long the peer asked to be left alone. */
    public Duration retryAfter() {
        return retryAfter;
    }

    /** Whether the peer answered and said no, rather than being away or busy. */
    public boolean isRefusal() {
        return refused;
    }
}
