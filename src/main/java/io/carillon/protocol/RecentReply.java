package io.carillon.protocol;

import io.carillon.input.Value;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;

/**
 * The fields of a reply to {@code /recent}.
 *
 * @param runs those that are held, then those that have ended, newest first; at most {@link #MAX_RUNS}
 * @param highestId of every run that this instance was sent or asked to give up, however long ago; 0 if none
 * @param reachMs as in {@link AskReply}
 */
public record RecentReply(List<Item> runs, long highestId, long reachMs) {
    /** Keeps the reply within the protocol's limits on bytes and tokens. */
    public static final int MAX_RUNS = 100_000;

    /** A run that was accepted. On the wire it is a list of its six numbers, which halves a long reply. */
    public record Item(long id, long fireId, long jobId, long scheduledAt, int shardIndex, int attempt) {
        public static Item of(RunRequest run) {
            return new Item(run.id(), run.fireId(), run.jobId(), run.scheduledAt(), run.shardIndex(), run.attempt());
        }

        JsonArray toJson() {
            return JsonArray.of(id, fireId, jobId, scheduledAt, shardIndex, attempt);
        }

        static Item fromJson(Object json) {
            if (!(json instanceof JsonArray n) || n.size() < 6 || !n.stream().allMatch(Number.class::isInstance)) {
                throw new Value("", json).expected("six numbers");
            }
            return new Item(n.getLong(0), n.getLong(1), n.getLong(2), n.getLong(3), n.getInteger(4), n.getInteger(5));
        }
    }

    public JsonObject toJson() {
        JsonObject json =
                new JsonObject().put("runs", Fields.array(runs, Item::toJson)).put("highestId", highestId);
        Fields.putUnless(json, "reachMs", reachMs, Long.MAX_VALUE);
        return json;
    }

    public static RecentReply fromJson(JsonObject json) {
        return new RecentReply(
                Fields.list("runs", json.getValue("runs"), Item::fromJson),
                Fields.number(json, "highestId", 0),
                Fields.number(json, "reachMs", Long.MAX_VALUE));
    }
}
