package io.carillon.server.config;

import io.carillon.input.Value;
import io.carillon.platform.document.Document;
import io.vertx.config.spi.ConfigProcessor;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;

/**
 * The format of a settings file, for vertx-config. Its own YAML reader turns the password {@code 0123} into 83 and
 * {@code no} into false, and its JSON reader lets a repeated key pass.
 */
public final class ConfigFileProcessor implements ConfigProcessor {
    static final String FORMAT = "carillon";
    private static final int MAX_KEYS = 1000;

    @Override
    public String name() {
        return FORMAT;
    }

    @Override
    public Future<JsonObject> process(Vertx vertx, JsonObject store, Buffer content) {
        return vertx.executeBlocking(() -> {
            boolean json = store.getString("path").matches("(?i).*\\.json");
            Value root = Document.read(
                            content.getBytes(), json ? Document.Format.JSON : Document.Format.YAML, text -> text)
                    .root();
            var settings = new JsonObject();
            if (root.isPresent()) {
                root.map(MAX_KEYS, value -> value).forEach((key, value) -> settings.put(key, value.raw()));
            }
            return settings;
        });
    }
}
