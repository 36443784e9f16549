package io.carillon.alert.channel;

import io.carillon.alert.Alert;
import io.carillon.alert.AlertNews;
import io.carillon.input.Phrase;
import io.carillon.protocol.Messages;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A message in plain text. The title is one line. */
record Letter(String title, String body, String link) {
    private static final int MOST_ROOM = 32_000;
    private static final int LEAST_ROOM = 32;
    private static final int MAX_TITLE = 400;
    private static final int REASON_IN_LIST = 200;
    private static final int LOG_LINES = 20;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss VV", Locale.ROOT);
    private static final Pattern UNPRINTABLE = Pattern.compile("\\e\\[[0-9;]*[A-Za-z]|[\\p{Cc}&&[^\\n\\t]]");

    /** As much as fits. Reasons, logs and the length of a list give way; the title and the link stay. */
    static Letter of(AlertMessage message, Predicate<Letter> fits) {
        int room = MOST_ROOM;
        Letter letter = within(message, room);
        while (!fits.test(letter) && room > LEAST_ROOM) {
            room = room * 4 / 5;
            letter = within(message, room);
        }
        return letter;
    }

    static int bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }

    String text() {
        return title + "\n\n" + body + "\n\n" + link;
    }

    private static Letter within(AlertMessage message, int room) {
        String title = Messages.cut(
                oneLine("[Carillon] " + message.say(Headlines.of(message.news(), message.total()))), MAX_TITLE);
        if (message.news().isEmpty()) {
            return new Letter(
                    title,
                    message.say(Phrase.of("alert.testBody")),
                    message.links().home());
        }
        List<AlertNews> news = AlertNews.latest(message.news());
        long total = news.size() + message.total() - message.news().size();
        String body = total == 1 ? details(message, news.get(0), room) : list(message, news, total, room);
        return new Letter(title, body, message.links().of(news.get(0)));
    }

    private static String details(AlertMessage message, AlertNews news, int room) {
        Alert alert = news.alert();
        String times = message.say(
                alert.trouble().count() == 1
                        ? Phrase.of("alert.at", time(message, alert.lastAt()))
                        : Phrase.of(
                                "alert.between",
                                alert.trouble().count(),
                                time(message, alert.openedAt()),
                                time(message, alert.lastAt())));
        String reason = Messages.cut(printable(message.say(alert.trouble().reason())), room / 2);
        if (news.change() == AlertNews.Change.RECOVERED) {
            return message.say(Phrase.of("alert.was", reason)) + "\n" + times;
        }
        String log = lastLines(Messages.tail(printable(news.log()), room / 2));
        return message.say(Phrase.of("alert.reason", reason)) + "\n" + times
                + (log.isEmpty() ? "" : "\n\n" + message.say(Phrase.of("alert.endOfLog")) + "\n" + log);
    }

    /** The first alert in full, since those that come together often share its cause, then the others in brief. */
    private static String list(AlertMessage message, List<AlertNews> all, long total, int room) {
        StringBuilder body = new StringBuilder(details(message, all.get(0), room / 3))
                .append("\n\n")
                .append(message.say(Phrase.of("alert.also")));
        int listed = 1;
        for (AlertNews news : all.subList(1, all.size())) {
            String reason = news.change() == AlertNews.Change.RECOVERED
                    ? ""
                    : ": " + Messages.cut(message.say(news.alert().trouble().reason()), REASON_IN_LIST);
            String entry = "\n- " + oneLine(message.say(Headlines.of(news)) + reason) + "\n  "
                    + message.links().of(news);
            if (body.length() + entry.length() > room) {
                break;
            }
            body.append(entry);
            listed++;
        }
        return listed < total
                ? body + "\n- " + message.say(Phrase.of("alert.inConsole", Headlines.more(total - listed)))
                : body.toString();
    }

    private static String time(AlertMessage message, Instant instant) {
        return TIME.format(instant.atZone(message.zone()));
    }

    private static String lastLines(String log) {
        return String.join(
                "\n",
                log.lines().skip(Math.max(0, log.lines().count() - LOG_LINES)).toList());
    }

    private static String printable(String text) {
        return UNPRINTABLE.matcher(text.replaceAll("\\R", "\n")).replaceAll("").strip();
    }

    private static String oneLine(String text) {
        return printable(text).replaceAll("\\s+", " ");
    }
}
