package io.carillon.core.fire;

import org.jspecify.annotations.Nullable;

/** Gives the W3C trace context under which a run's work, or a fire that another one makes, belongs. */
public interface Traces {
    /** With no spans of its own, a node hands on what the caller gave it. */
    Traces OFF = new Traces() {
        @Override
        public @Nullable String underFire(Origin origin, long fireId) {
            return origin.traceparent();
        }

        @Override
        public @Nullable String underRun(Origin origin, long runId) {
            return origin.traceparent();
        }
    };

    /** The fire that decides the trace: its caller's, or else one that any node can work out from these. */
    record Origin(
            long fireId,
            long jobId,
            long scheduledAt,
            @Nullable String traceparent) {
        public static Origin of(Fire fire) {
            return new Origin(
                    fire.id(),
                    fire.jobId(),
                    fire.scheduledAt().toEpochMilli(),
                    fire.detail().traceparent());
        }
    }

    /** {@code fireId} is the origin's own, or that of a fire which resumes its flow run. */
    @Nullable
    String underFire(Origin origin, long fireId);

    @Nullable
    String underRun(Origin origin, long runId);
}
