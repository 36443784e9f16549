package io.carillon.platform.bus;

/** Too much work is waiting. Nothing of the refused work was done, and it may be offered again. */
public final class Overloaded extends RuntimeException {
    public Overloaded(String message) {
        super(message, null, false, false);
    }
}
