package io.carillon.executor.impl.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.json.Json;
import java.net.URLEncoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a secret so that it stays one value where it stands, whatever characters it has. */
final class Quoting {
    private static final char UNQUOTED = 0;
    private static final Pattern JSON = Pattern.compile("\\s*[{\\[\"]");
    private static final Pattern QUERY = Pattern.compile("(^|\"url\"\\s*:\\s*\")[^\"?{]*+\\?[^\"]*+\\z");

    private static final Pattern TEXT_BODY = Pattern.compile("\"body\"\\s*:\\s*\"((?:[^\"\\\\]++|\\\\.)*+)\\z");
    private static final Pattern JSON_BODY = Pattern.compile("(?:\\s|\\\\[nrt])*+[{\\[]");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");
    private static final Pattern FORM = Pattern.compile("(?i)application/x-www-form-urlencoded");

    private Quoting() {}

    /** {@code before} is the parameter up to the secret's place. */
    static String of(String secret, CharSequence before, String param, String handler) {
        if (handler.equals("command")) {
            return inCommand(secret, openQuote(before, "\"'", false));
        }
        if (handler.equals("http") && QUERY.matcher(before).find()) {
            return inQuery(secret);
        }
        Matcher body = TEXT_BODY.matcher(before);
        if (handler.equals("http") && body.find()) {
            return inJson(inBody(secret, body.group(1), FORM.matcher(param).find()));
        }
        return JSON.matcher(before).lookingAt() && openQuote(before, "\"", true) != UNQUOTED ? inJson(secret) : secret;
    }

    /** A body that is given as text has a notation of its own, inside the parameter's JSON. */
    private static String inBody(String secret, String before, boolean form) {
        if (JSON_BODY.matcher(before).lookingAt()) {
            return openQuote(ESCAPE.matcher(before).replaceAll("$1"), "\"", true) == UNQUOTED ? secret : inJson(secret);
        }
        return form && before.lastIndexOf('=') > before.lastIndexOf('&') ? inQuery(secret) : secret;
    }

    static String inJson(String secret) {
        String quoted = Json.encode(secret);
        return quoted.substring(1, quoted.length() - 1);
    }

    static String inQuery(String secret) {
        return URLEncoder.encode(secret, UTF_8).replace("+", "%20");
    }

    /** A command line has no escapes, but quoted pieces that touch make one word. */
    private static String inCommand(String secret, char open) {
        String outside = open == UNQUOTED ? "" : String.valueOf(open);
        return outside + "'" + secret.replace("'", "'\"'\"'") + "'" + outside;
    }

    private static char openQuote(CharSequence text, String quotes, boolean escapes) {
        char open = UNQUOTED;
        boolean escaped = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!escaped && (open == UNQUOTED ? quotes.indexOf(c) >= 0 : c == open)) {
                open = open == UNQUOTED ? c : UNQUOTED;
            }
            escaped = escapes && !escaped && c == '\\';
        }
        return open;
    }
}
