package io.carillon.protocol;

import io.carillon.input.Value;
import io.carillon.input.Words;
import io.vertx.core.json.JsonObject;
import java.util.List;

/** The fields of a reply to {@code /runs}. Every run that is not listed was accepted, now or earlier. */
public record RunBatchReply(List<Refusal> refused) {
    /** Why a run was refused. */
    public enum Why {
        /** No room now. Not started; the same send may be repeated. */
        FULL,
        /** The executor is leaving. Not started, and never will be. */
        DRAINING,
        /** Recalled, handed back, or older than the executor's memory. This send starts nothing. */
        STALE
    }

    /** One refused run. */
    public record Refusal(long id, Why why) {
        JsonObject toJson() {
            return new JsonObject().put("id", id).put("why", Words.of(why));
        }

        static Refusal fromJson(JsonObject json) {
            return new Refusal(Fields.number(json, "id"), new Value("why", json.getValue("why")).choice(Why.class));
        }
    }

    public JsonObject toJson() {
        return new JsonObject().put("refused", Fields.array(refused, Refusal::toJson));
    }

    public static RunBatchReply fromJson(JsonObject json) {
        return new RunBatchReply(Fields.objects(json, "refused", Refusal::fromJson));
    }
}
