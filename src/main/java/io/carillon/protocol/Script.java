package io.carillon.protocol;

import io.vertx.core.json.JsonObject;
import java.util.List;

/**
 * The source of a script job.
 *
 * @param language one of {@link #LANGUAGES}; an executor fails a run in any other
 * @param version changes whenever the source does, and only then
 */
public record Script(String language, String source, long version) {
    public static final List<String> LANGUAGES =
            List.of("shell", "python", "python2", "nodejs", "php", "powershell", "groovy");

    public JsonObject toJson() {
        return new JsonObject().put("language", language).put("source", source).put("version", version);
    }

    public static Script fromJson(JsonObject json) {
        return new Script(
                Fields.text(json, "language"), Fields.text(json, "source"), Fields.number(json, "version", 0));
    }
}
