package io.carillon.bench;

import io.vertx.core.json.JsonObject;
import java.util.UUID;

/**
 * What a Carillon load is made of.
 *
 * @param executors in each group
 * @param fields what its jobs have besides a group, a name, a schedule and a parameter
 */
record Shape(int groups, int executors, boolean stock, int paramLength, JsonObject fields) {
    static final Shape PLAIN = of(JsonObject.of("handler", "count"));

    static Shape of(JsonObject fields) {
        return new Shape(1, 1, false, 0, fields);
    }

    int runsPerFire() {
        return "broadcast".equals(fields.getString("route")) ? executors : 1;
    }

    /** The job's number, padded with text that does not compress. */
    String param(int job) {
        StringBuilder param = new StringBuilder().append(job);
        while (param.length() < paramLength) {
            param.append(' ').append(UUID.randomUUID());
        }
        return paramLength == 0 ? param.toString() : param.substring(0, paramLength);
    }
}
