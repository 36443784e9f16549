package io.carillon.core.group;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The executors of one application. Its tokens are in {@link GroupKeys}, so that they are not shown by accident. */
public record Group(
        int id,
        String name,
        GroupSettings settings,
        int version,
        @Nullable Instant previousTokenUntil,
        Instant createdAt) {}
