package io.carillon.spring.impl;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import io.carillon.executor.impl.run.BuiltInFailure;
import io.carillon.input.Phrase;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.json.JsonMapper;

/** Reads parameters and writes results with the application's own mapper: Jackson 3's, Jackson 2's, or else a new one. */
abstract class JsonMapping {
    private static final Pattern JSON =
            Pattern.compile("[{\\[\"].*|true|false|null|-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?", Pattern.DOTALL);

    static JsonMapping of(ApplicationContext context) {
        JsonMapping newer =
                ClassUtils.isPresent("tools.jackson.databind.ObjectMapper", JsonMapping.class.getClassLoader())
                        ? Jackson3.of(context)
                        : null;
        return newer != null ? newer : new Jackson2(context);
    }

    abstract String write(Object value) throws IOException;

    abstract @Nullable Object read(String json, Type type) throws IOException;

    /** Null for an empty parameter. Bare text, such as an enum's name or a date, counts as a JSON string. */
    @Nullable
    Object parameter(String param, Type type) {
        String text = param.strip();
        if (text.isEmpty() && type instanceof Class<?> plain && plain.isPrimitive()) {
            throw new BuiltInFailure(Phrase.of("executor.paramRequired", plain));
        }
        try {
            return text.isEmpty() ? null : read(JSON.matcher(text).matches() ? text : write(text), type);
        } catch (IOException | RuntimeException e) {
            throw new BuiltInFailure(
                    Phrase.of("executor.paramUnreadable", type.getTypeName(), String.valueOf(e.getMessage())));
        }
    }

    private static final class Jackson2 extends JsonMapping {
        private final ObjectMapper mapper;

        Jackson2(ApplicationContext context) {
            mapper = context.getBeanProvider(ObjectMapper.class)
                    .getIfUnique(() -> new ObjectMapper()
                            .findAndRegisterModules()
                            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS));
        }

        @Override
        String write(Object value) throws JsonProcessingException {
            return mapper.writeValueAsString(value);
        }

        @Override
        @Nullable
        Object read(String json, Type type) throws JsonProcessingException {
            return mapper.readerFor(mapper.constructType(type))
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readValue(json);
        }
    }

    private static final class Jackson3 extends JsonMapping {
        private final JsonMapper mapper;

        private Jackson3(JsonMapper mapper) {
            this.mapper = mapper;
        }

        static @Nullable JsonMapping of(ApplicationContext context) {
            JsonMapper mapper = context.getBeanProvider(JsonMapper.class).getIfUnique();
            return mapper == null ? null : new Jackson3(mapper);
        }

        @Override
        String write(Object value) {
            return mapper.writeValueAsString(value);
        }

        @Override
        @Nullable
        Object read(String json, Type type) {
            return mapper.readValue(json, mapper.constructType(type));
        }
    }
}
