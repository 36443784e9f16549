package io.carillon.protocol;

import io.vertx.core.json.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a reply to {@code /recent}.
 *
 * @param runs in order of id; at most {@link #MAX_RUNS}, and about {@link Wire#BATCH_BYTES}
 * @param more whether there is a further page
 * @param highestId of every run that this executor was sent or asked to give up, in an earlier start too; 0 if none
 * @param reachMs as in {@link AskReply}
 */
public record RecentReply(List<Item> runs, boolean more, long highestId, long reachMs) {
    public static final int MAX_RUNS = 10_000;

    /** A run that was accepted. Its result has no log, and is null while the run is queued or running. */
    public record Item(
            long id,
            long fireId,
            long jobId,
            long scheduledAt,
            int shardIndex,
            int shardTotal,
            int attempt,
            String trigger,
            @Nullable RunResult result) {
        private static final int FIXED_WEIGHT = 230;

        public static Item of(RunRequest run) {
            return new Item(
                    run.id(),
                    run.fireId(),
                    run.jobId(),
                    run.scheduledAt(),
                    run.shardIndex(),
                    run.shardTotal(),
                    run.attempt(),
                    run.trigger(),
                    null);
        }

        public Item endedWith(RunResult end) {
            return new Item(id, fireId, jobId, scheduledAt, shardIndex, shardTotal, attempt, trigger, end.withoutLog());
        }

        /** An upper bound of its bytes on the wire. */
        public int weight() {
            return FIXED_WEIGHT + Messages.weight(trigger) + (result == null ? 0 : result.weight());
        }

        JsonObject toJson() {
            JsonObject json = new JsonObject().put("id", id).put("jobId", jobId).put("scheduledAt", scheduledAt);
            Fields.putUnless(json, "fireId", fireId, id);
            Fields.putUnless(json, "shardIndex", shardIndex, 0);
            Fields.putUnless(json, "shardTotal", shardTotal, 1);
            Fields.putUnless(json, "attempt", attempt, 1);
            Fields.putIfPresent(json, "trigger", trigger.equals(RunRequest.BY_SCHEDULE) ? null : trigger);
            Fields.putIfPresent(json, "result", result == null ? null : result.toJson());
            return json;
        }

        static Item fromJson(JsonObject json) {
            long id = Fields.number(json, "id");
            JsonObject result = Fields.objectOrNull(json, "result");
            return new Item(
                    id,
                    Fields.number(json, "fireId", id),
                    Fields.number(json, "jobId"),
                    Fields.number(json, "scheduledAt"),
                    Fields.integer(json, "shardIndex", 0),
                    Fields.integer(json, "shardTotal", 1),
                    Fields.integer(json, "attempt", 1),
                    Fields.text(json, "trigger", RunRequest.BY_SCHEDULE),
                    result == null ? null : RunResult.fromJson(result));
        }
    }

    public JsonObject toJson() {
        JsonObject json = new JsonObject()
                .put("runs", Fields.array(runs, Item::toJson))
                .put("more", more)
                .put("highestId", highestId);
        Fields.putUnless(json, "reachMs", reachMs, Long.MAX_VALUE);
        return json;
    }

    public static RecentReply fromJson(JsonObject json) {
        return new RecentReply(
                Fields.objects(json, "runs", Item::fromJson),
                Fields.flag(json, "more"),
                Fields.number(json, "highestId", 0),
                Fields.number(json, "reachMs", Long.MAX_VALUE));
    }
}
