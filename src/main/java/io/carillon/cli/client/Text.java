package io.carillon.cli.client;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** Other people's text as a terminal should show it. */
final class Text {
    /** The first and last code point of each block that takes two columns: CJK, Hangul, full-width forms and emoji. */
    private static final int[] WIDE = {
        0x1100, 0x115F, 0x231A, 0x231B, 0x23E9, 0x23EC, 0x23F0, 0x23F0, 0x26A1, 0x26A1, 0x2705, 0x2705, 0x274C, 0x274C,
        0x2B50, 0x2B50, 0x2E80, 0x303E, 0x3041, 0xA4CF, 0xA960, 0xA97F, 0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFE10, 0xFE19,
        0xFE30, 0xFE6F, 0xFF01, 0xFF60, 0xFFE0, 0xFFE6, 0x1F300, 0x1F64F, 0x1F680, 0x1F6FF, 0x1F7E0, 0x1F7EB, 0x1F900,
        0x1FAFF, 0x20000, 0x3FFFD
    };

    private static final String ELLIPSIS = "...";

    private Text() {}

    /** On one line. Whatever could move the cursor or reorder the line is written as an escape. */
    static String line(String text) {
        return escaped(text, "");
    }

    /** As {@link #line}, but keeps line feeds and tabs, and takes a carriage return for a line's end. */
    static String lines(String text) {
        return escaped(text.replace("\r\n", "\n").replace('\r', '\n'), "\n\t");
    }

    static int width(String text) {
        return text.codePoints().map(Text::columns).sum();
    }

    static String cut(String text, int limit) {
        if (width(text) <= limit) {
            return text;
        }
        int end = 0;
        for (int used = columns(text.codePointAt(0));
                used <= limit - ELLIPSIS.length();
                used += columns(text.codePointAt(end))) {
            end = text.offsetByCodePoints(end, 1);
        }
        return text.substring(0, end) + ELLIPSIS;
    }

    static String joined(List<?> items) {
        return String.join(", ", items.stream().map(String::valueOf).toList());
    }

    static String time(Instant instant, ZoneId zone) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ssXXX", Locale.ROOT)
                .format(instant.atZone(zone));
    }

    private static String escaped(String text, String kept) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean reorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
            if (kept.indexOf(c) >= 0 || !(Character.isISOControl(c) || reorders)) {
                shown.append(c);
            } else {
                shown.append(
                        c == '\n' ? "\\n" : c == '\t' ? "\\t" : c == '\r' ? "\\r" : String.format("\\u%04x", (int) c));
            }
        }
        return shown.toString();
    }

    private static int columns(int c) {
        int type = Character.getType(c);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT) {
            return 0;
        }
        for (int i = 0; i < WIDE.length && c >= WIDE[i]; i += 2) {
            if (c <= WIDE[i + 1]) {
                return 2;
            }
        }
        return 1;
    }
}
