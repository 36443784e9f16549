package io.carillon.alert.channel;

import io.carillon.input.Phrase;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** A Slack incoming webhook. It reports errors by HTTP status. */
final class Slack implements HookFormat {
    private static final int SECTION_CHARACTERS = 3000;

    @Override
    public Request request(ChannelTarget.Hook hook, AlertMessage message, Instant now) {
        Letter letter = Letter.of(message, draft -> draft.body().length() <= SECTION_CHARACTERS);
        Map<String, Object> link = Map.of(
                "type",
                "mrkdwn",
                "text",
                "<" + escape(letter.link()) + "|" + message.say(Phrase.of("alert.openInConsole")) + ">");
        return Request.to(
                hook.url(),
                Map.of(
                        "text",
                        escape(letter.title()),
                        "mrkdwn",
                        false,
                        "unfurl_links",
                        false,
                        "blocks",
                        List.of(section(plain(letter.title())), section(plain(letter.body())), section(link))));
    }

    private static Map<String, Object> section(Map<String, Object> text) {
        return Map.of("type", "section", "text", text);
    }

    private static Map<String, Object> plain(String text) {
        return Map.of("type", "plain_text", "text", text, "emoji", false);
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
