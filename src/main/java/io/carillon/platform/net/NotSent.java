package io.carillon.platform.net;

import io.carillon.input.Phrase;

/** A call that failed before any of its request was written, so the peer certainly did not act on it. */
public final class NotSent extends CallFailure {
    public NotSent(Phrase reason) {
        super(reason);
    }
}
