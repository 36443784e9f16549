package io.carillon.platform.bus;

import io.carillon.input.Phrase;

/** Too much work is waiting. Nothing of the refused work was done, and it may be offered again. */
public final class Overloaded extends RuntimeException {
    private final Phrase phrase;

    public Overloaded(Phrase phrase) {
        super(null, null, false, false);
        this.phrase = phrase;
    }

    public Phrase phrase() {
        return phrase;
    }

    @Override
    public String getMessage() {
        return phrase.toString();
    }
}
