package io.carillon.alert.channel;

import io.carillon.input.Phrase;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** How one service wants its webhook called, and how it says no. */
interface HookFormat {
    /** A POST of JSON. */
    record Request(String url, Map<String, String> headers, String json) {
        static Request to(Object url, Map<String, ?> body) {
            return new Request(url.toString(), Map.of(), Json.encode(body));
        }
    }

    Request request(ChannelTarget.Hook hook, AlertMessage message, Instant now);

    /** Throws a {@link SendFailure} if the body of a 2xx reply reports an error. */
    default void check(Buffer reply) {}

    /** For services that answer 200 to everything, and mean success by a code of 0. */
    static void requireZero(Buffer reply, String codeField, String messageField) {
        JsonObject answer;
        try {
            answer = new JsonObject(reply);
        } catch (DecodeException e) {
            throw new SendFailure(Phrase.of("alert.replyNotJson", reply), false);
        }
        if (!(answer.getValue(codeField) instanceof Number code)) {
            throw new SendFailure(Phrase.of("alert.replyLacks", codeField, reply), true);
        }
        if (code.longValue() != 0) {
            throw new SendFailure(
                    Phrase.of("alert.serviceError", code, String.valueOf(answer.getValue(messageField))), true);
        }
    }

    /** HMAC-SHA256, in Base64. */
    static String sign(byte[] key, String text) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
            return Base64.getEncoder().encodeToString(mac.doFinal(utf8(text)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
