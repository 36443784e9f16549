package io.carillon.core.run;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import java.time.Duration;
import java.time.Instant;

/** From an instant up to, but without, another. */
public record Period(Instant from, Instant to) {
    /** Reads {@code from} and {@code to}; by default the given length up to now. */
    public static Period read(Value input, Instant now, Duration usual) {
        Instant to = input.get("to").or(now, Value::instant);
        return new Period(input.get("from").or(to.minus(usual), Value::instant), to);
    }

    public Period {
        if (to.isBefore(from)) {
            throw new InvalidInput("to", Phrase.of("fire.periodReversed", from, to));
        }
    }

    public boolean contains(Instant instant) {
        return !instant.isBefore(from) && instant.isBefore(to);
    }
}
