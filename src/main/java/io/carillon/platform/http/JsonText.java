package io.carillon.platform.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.carillon.input.Durations;
import io.carillon.input.InvalidInput;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.protocol.Messages;
import io.carillon.protocol.Wire;
import io.netty.buffer.ByteBufInputStream;
import io.netty.buffer.Unpooled;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.internal.buffer.BufferInternal;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** JSON as the API reads and writes it. */
public final class JsonText {
    private static final int MAX_DEPTH = 32;

    private static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .maxTokenCount(Wire.MAX_JSON_TOKENS)
                            .build())
                    .build())
            .registerModule(new SimpleModule()
                    .addSerializer(
                            Instant.class,
                            as(instant -> instant.truncatedTo(ChronoUnit.MILLIS).toString()))
                    .addSerializer(LocalDate.class, as(LocalDate::toString))
                    .addSerializer(Duration.class, as(Durations::format))
                    .addSerializer(JsonObject.class, as(JsonObject::getMap))
                    .addSerializer(JsonShape.class, as(JsonShape::toMap))
                    .addSerializer(Enum.class, JsonText.<Object>as(constant -> Words.of((Enum<?>) constant))));

    private JsonText() {}

    /** Maps, lists and scalars. A byte order mark is passed over, and an empty body reads as an empty object. */
    public static Value read(Buffer body) {
        try (JsonParser parser =
                MAPPER.createParser((InputStream) new ByteBufInputStream(((BufferInternal) body).getByteBuf()))) {
            if (parser.nextToken() == null) {
                return Value.of(Map.of());
            }
            Value value = Value.of(MAPPER.readValue(parser, Object.class));
            if (parser.nextToken() != null) {
                throw malformed("more follows the first value", parser.currentTokenLocation());
            }
            return value;
        } catch (JsonProcessingException e) {
            throw malformed(
                    e.getOriginalMessage()
                            .replaceAll(
                                    "(?s),? from `Stream.*?`| \\((start marker|for \\w+ starting) at .*|: enable `.*",
                                    ""),
                    e.getLocation());
        } catch (IOException e) {
            throw malformed(String.valueOf(e.getMessage()), null);
        }
    }

    /** Records become objects, enum constants their words, and instants and durations text. */
    public static Buffer write(Object value) {
        Parts parts = new Parts();
        try {
            MAPPER.writeValue(parts, value);
        } catch (IOException e) {
            throw new IllegalArgumentException(e);
        }
        return BufferInternal.buffer(Unpooled.wrappedBuffer(parts.written.toArray(byte[][]::new)));
    }

    private static InvalidInput malformed(String cause, @Nullable JsonLocation place) {
        String where = place == null ? "" : " at line " + place.getLineNr() + ", column " + place.getColumnNr();
        return new InvalidInput("", "The body is not valid JSON" + where + ": " + Messages.cut(cause, 300));
    }

    private static <T> JsonSerializer<T> as(Function<T, Object> plain) {
        return new JsonSerializer<>() {
            @Override
            public void serialize(T value, JsonGenerator out, SerializerProvider provider) throws IOException {
                provider.defaultSerializeValue(plain.apply(value), out);
            }
        };
    }

    /** Keeps output in pieces: joining them would have a large reply in the heap three times over. */
    private static final class Parts extends OutputStream {
        private final List<byte[]> written = new ArrayList<>();

        @Override
        public void write(int one) {
            written.add(new byte[] {(byte) one});
        }

        @Override
        public void write(byte[] bytes, int from, int length) {
            written.add(Arrays.copyOfRange(bytes, from, from + length));
        }
    }
}
