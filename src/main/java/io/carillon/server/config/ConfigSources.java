package io.carillon.server.config;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import io.carillon.platform.host.CannotStart;
import io.vertx.config.ConfigRetriever;
import io.vertx.config.ConfigRetrieverOptions;
import io.vertx.config.ConfigStoreOptions;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a node's settings come from, weakest first. A refusal names the flag, variable or file that was at fault. */
public record ConfigSources(@Nullable Path file, Map<String, String> environment, Map<Setting, String> flags) {
    private static final int FILE_BYTES = 1 << 20;

    /** Blocks. Throws {@link InvalidInput}. */
    public ServerConfig load(Vertx vertx) {
        Map<Setting, String> variables = Environment.settings(environment);
        var options = new ConfigRetrieverOptions().setScanPeriod(0).addStore(store(defaults()));
        if (file != null) {
            options.addStore(fileStore(file));
        }
        options.addStore(store(nested(variables))).addStore(store(nested(flags)));
        try {
            return ServerConfig.read(Value.of(untyped(merge(vertx, options))));
        } catch (InvalidInput e) {
            throw bySource(e, variables);
        }
    }

    private static JsonObject merge(Vertx vertx, ConfigRetrieverOptions options) {
        ConfigRetriever retriever = ConfigRetriever.create(vertx, options);
        try {
            return CannotStart.await("cannot read the settings", retriever.getConfig());
        } finally {
            retriever.close().await();
        }
    }

    private InvalidInput bySource(InvalidInput refusal, Map<Setting, String> variables) {
        for (Setting setting : Setting.values()) {
            String key = setting.key();
            if (refusal.field().equals(key) || refusal.field().startsWith(key + ".")) {
                Phrase reason = refusal.field().equals(key)
                        ? refusal.reason()
                        : Phrase.of("input.field", refusal.field().substring(key.length() + 1), refusal.reason());
                if (flags.containsKey(setting)) {
                    return new InvalidInput(setting.flag(), reason);
                }
                if (variables.containsKey(setting)) {
                    return new InvalidInput(setting.variable(), reason);
                }
            }
        }
        return file == null ? refusal : new InvalidInput(file.toString(), refusal.phrase());
    }

    private static ConfigStoreOptions store(JsonObject values) {
        return new ConfigStoreOptions().setType("json").setConfig(values);
    }

    private static ConfigStoreOptions fileStore(Path file) {
        if (!Files.isReadable(file) || !Files.isRegularFile(file)) {
            throw new InvalidInput("--config", Phrase.of("server.unreadable", file));
        }
        if (file.toFile().length() > FILE_BYTES) {
            throw new InvalidInput("--config", Phrase.of("server.largeFile", file));
        }
        return new ConfigStoreOptions()
                .setType("file")
                .setFormat(ConfigFileProcessor.FORMAT)
                .setConfig(JsonObject.of("path", file.toAbsolutePath().toString()));
    }

    /** Not through a file store, which would prefer a file of the same name in the working directory. */
    private static JsonObject defaults() {
        try (InputStream defaults = ConfigSources.class.getResourceAsStream("/conf/defaults.json")) {
            return Buffer.buffer(defaults.readAllBytes()).toJsonObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JsonObject nested(Map<Setting, String> settings) {
        var json = new JsonObject();
        settings.forEach((setting, value) -> {
            String[] path = setting.key().split("\\.", 2);
            json.mergeIn(JsonObject.of(path[0], path.length == 1 ? value : JsonObject.of(path[1], value)), true);
        });
        return json;
    }

    private static @Nullable Object untyped(@Nullable Object value) {
        if (value instanceof JsonObject object) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            object.forEach(field -> fields.put(field.getKey(), untyped(field.getValue())));
            return fields;
        }
        if (value instanceof JsonArray array) {
            return array.getList();
        }
        return value instanceof String text ? new Untyped(text) : value;
    }
}
