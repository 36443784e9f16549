package io.carillon.engine.dispatch;

import io.carillon.core.run.Outcome;
import io.carillon.core.run.Progress;
import io.carillon.core.run.Reasons;
import io.carillon.core.run.RunState;
import io.carillon.input.Phrase;
import io.carillon.protocol.RunResult;
import io.carillon.protocol.RunUpdate;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What executors say of their runs, as it is stored. */
public final class Reported {
    private static final long LAST_MILLI = Instant.parse("9999-12-31T00:00:00Z").toEpochMilli();

    private Reported() {}

    public static Outcome outcome(int groupId, RunResult result) {
        RunState state = RunState.valueOf(result.state().name());
        String message = Objects.requireNonNullElse(result.message(), "");
        Phrase reason = result.reason();
        if (message.isEmpty() && state != RunState.SUCCEEDED) {
            reason = state == RunState.TIMED_OUT ? Phrase.of("dispatch.pastTimeout") : Phrase.of("dispatch.noReason");
            message = Reasons.text(reason);
        }
        return new Outcome(
                result.id(),
                groupId,
                state,
                message,
                reason,
                instant(result.startedAt()),
                instant(result.endedAt()),
                result.log(),
                null);
    }

    public static Progress progress(int groupId, RunUpdate update, InstantSource clock) {
        Instant startedAt = Objects.requireNonNullElseGet(instant(update.startedAt()), clock::instant);
        return new Progress(update.id(), groupId, update.stopping(), startedAt, update.progress(), update.note());
    }

    /** A time that the database could not store would fail the whole batch. */
    private static @Nullable Instant instant(long millis) {
        return millis <= 0 || millis > LAST_MILLI ? null : Instant.ofEpochMilli(millis);
    }
}
