package io.carillon.server.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The query of a database URL. Providers write theirs for libpq, JDBC or Prisma, so each one's spelling is taken. */
final class UrlParameters {
    private static final List<String> KNOWN = words("user password sslmode sslrootcert sslcert sslkey channel_binding"
            + " options currentSchema target_session_attrs targetServerType");

    /** A node names its own sessions, has short deadlines of its own, and finds out by itself what a pooler does. */
    private static final List<String> IGNORED = words("application_name ApplicationName connect_timeout connectTimeout"
            + " loginTimeout socketTimeout keepalives keepalives_idle keepalives_interval keepalives_count"
            + " tcp_user_timeout tcpKeepAlive pgbouncer supa");

    private static final Map<String, String> SYNONYMS =
            Map.of("channelBinding", "channel_binding", "schema", "currentSchema");

    private UrlParameters() {}

    /** Gives them under their usual names. {@code jdbc} tells whether the URL was written for that driver. */
    static Value read(@Nullable String query, boolean jdbc) {
        Map<String, Untyped> parameters = new LinkedHashMap<>();
        for (String pair : Objects.requireNonNullElse(query, "").split("&", -1)) {
            String[] sides = pair.split("=", 2);
            if (sides.length == 2) {
                String name = decode(sides[0]);
                parameters.put(SYNONYMS.getOrDefault(name, name), new Untyped(decode(sides[1])));
            } else if (!pair.isEmpty()) {
                throw new InvalidInput("", Phrase.of("database.badQuery"));
            }
        }
        IGNORED.forEach(parameters::remove);
        Value ssl = new Value("ssl", parameters.remove("ssl"));
        if (ssl.isPresent()) {
            parameters.putIfAbsent("sslmode", new Untyped(sslMode(ssl, jdbc)));
        }
        return Value.of(parameters).object(KNOWN);
    }

    /** As libpq reads it: a plus sign is itself, not a space. */
    static String decode(@Nullable String part) {
        try {
            return part == null ? "" : URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new InvalidInput("", Phrase.of("database.badEscape"));
        }
    }

    /** With {@code ssl=true} the JDBC driver verifies the server, and libpq does not. */
    private static String sslMode(Value ssl, boolean jdbc) {
        return switch (ssl.parsed(text -> text)) {
            case "true" -> jdbc ? "verify-full" : "require";
            case "require" -> "require";
            case "false" -> "disable";
            default -> throw ssl.expected(Phrase.either(List.of("true", "require", "false")));
        };
    }

    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }
}
