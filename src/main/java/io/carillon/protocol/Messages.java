package io.carillon.protocol;

import org.jspecify.annotations.Nullable;

/** Makes any text storable, so that one odd message never blocks its batch. */
public final class Messages {
    public static final int MAX_LENGTH = 15_000;

    /** For a message that lists the items of a fan-out, or their results. */
    public static final int MAX_LIST = 1_000_000;

    /** Shared by the shards of one fire, whose messages are all read when it ends. */
    private static final int MAX_OF_FIRE = 16_000_000;

    private static final char REPLACEMENT = 0xFFFD;
    private static final String ELLIPSIS = "...";

    private Messages() {}

    /** The longest result message of a run of a flow's step that succeeds. That of a step with one shard may be a list. */
    public static int stepLimit(int shardTotal) {
        return shardTotal <= 1 ? MAX_LIST : Math.min(MAX_LENGTH, MAX_OF_FIRE / shardTotal);
    }

    /** Whether the text looks as {@link #cut} leaves one, at this length or a greater. */
    public static boolean wasCut(String text, int maxLength) {
        return text.length() >= maxLength - 1 && text.endsWith(ELLIPSIS);
    }

    /** Storable text of at most {@link #MAX_LENGTH} characters. */
    public static String cut(String text) {
        return cut(text, MAX_LENGTH);
    }

    /** Storable text of at most that many characters, ending in dots if it was longer. */
    public static String cut(String text, int maxLength) {
        if (text.length() <= maxLength) {
            return storable(text);
        }
        int end = maxLength - ELLIPSIS.length();
        return storable(text.substring(0, splitsPair(text, end) ? end - 1 : end)) + ELLIPSIS;
    }

    /** The storable end of a text, of at most that many characters. */
    public static String tail(String text, int maxLength) {
        int start = Math.max(0, text.length() - maxLength);
        return storable(text.substring(splitsPair(text, start) ? start + 1 : start));
    }

    /** Replaces NUL and lone surrogates, which PostgreSQL refuses. */
    public static String storable(String text) {
        char[] repaired = null;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == 0 || (Character.isSurrogate(c) && !splitsPair(text, i) && !splitsPair(text, i + 1))) {
                repaired = repaired == null ? text.toCharArray() : repaired;
                repaired[i] = REPLACEMENT;
            }
        }
        return repaired == null ? text : new String(repaired);
    }

    /** An upper bound of the bytes that the text takes inside JSON. */
    public static int weight(@Nullable String text) {
        int bytes = 0;
        for (int i = 0; text != null && i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || Character.isSurrogate(c)) {
                bytes += 6;
            } else if (c > '~') {
                bytes += 3;
            } else {
                bytes += c == '"' || c == '\\' ? 2 : 1;
            }
        }
        return bytes;
    }

    private static boolean splitsPair(String text, int index) {
        return index > 0
                && index < text.length()
                && Character.isSurrogatePair(text.charAt(index - 1), text.charAt(index));
    }
}
