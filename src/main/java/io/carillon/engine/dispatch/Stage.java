package io.carillon.engine.dispatch;

import io.carillon.engine.port.Time;
import io.carillon.engine.stock.StockWatch;
import org.jspecify.annotations.Nullable;

/**
 * A tracked run's state: its {@link Phase}, with what it has only in that phase. Queues are never searched to remove a
 * run. An entry counts while the run is in the very stage that put it there, and is dropped otherwise when it comes up.
 */
sealed interface Stage {

    Phase phase();

    /** The executor on which the run takes up room. */
    default @Nullable ExecutorQueue occupied() {
        return null;
    }

    /** A phase with nothing more to it. */
    enum Plain implements Stage {
        AHEAD(Phase.AHEAD),
        POSTPONED(Phase.POSTPONED),
        QUEUED(Phase.QUEUED),
        PLACING(Phase.PLACING),
        SPREADING(Phase.SPREADING),
        STALLED(Phase.STALLED),
        CLAIMING(Phase.CLAIMING),
        BEGINNING_FLOW(Phase.ROUTING),
        ENDING(Phase.ENDING),
        GONE(Phase.GONE);

        private final Phase phase;

        Plain(Phase phase) {
            this.phase = phase;
        }

        @Override
        public Phase phase() {
            return phase;
        }
    }

    /** Each round of asking is an instance of its own, so that a late answer to an earlier one is told apart. */
    record Probing() implements Stage {
        @Override
        public Phase phase() {
            return Phase.PROBING;
        }
    }

    /** Offered, being routed or being sent to one executor, whose queue holds the only instances. */
    record Bound(Phase phase, ExecutorQueue queue) implements Stage {
        @Override
        public @Nullable ExecutorQueue occupied() {
            return phase == Phase.OFFERED ? null : queue;
        }
    }

    /** Sent or in doubt. Its times are by {@link Time#nanos}, and only the {@link Supervisor} and its {@link Inquiries} change it. */
    final class Out implements Stage {
        final long wentAt;
        long polledAt;
        long askedAt;

        /** The executor did not have it when last asked. */
        boolean missed;

        boolean stopDelivered;

        @Nullable
        StockWatch stockWatch;

        private final Phase phase;
        private final @Nullable ExecutorQueue queue;

        /** {@code queue} is null for a flow, and for an executor that the registry does not have. */
        Out(Phase phase, @Nullable ExecutorQueue queue, long wentAt) {
            this.phase = phase;
            this.queue = queue;
            this.wentAt = wentAt;
            polledAt = wentAt;
            askedAt = wentAt;
        }

        @Override
        public Phase phase() {
            return phase;
        }

        @Override
        public @Nullable ExecutorQueue occupied() {
            return queue;
        }
    }
}
