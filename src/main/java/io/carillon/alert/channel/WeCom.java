package io.carillon.alert.channel;

import io.vertx.core.buffer.Buffer;
import java.time.Instant;
import java.util.Map;

/** A WeCom group robot. */
final class WeCom implements HookFormat {
    private static final int MAX_BYTES = 2048;
    private static final char ZERO_WIDTH_SPACE = 0x200B;

    @Override
    public Request request(ChannelTarget.Hook hook, AlertMessage message, Instant now) {
        Letter letter = Letter.of(message, draft -> Letter.bytes(content(draft)) <= MAX_BYTES);
        return Request.to(hook.url(), Map.of("msgtype", "text", "text", Map.of("content", content(letter))));
    }

    @Override
    public void check(Buffer reply) {
        HookFormat.requireZero(reply, "errcode", "errmsg");
    }

    /** Even a text message can hold a mention or a link in angle brackets, and there is no way to escape them. */
    private static String content(Letter letter) {
        return letter.text().replace("<", "<" + ZERO_WIDTH_SPACE);
    }
}
