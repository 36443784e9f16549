package io.carillon.protocol;

import com.fasterxml.jackson.core.JsonParser;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import io.vertx.core.json.jackson.JacksonCodec;
import java.io.IOException;

/** Decodes the body of a call or of its reply. */
public final class JsonBody {
    private JsonBody() {}

    public static JsonObject decode(Buffer body) {
        // A token takes at least a byte, so the usual body needs no second pass.
        if (body.length() > Wire.MAX_JSON_TOKENS) {
            countTokens(body);
        }
        if (body.length() > 0 && Json.decodeValue(body) instanceof JsonObject json) {
            return json;
        }
        throw new InvalidInput("", Phrase.of("protocol.notAnObject"));
    }

    /** By hand, because the host application may have a Jackson that has no such limit. */
    private static void countTokens(Buffer body) {
        try (JsonParser parser = JacksonCodec.createParser(body)) {
            for (int tokens = 1; parser.nextToken() != null; tokens++) {
                if (tokens > Wire.MAX_JSON_TOKENS) {
                    throw new InvalidInput("", Phrase.of("protocol.tooManyTokens", Wire.MAX_JSON_TOKENS));
                }
            }
        } catch (IOException e) {
            throw new DecodeException(String.valueOf(e.getMessage()), e);
        }
    }
}
