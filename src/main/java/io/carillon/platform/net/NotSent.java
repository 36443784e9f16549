package io.carillon.platform.net;

/** A call that failed before any of its request was written, so the peer certainly did not act on it. */
public final class NotSent extends RuntimeException {
    public NotSent(String reason) {
        super(reason, null, false, false);
    }
}
