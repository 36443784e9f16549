package io.carillon.faults;

import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.Objects;
import java.util.Set;

/**
 * A run as the API lists it. A skipped one may stand for several {@code instants}, through {@code lastInstant}.
 *
 * @param lateResult whether a result is attached that came after the run was recorded as lost
 */
record Recorded(
        long id,
        long fireId,
        long jobId,
        String state,
        long scheduledAt,
        int shard,
        int attempt,
        long instants,
        long lastInstant,
        boolean lateResult,
        long endedAt,
        String message) {
    private static final Set<String> LIVE = Set.of("scheduled", "waiting", "running", "stopping");
    private static final Set<String> RETRIED = Set.of("failed", "timed_out", "lost");

    static Recorded read(JsonObject run) {
        long scheduledAt = instant(run, "scheduledAt", 0);
        return new Recorded(
                run.getLong("id"),
                run.getLong("fireId"),
                run.getLong("jobId"),
                run.getString("state").intern(),
                scheduledAt,
                run.getInteger("shardIndex"),
                run.getInteger("attempt"),
                Objects.requireNonNullElse(run.getLong("instants"), 1L),
                instant(run, "lastInstant", scheduledAt),
                run.getValue("lateResult") != null,
                instant(run, "endedAt", 0),
                Objects.requireNonNullElse(run.getString("message"), ""));
    }

    boolean is(String wanted) {
        return state.equals(wanted);
    }

    boolean isMisfire() {
        return is("skipped") && message.startsWith("Missed while no scheduler node was firing");
    }

    boolean isPause() {
        return is("skipped") && message.startsWith("The job was paused");
    }

    boolean isLive() {
        return LIVE.contains(state);
    }

    boolean callsForRetry() {
        return RETRIED.contains(state);
    }

    boolean saysNeverStarted() {
        return is("skipped") || is("cancelled");
    }

    private static long instant(JsonObject run, String field, long absent) {
        String text = run.getString(field);
        return text == null ? absent : Instant.parse(text).toEpochMilli();
    }
}
