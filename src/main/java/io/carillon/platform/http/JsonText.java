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
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.protocol.Messages;
import io.carillon.protocol.Wire;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
                    .addSerializer(Phrase.class, new PhraseSerializer())
                    .addSerializer(LocalDate.class, as(LocalDate::toString))
                    .addSerializer(Duration.class, as(Durations::format))
                    .addSerializer(JsonObject.class, as(JsonObject::getMap))
                    .addSerializer(JsonShape.class, as(JsonShape::toMap))
                    .addSerializer(Enum.class, JsonText.<Object>as(constant -> Words.of((Enum<?>) constant))));

    private JsonText() {}

    /** Maps, lists and scalars. A byte order mark is passed over, and an empty body reads as an empty object. */
    public static Value read(Buffer body) {
        try (JsonParser parser = MAPPER.createParser(body.getBytes())) {
            if (parser.nextToken() == null) {
                return Value.of(Map.of());
            }
            Value value = Value.of(MAPPER.readValue(parser, Object.class));
            if (parser.nextToken() != null) {
                throw malformed(Phrase.of("http.moreFollows"), parser.currentTokenLocation());
            }
            return value;
        } catch (JsonProcessingException e) {
            throw malformed(
                    Phrase.verbatim(Messages.cut(
                            e.getOriginalMessage()
                                    .replaceAll(
                                            "(?s),? from `Stream.*?`| \\((start marker|for \\w+ starting) at .*|: enable `.*",
                                            ""),
                            300)),
                    e.getLocation());
        } catch (IOException e) {
            throw malformed(Phrase.verbatim(Messages.cut(String.valueOf(e.getMessage()), 300)), null);
        }
    }

    /** Records become objects, enum constants their words, and instants, durations and phrases text. */
    public static Buffer write(Object value) {
        Buffer whole = Buffer.buffer();
        pieces(value, new Wording(Locale.ENGLISH)).forEach(whole::appendBuffer);
        return whole;
    }

    /** As {@link #write}, but not joined, which would have a large reply in the heap three times over. */
    static List<Buffer> pieces(Object value, Wording wording) {
        List<Buffer> pieces = new ArrayList<>();
        try {
            MAPPER.writer()
                    .withAttribute(Wording.class, wording)
                    .writeValue(
                            new OutputStream() {
                                @Override
                                public void write(int one) {
                                    write(new byte[] {(byte) one}, 0, 1);
                                }

                                @Override
                                public void write(byte[] bytes, int from, int length) {
                                    pieces.add(Buffer.buffer(length).appendBytes(bytes, from, length));
                                }
                            },
                            value);
        } catch (IOException e) {
            throw new IllegalArgumentException(e);
        }
        return pieces;
    }

    private static InvalidInput malformed(Phrase cause, @Nullable JsonLocation place) {
        return new InvalidInput(
                "",
                place == null
                        ? Phrase.of("http.notJson", cause)
                        : Phrase.of("http.notJsonAt", place.getLineNr(), place.getColumnNr(), cause));
    }

    private static <T> JsonSerializer<T> as(Function<T, Object> plain) {
        return new JsonSerializer<>() {
            @Override
            public void serialize(T value, JsonGenerator out, SerializerProvider provider) throws IOException {
                provider.defaultSerializeValue(plain.apply(value), out);
            }
        };
    }

    /** The language of one piece of output, which remembers whether the language mattered. */
    static final class Wording {
        private final Locale language;
        private boolean used;

        Wording(Locale language) {
            this.language = language;
        }

        boolean used() {
            return used;
        }
    }

    private static final class PhraseSerializer extends JsonSerializer<Phrase> {
        @Override
        public void serialize(Phrase phrase, JsonGenerator out, SerializerProvider provider) throws IOException {
            Wording wording = (Wording) provider.getAttribute(Wording.class);
            wording.used = true;
            out.writeString(phrase.in(wording.language));
        }
    }
}
