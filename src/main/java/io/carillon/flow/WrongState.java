package io.carillon.flow;

/** A request that a flow run or its step cannot take as it now stands. */
public final class WrongState extends RuntimeException {
    private static final long serialVersionUID = 1;

    WrongState(String message) {
        super(message, null, false, false);
    }
}
