package io.carillon.engine.registry;

import io.carillon.core.cluster.Heartbeat;
import io.carillon.core.group.Executor;
import io.carillon.protocol.Registration;
import java.time.Duration;

/**
 * When an executor counts as alive. Leases are renewed even while connections or the disk are exhausted, which is then no
 * outage on the cluster's record. So a node goes only by the time in which it could itself have stored a heartbeat.
 */
final class Liveness {
    private static final Duration SILENCE = Executor.BEAT_PERIOD.multipliedBy(3);

    /** A stock executor registers every 30 s, and XXL-JOB drops it after three misses. */
    private static final Duration STOCK_REGISTRATION = Duration.ofSeconds(90);

    /** Long enough for a node that was down to learn that the runs still routed there never started. */
    private static final Duration LEFT_REMEMBERED = Duration.ofMinutes(10);

    private static final Duration REPLACED_REMEMBERED = Duration.ofMinutes(2);

    private long readAt;
    private long hearingSince;

    /** Times are by {@link System#nanoTime}. */
    Liveness(long now) {
        readAt = now;
        hearingSince = now;
    }

    /** Notes that the registry has been read, and whether the database keeps refusing other work. */
    void read(long now, boolean stalled) {
        if (stalled || now - readAt > Executor.BEAT_PERIOD.toNanos()) {
            hearingSince = now;
        }
        readAt = now;
    }

    /** A stock executor says goodbye before it sends its last results, so it is left to fall silent. */
    static Executor.Status status(Heartbeat beat) {
        Registration said = beat.registration();
        if (beat.removal() && said.batches() && said.clean()) {
            return Executor.Status.LEFT;
        }
        return beat.removal() || said.draining() ? Executor.Status.DRAINING : Executor.Status.UP;
    }

    boolean isGone(ExecutorStore.Entry entry) {
        Duration allowed = entry.executor().status() == Executor.Status.LEFT ? LEFT_REMEMBERED : SILENCE;
        return exceeds(entry.silence(), entry.replaced() ? REPLACED_REMEMBERED : allowed);
    }

    /** Whether the scheduler asks after an executor between its registrations, which are too rare to go by. */
    boolean isProbed(ExecutorStore.Entry entry) {
        Duration since = entry.sinceRegistration();
        return entry.executor().stock()
                && entry.executor().status() == Executor.Status.UP
                && since != null
                && !exceeds(since, STOCK_REGISTRATION);
    }

    private boolean exceeds(Duration silence, Duration limit) {
        return silence.compareTo(limit) > 0 && readAt - hearingSince > limit.toNanos();
    }
}
