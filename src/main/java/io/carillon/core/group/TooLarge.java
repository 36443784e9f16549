package io.carillon.core.group;

/** A call that was answered with HTTP 413, so the executor never read it. */
public final class TooLarge extends RuntimeException {
    public TooLarge() {
        super("it answered HTTP 413", null, false, false);
    }
}
