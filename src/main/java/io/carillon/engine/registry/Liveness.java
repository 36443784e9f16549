package io.carillon.engine.registry;

import io.carillon.core.cluster.Heartbeat;
import io.carillon.core.group.Executor;
import io.carillon.protocol.Registration;
import java.time.Duration;

/** When an executor counts as alive. */
final class Liveness {
    private static final Duration SILENCE = Executor.BEAT_PERIOD.multipliedBy(3);

    /** A stock executor registers every 30 s, and XXL-JOB drops it after three misses. */
    private static final Duration STOCK_REGISTRATION = Duration.ofSeconds(90);

    /** Long enough for a node that was down to learn that the runs still routed there never started. */
    private static final Duration LEFT_REMEMBERED = Duration.ofMinutes(10);

    private static final Duration REPLACED_REMEMBERED = Duration.ofMinutes(2);

    private Liveness() {}

    /** A stock executor says goodbye before it sends its last results, so it is left to fall silent. */
    static Executor.Status status(Heartbeat beat) {
        Registration said = beat.registration();
        if (beat.removal() && said.batches() && said.clean()) {
            return Executor.Status.LEFT;
        }
        return beat.removal() || said.draining() ? Executor.Status.DRAINING : Executor.Status.UP;
    }

    static boolean isGone(ExecutorStore.Entry entry) {
        Duration allowed = entry.executor().status() == Executor.Status.LEFT ? LEFT_REMEMBERED : SILENCE;
        return entry.silence().compareTo(entry.replaced() ? REPLACED_REMEMBERED : allowed) > 0;
    }

    /** Whether the scheduler asks after an executor between its registrations, which are too rare to go by. */
    static boolean isProbed(ExecutorStore.Entry entry) {
        Duration since = entry.sinceRegistration();
        return entry.executor().stock()
                && entry.executor().status() == Executor.Status.UP
                && since != null
                && since.compareTo(STOCK_REGISTRATION) < 0;
    }
}
