package io.carillon.run.trigger;

/** The fire that an order made, or with {@code duplicate} the one that its idempotency key had already made. */
public record Triggered(long fireId, boolean duplicate) {}
