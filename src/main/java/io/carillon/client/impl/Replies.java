package io.carillon.client.impl;

import io.carillon.client.ApplyResult;
import io.carillon.client.FireStatus;
import io.carillon.client.TaskStatus;
import io.carillon.input.Value;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;

/** Reads replies. A field that only a newer node sends is passed over. */
public final class Replies {
    private Replies() {}

    public static long id(Map<String, Object> reply, String field) {
        return Value.of(reply).get(field).number(0, Long.MAX_VALUE);
    }

    public static FireStatus fire(Map<String, Object> reply) {
        return new FireStatus(id(reply, "id"), text(Value.of(reply), "state"), text(Value.of(reply), "message"));
    }

    public static TaskStatus task(Value task) {
        return new TaskStatus(
                text(task, "key"),
                text(task, "state"),
                Instant.parse(text(task, "at")),
                task.get("param").orNull(param -> String.valueOf(param.raw())),
                task.get("fireId").orNull(id -> id.number(0, Long.MAX_VALUE)));
    }

    public static ApplyResult applied(Map<String, Object> reply) {
        Value applied = Value.of(reply);
        return new ApplyResult(
                (int) id(reply, "created"),
                (int) id(reply, "updated"),
                (int) id(reply, "deleted"),
                (int) id(reply, "unchanged"),
                applied.get("changes")
                        .list(
                                Integer.MAX_VALUE,
                                change -> text(change, "action") + " " + text(change, "kind") + " "
                                        + text(change, "name")),
                applied.get("notes").list(Integer.MAX_VALUE, note -> String.valueOf(note.raw())));
    }

    private static String text(Value object, String field) {
        return Objects.toString(object.get(field).raw(), "");
    }
}
