package io.carillon.protocol;

import io.vertx.core.json.DecodeException;
import io.vertx.core.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where the URL and the headers stand in the {@code http} handler's parameter, so that they can be changed and the rest
 * left as its author wrote it. A JSON parser would not do: a step's parameter is JSON only once its placeholders are
 * filled, and one with a slip in it holds its password all the same.
 *
 * <p>XXL-JOB's {@code httpJobHandler} takes a URL, lines such as {@code url: ...}, or JSON with further fields, by its version.
 */
final class HttpParam {
    private static final Set<String> FIELDS = Set.of("url", "method", "headers", "body");
    private static final Set<String> STOCK_MAPS = Set.of("cookies", "data", "form");
    private static final Set<String> STOCK_VALUES = Set.of("auth", "contentType", "timeout");
    private static final Pattern URL_LINE = Pattern.compile("(?m)^url:(?!//)");

    /** The lines of XXL-JOB's handler have no headers, so text with some is in a notation that is not known. */
    private static final Pattern HEADER_LINE = Pattern.compile("(?im)^\\h*+headers?:");

    private static final Pattern LINE = Pattern.compile("(?m)^\\h*+(?:(?<name>[\\w-]++):(?!//)\\h*+)?+(?<value>.++)");
    private static final Pattern TOKEN = Pattern.compile(
            "\"(?:[^\"\\\\]++|\\\\.)*+\"?|'[^']*+'|[{}\\[\\]:,]|(?:\\$\\{[^}]{0,200}}|://|[^\\s\"'{}\\[\\]:,])++",
            Pattern.DOTALL);
    private static final Pattern PLAIN_URL = Pattern.compile("(?i)\\s*(https?://|\\$\\{secret:[\\w.-]+}[/?&]).+\\s*");
    private static final Pattern BEFORE_COLON = Pattern.compile("\\s*:");

    /**
     * A field with a plain value. It starts at {@code from}, and its value runs from {@code start} to {@code end}.
     *
     * @param stray it stands where a call has no field, but may have been meant as a header
     */
    record Member(String name, String value, int from, int start, int end, boolean stray) {}

    final String text;
    final boolean isJson;
    final boolean isLines;
    final List<Member> urls = new ArrayList<>();
    final List<Member> headers = new ArrayList<>();

    /** Just inside the brace that opens the headers; 0 if there is none. */
    int headersStart;

    private boolean foreignField;
    private boolean stockField;

    HttpParam(String text) {
        this.text = text;
        isJson = text.stripLeading().startsWith("{");
        isLines = !isJson
                && URL_LINE.matcher(text).find()
                && !HEADER_LINE.matcher(text).find();
        if (isJson) {
            readFields();
        } else if (isLines) {
            readLines();
        } else {
            urls.add(new Member("url", text.strip(), 0, 0, text.length(), false));
        }
    }

    /** Whether the text has the form of a call, for where the handler that it is meant for is not known. */
    static boolean looksLikeOne(String text) {
        if (!text.contains("\"url\"") && !text.contains("\"headers\"")) {
            return PLAIN_URL.matcher(text).matches() || URL_LINE.matcher(text).find();
        }
        HttpParam param = new HttpParam(text);
        // A list of tasks has only the start of each parameter, which may end before the URL.
        return param.isStock()
                || (param.isJson && (!param.foreignField || (!param.urls.isEmpty() && param.headersStart > 0)));
    }

    /** Whether it has a form that only XXL-JOB's handler takes. */
    boolean isStock() {
        return isLines || (stockField && !urls.isEmpty());
    }

    /** A value as it is written in this text. */
    String quoted(String value) {
        return isJson ? Json.encode(value) : value;
    }

    /** The one that counts: of two, a JSON parser takes the last. */
    String url() {
        return urls.isEmpty() ? "" : urls.get(urls.size() - 1).value();
    }

    private void readLines() {
        for (Matcher line = LINE.matcher(text); line.find(); ) {
            String name = Objects.requireNonNullElse(line.group("name"), "");
            take(name, 1, new Member(name, line.group("value"), line.start(), line.start("value"), line.end(), true));
        }
    }

    private void readFields() {
        int depth = 0;
        int from = 0;
        boolean afterColon = false;
        String field = "";
        String name = "";
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            String word = token.group();
            switch (word) {
                case "{", "[" -> {
                    depth++;
                    headersStart = depth == 2 && field.equals("headers") ? token.end() : headersStart;
                }
                case "}", "]" -> depth--;
                case ":" -> {
                    foreignField |= !FIELDS.contains(field);
                    stockField |= STOCK_MAPS.contains(field) || STOCK_VALUES.contains(field);
                }
                case "," -> {}
                default -> {
                    if (afterColon) {
                        boolean stray = depth != 2 || !field.equals("headers");
                        take(field, depth, new Member(name, decoded(word), from, token.start(), token.end(), stray));
                    } else if (!BEFORE_COLON
                            .matcher(text)
                            .region(token.end(), text.length())
                            .lookingAt()) {
                        take(field, 0, new Member("", decoded(word), token.start(), token.start(), token.end(), true));
                    } else {
                        name = decoded(word);
                        from = token.start();
                        field = depth == 1 ? name : field;
                    }
                }
            }
            afterColon = word.equals(":");
        }
    }

    private void take(String field, int depth, Member member) {
        if (depth == 1 && field.equalsIgnoreCase("url")) {
            urls.add(member);
        } else if (STOCK_MAPS.contains(field) && depth != 1) {
            // Named with its field, so that a cookie is taken for one, and never for the header of its name.
            headers.add(new Member(
                    field + "." + member.name(), member.value(), member.from(), member.start(), member.end(), true));
        } else if (!field.equals("body") && !field.equals("method")) {
            headers.add(member);
        }
    }

    private static String decoded(String word) {
        if (word.equals("null")) {
            return "";
        }
        String json = word.startsWith("\"") && word.contains("\\") ? unescaped(word) : null;
        return json != null ? json : word.replaceAll("^[\"']|[\"']$", "");
    }

    private static @Nullable String unescaped(String string) {
        try {
            return (String) Json.decodeValue(string);
        } catch (DecodeException e) {
            return null;
        }
    }
}
