package io.carillon.schedule;

import java.time.Duration;
import java.time.Instant;

/** The four kinds of schedule. */
public sealed interface Timing {
    record ByCron(String expression) implements Timing {}

    record Every(Duration period) implements Timing {}

    /** Counted from the end of the previous fire. */
    record Delay(Duration pause) implements Timing {}

    record At(Instant instant) implements Timing {}
}
