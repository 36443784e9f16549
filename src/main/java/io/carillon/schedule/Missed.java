package io.carillon.schedule;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Missed instants, split into the older ones that are passed over and the start of those that still fire. */
public record Missed(@Nullable Stretch passed, @Nullable Instant firstKept) {}
