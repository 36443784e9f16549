package io.carillon.alert.channel;

import io.carillon.input.Phrase;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.Json;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A Feishu or Lark custom bot. Rich text keeps text apart from mentions; a text message would read tags in it. */
final class Feishu implements HookFormat {
    /** Leaves room for the signature within the service's 20 KB a request. */
    private static final int MAX_BYTES = 18_000;

    @Override
    public Request request(ChannelTarget.Hook hook, AlertMessage message, Instant now) {
        Letter letter = Letter.of(message, draft -> Letter.bytes(Json.encode(content(message, draft))) <= MAX_BYTES);
        Map<String, Object> body = new HashMap<>(Map.of("msg_type", "post", "content", content(message, letter)));
        if (!hook.secret().isEmpty()) {
            String seconds = String.valueOf(now.getEpochSecond());
            body.put("timestamp", seconds);
            // The timestamp and secret are the key, and what is signed is empty.
            body.put("sign", HookFormat.sign(HookFormat.utf8(seconds + "\n" + hook.secret()), ""));
        }
        return Request.to(hook.url(), body);
    }

    @Override
    public void check(Buffer reply) {
        HookFormat.requireZero(reply, "code", "msg");
    }

    private static Map<String, Object> content(AlertMessage message, Letter letter) {
        List<List<Map<String, String>>> paragraphs = List.of(
                List.of(Map.of("tag", "text", "text", letter.body())),
                List.of(Map.of(
                        "tag", "a", "text", message.say(Phrase.of("alert.openInConsole")), "href", letter.link())));
        return Map.of(
                "post",
                Map.of(
                        message.language().equals(Locale.ENGLISH) ? "en_us" : "zh_cn",
                        Map.of("title", letter.title(), "content", paragraphs)));
    }
}
