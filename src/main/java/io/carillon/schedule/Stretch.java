package io.carillon.schedule;

import java.time.Instant;

/** Consecutive instants of a schedule that one record stands for. Both ends are among them. */
public record Stretch(Instant first, Instant last, long count) {}
