package io.carillon.job;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The runs whose end was stored in one hour.
 *
 * @param failed with those that timed out or were lost
 * @param stopped killed or cancelled
 * @param meanLateMs of the first attempts of scheduled fires; null if there were none, and for a single job
 */
public record HourTotals(
        Instant hour,
        long succeeded,
        long failed,
        long stopped,
        long skipped,
        @Nullable Long meanLateMs,
        @Nullable Long maxLateMs) {}
