package io.carillon.alert.channel;

import io.vertx.core.buffer.Buffer;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Map;

/** A DingTalk custom robot. It mentions only those listed in {@code at}, so text needs no escaping. */
final class DingTalk implements HookFormat {
    private static final int MAX_BYTES = 4000;

    @Override
    public Request request(ChannelTarget.Hook hook, AlertMessage message, Instant now) {
        Letter letter = Letter.of(message, draft -> Letter.bytes(draft.text()) <= MAX_BYTES);
        return Request.to(
                hook.url() + signature(hook, now.toEpochMilli()),
                Map.of("msgtype", "text", "text", Map.of("content", letter.text()), "at", Map.of("isAtAll", false)));
    }

    @Override
    public void check(Buffer reply) {
        HookFormat.requireZero(reply, "errcode", "errmsg");
    }

    private static String signature(ChannelTarget.Hook hook, long millis) {
        if (hook.secret().isEmpty()) {
            return "";
        }
        String sign = HookFormat.sign(HookFormat.utf8(hook.secret()), millis + "\n" + hook.secret());
        return (hook.url().getRawQuery() == null ? "?" : "&") + "timestamp=" + millis + "&sign="
                + URLEncoder.encode(sign, StandardCharsets.UTF_8);
    }
}
