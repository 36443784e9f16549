package io.carillon.alert.channel;

import io.carillon.alert.AlertNews;
import io.vertx.core.json.Json;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The generic webhook, signed as the Standard Webhooks specification says. */
final class StandardWebhook implements HookFormat {
    @Override
    public Request request(ChannelTarget.Hook hook, AlertMessage message, Instant now) {
        Letter letter = Letter.of(message, any -> true);
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("title", letter.title());
        data.put("text", letter.text());
        data.put("total", message.total());
        data.put(
                "alerts",
                message.news().stream().map(news -> alert(message, news)).toList());
        String type = message.news().isEmpty() ? "carillon.test" : "carillon.alerts";
        String json = Json.encode(Map.of("type", type, "timestamp", now.toString(), "data", data));

        String seconds = String.valueOf(now.getEpochSecond());
        Map<String, String> headers = new HashMap<>(Map.of("webhook-id", message.id(), "webhook-timestamp", seconds));
        if (!hook.secret().isEmpty()) {
            String signed = message.id() + "." + seconds + "." + json;
            headers.put("webhook-signature", "v1," + HookFormat.sign(key(hook.secret()), signed));
        }
        return new Request(hook.url().toString(), headers, json);
    }

    private static Map<String, @Nullable Object> alert(AlertMessage message, AlertNews news) {
        Map<String, @Nullable Object> alert = news.toMap(message.language());
        alert.put("url", message.links().of(news));
        return alert;
    }

    private static byte[] key(String secret) {
        return secret.startsWith(ChannelTarget.Hook.BASE64_KEY)
                ? Base64.getDecoder().decode(secret.substring(ChannelTarget.Hook.BASE64_KEY.length()))
                : HookFormat.utf8(secret);
    }
}
