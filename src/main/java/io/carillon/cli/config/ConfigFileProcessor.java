package io.carillon.cli.config;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.carillon.input.InvalidInput;
import io.carillon.input.Value;
import io.vertx.config.spi.ConfigProcessor;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.ConstructNode;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.constructor.ConstructYamlNull;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.resolver.ScalarResolver;
import org.snakeyaml.engine.v2.schema.Schema;

/**
 * The format of a settings file, for vertx-config. Its own YAML reader turns the password {@code 0123} into 83 and
 * {@code no} into false, and its JSON reader lets a repeated key pass.
 */
public final class ConfigFileProcessor implements ConfigProcessor {
    static final String FORMAT = "carillon";

    private static final int MAX_KEYS = 1000;

    /** Every scalar is text, except the spellings of null. */
    private static final class AsTyped implements Schema {
        @Override
        public ScalarResolver getScalarResolver() {
            return (text, unquoted) -> unquoted && text.matches("|~|null|Null|NULL") ? Tag.NULL : Tag.STR;
        }

        @Override
        public Map<Tag, ConstructNode> getSchemaTagConstructors() {
            return Map.of(Tag.NULL, new ConstructYamlNull());
        }
    }

    @Override
    public String name() {
        return FORMAT;
    }

    @Override
    public Future<JsonObject> process(Vertx vertx, JsonObject store, Buffer content) {
        return vertx.executeBlocking(() -> {
            boolean json = store.getString("path").matches("(?i).*\\.json");
            Object document = json ? json(content.getBytes()) : yaml(content.getBytes());
            var settings = new JsonObject();
            Value.of(Objects.requireNonNullElse(document, Map.of()))
                    .map(MAX_KEYS, value -> value)
                    .forEach((key, value) -> settings.put(key, value.raw()));
            return settings;
        });
    }

    private static @Nullable Object json(byte[] content) throws IOException {
        JsonFactory strict = JsonFactory.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build();
        try {
            return new ObjectMapper(strict)
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readValue(content, Object.class);
        } catch (JsonProcessingException e) {
            String line =
                    e.getLocation() == null ? "" : "line " + e.getLocation().getLineNr();
            throw new InvalidInput(line, e.getOriginalMessage());
        }
    }

    private static @Nullable Object yaml(byte[] content) {
        LoadSettings settings = LoadSettings.builder()
                .setSchema(new AsTyped())
                .setMaxAliasesForCollections(0)
                .build();
        try {
            return new Load(settings).loadFromInputStream(new ByteArrayInputStream(content));
        } catch (MarkedYamlEngineException e) {
            // The exception's own message quotes the line, which may hold a secret.
            throw new InvalidInput(
                    e.getProblemMark()
                            .map(mark -> "line " + (mark.getLine() + 1))
                            .orElse(""),
                    e.getProblem());
        } catch (YamlEngineException e) {
            boolean encoding = e.getCause() instanceof CharacterCodingException;
            throw new InvalidInput("", encoding ? "is not UTF-8; save it as UTF-8" : String.valueOf(e.getMessage()));
        } catch (StackOverflowError e) {
            throw new InvalidInput("", "is nested too deeply");
        }
    }
}
