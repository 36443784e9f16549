package io.carillon.alert.channel;

import io.carillon.alert.Alert;
import io.carillon.alert.AlertNews;
import io.carillon.protocol.Messages;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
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
        String title = Messages.cut(oneLine("[Carillon] " + Headlines.of(message.news(), message.total())), MAX_TITLE);
        if (message.news().isEmpty()) {
            return new Letter(title, "This channel works.", message.links().home());
        }
        AlertNews first = message.news().get(0);
        String body = message.total() == 1 ? details(message, first, room) : list(message, room);
        return new Letter(title, body, message.links().of(first));
    }

    private static String details(AlertMessage message, AlertNews news, int room) {
        Alert alert = news.alert();
        String times = alert.trouble().count() == 1
                ? "At: " + time(message, alert.lastAt())
                : "Times: " + alert.trouble().count() + ", from " + time(message, alert.openedAt()) + " to "
                        + time(message, alert.lastAt());
        String reason = Messages.cut(printable(alert.trouble().reason()), room / 2);
        if (news.change() == AlertNews.Change.RECOVERED) {
            return "Was: " + reason + "\n" + times;
        }
        String log = lastLines(Messages.tail(printable(news.log()), room / 2));
        return "Reason: " + reason + "\n" + times + (log.isEmpty() ? "" : "\n\nEnd of the log:\n" + log);
    }

    /** The first alert in full, since those that come together often share its cause, then the others in brief. */
    private static String list(AlertMessage message, int room) {
        StringBuilder body = new StringBuilder(details(message, message.news().get(0), room / 3)).append("\n\nAlso:");
        int listed = 1;
        for (AlertNews news : message.news().subList(1, message.news().size())) {
            String reason = news.change() == AlertNews.Change.RECOVERED
                    ? ""
                    : ": " + Messages.cut(news.alert().trouble().reason(), REASON_IN_LIST);
            String entry = "\n- " + oneLine(Headlines.of(news) + reason) + "\n  "
                    + message.links().of(news);
            if (body.length() + entry.length() > room) {
                break;
            }
            body.append(entry);
            listed++;
        }
        return listed < message.total()
                ? body + "\n- " + Headlines.more(message.total() - listed) + " in the console"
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
