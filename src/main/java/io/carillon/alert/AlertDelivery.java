package io.carillon.alert;

import io.carillon.alert.channel.SendFailure;
import io.carillon.input.Phrase;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One message to one destination.
 *
 * @param news the first of {@code total}
 * @param error why the latest attempt failed
 */
public record AlertDelivery(
        long id,
        Destination destination,
        List<AlertNews> news,
        long total,
        State state,
        int attempts,
        @Nullable Phrase error,
        Instant createdAt,
        Instant nextAt,
        @Nullable Instant endedAt) {
    public static final int MAX_NEWS = 100;

    private static final Duration FIRST_WAIT = Duration.ofSeconds(2);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);
    private static final Duration LONGEST_ASKED_WAIT = Duration.ofHours(1);
    private static final Duration PATIENCE = Duration.ofDays(1);

    /** With the waits between them, long enough to outlast a chat service's ten-minute ban. */
    private static final int ATTEMPTS_WHEN_REFUSED = 11;

    /** A channel and, for e-mail, one address; otherwise {@code recipient} is empty. */
    public record Destination(String channel, String recipient) {
        /** Who is reached. An address stays the same listener whichever channel carries its mail. */
        String listener() {
            return recipient.isEmpty() ? channel : recipient;
        }
    }

    public enum State {
        PENDING,
        SENT,
        FAILED
    }

    /**
     * How long to wait after the attempt that just failed, or null to give up. A message that the peer refuses is given
     * up sooner, because it holds up those behind it.
     */
    public @Nullable Duration waitAfterFailure(SendFailure failure) {
        if ((failure.isRefusal() && attempts >= ATTEMPTS_WHEN_REFUSED) || nextAt.isAfter(createdAt.plus(PATIENCE))) {
            return null;
        }
        Duration wait = FIRST_WAIT.multipliedBy(1L << Math.min(attempts - 1, 20));
        return Collections.max(List.of(
                Collections.min(List.of(wait, LONGEST_WAIT)),
                Collections.min(List.of(failure.retryAfter(), LONGEST_ASKED_WAIT))));
    }
}
