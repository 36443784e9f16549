package io.carillon.core.fire;

import io.carillon.input.Phrase;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Why a job's schedule stands still.
 *
 * @param by null if the job was paused by a step of Carillon's own
 * @param until when it ends by itself
 */
public record Pause(
        @Nullable String by,
        String reason,
        Instant since,
        @Nullable Instant until) {
    /** The reason on the record of the instants that it passed over. */
    Phrase phrase() {
        Phrase who = by == null ? Phrase.verbatim("") : Phrase.of("fire.pausedBy", by);
        return Phrase.of("fire.paused", reason.isEmpty() ? who : Phrase.of("fire.pausedFor", who, reason));
    }
}
