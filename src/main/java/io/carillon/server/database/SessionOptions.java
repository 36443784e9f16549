package io.carillon.server.database;

import io.carillon.input.Phrase;
import io.carillon.input.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a database URL asks of each session.
 *
 * @param settings applied once connected
 * @param routing the words of {@code options} that are no settings, such as {@code endpoint=...}, by which a provider's
 *     proxy finds the server. These are sent at connection time
 */
public record SessionOptions(@Nullable String schema, Map<String, String> settings, String routing) {
    static final SessionOptions NONE = new SessionOptions(null, Map.of(), "");

    private static final int SCHEMA_LENGTH = 63;
    private static final int OPTIONS_LENGTH = 4096;

    /** As the server splits {@code options}: at spaces, unless a backslash escapes them. */
    private static final Pattern WORD = Pattern.compile("(-c\\s*|--)?((?:\\\\.|[^\\s\\\\])++)");

    static SessionOptions read(Value query) {
        Map<String, String> settings = new LinkedHashMap<>();
        List<String> routing = new ArrayList<>();
        Value options = query.get("options");
        Matcher word = WORD.matcher(options.or("", value -> value.text(OPTIONS_LENGTH)));
        while (word.find()) {
            String[] sides = word.group(2).replaceAll("\\\\(.)", "$1").split("=", 2);
            if (sides.length < 2 || !sides[0].matches("\\w[\\w.-]*")) {
                throw options.invalid(Phrase.of("database.badOptions"));
            }
            if (word.group(1) == null) {
                routing.add(word.group());
            } else {
                settings.put(sides[0].replace('-', '_'), sides[1]);
            }
        }
        return new SessionOptions(
                query.get("currentSchema").orNull(SessionOptions::schema), settings, String.join(" ", routing));
    }

    /** The settings, with the schema as the search path. */
    Map<String, String> allSettings() {
        Map<String, String> all = new LinkedHashMap<>(settings);
        if (schema != null) {
            all.put("search_path", schema);
        }
        return all;
    }

    Map<String, String> parameters() {
        Map<String, String> parameters = new LinkedHashMap<>();
        StringBuilder options = new StringBuilder(routing);
        settings.forEach((name, value) ->
                options.append(" -c ").append(name).append('=').append(value.replaceAll("[\\s\\\\]", "\\\\$0")));
        if (!options.isEmpty()) {
            parameters.put("options", options.toString());
        }
        if (schema != null) {
            parameters.put("currentSchema", schema);
        }
        return parameters;
    }

    private static String schema(Value value) {
        String name = value.line(SCHEMA_LENGTH + 2);
        if (!name.matches("[\\p{L}_][\\p{L}\\p{N}_]*|\"[^\"]+\"")) {
            throw value.expected(Phrase.of("database.oneSchema"));
        }
        return name;
    }
}
