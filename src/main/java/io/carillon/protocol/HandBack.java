package io.carillon.protocol;

import io.vertx.core.json.JsonObject;

/** The body of {@code /handBack}. The executor returns, in a report, every run that it has accepted and not started. */
public record HandBack(String instance) {
    public JsonObject toJson() {
        return new JsonObject().put("instance", instance);
    }

    public static HandBack fromJson(JsonObject json) {
        return new HandBack(Fields.text(json, "instance"));
    }
}
