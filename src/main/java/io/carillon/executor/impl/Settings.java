package io.carillon.executor.impl;

import io.carillon.executor.impl.builtin.ScriptCommands;
import io.carillon.input.Phrase;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import io.carillon.protocol.Labels;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options once they are checked. Not a record, whose {@code toString} would show the tokens. */
public final class Settings {
    public static final List<String> KEYS = List.of(
            "scheduler",
            "group",
            "token",
            "previousToken",
            "address",
            "ip",
            "host",
            "port",
            "dataDir",
            "logPath",
            "logRetentionDays",
            "labels",
            "workers",
            "maxAsyncRuns",
            "maxQueuedRuns",
            "maxSpoolMegabytes",
            "drainTimeout",
            "allowScripts",
            "allowCommand",
            "httpHosts",
            "fileFolders",
            "secretsDir",
            "tlsCert",
            "tlsKey",
            "tlsCa");
    private static final int MAX_TEXT = 4096;
    private static final int MAX_ITEMS = 1000;
    private static final int MAX_COUNT = 10_000_000;
    private static final int LAST_PORT = 65_535;

    public final List<String> schedulers;
    public final String group;

    /** The current token, then the previous one if there is one. */
    public final List<String> tokens;

    public final @Nullable String address;
    public final @Nullable String ip;
    public final @Nullable String host;
    public final @Nullable Integer port;

    /** The group's own folder in the data directory. */
    public final Path home;

    public final Path logPath;
    public final int logRetentionDays;
    public final Map<String, String> labels;
    public final int workers;
    public final int maxAsyncRuns;
    public final int maxQueuedRuns;
    public final long maxSpoolBytes;
    public final Duration drainTimeout;
    public final List<String> scripts;
    public final boolean allowCommand;
    public final List<String> httpHosts;
    public final List<String> fileFolders;
    public final Function<String, @Nullable String> secrets;
    public final @Nullable Path secretsDir;
    public final @Nullable String tlsCert;
    public final @Nullable String tlsKey;
    public final @Nullable String tlsCa;

    public Settings(Map<String, Object> options, Function<String, @Nullable String> secrets) {
        this.secrets = secrets;
        Value all = Value.of(untyped(options)).object(KEYS);
        schedulers = items(all.get("scheduler"), Urls::base);
        group = headerText(all.get("group"));
        tokens = Stream.of(
                        headerText(all.get("token")), all.get("previousToken").orNull(Settings::headerText))
                .filter(Objects::nonNull)
                .toList();
        address = all.get("address").orNull(Urls::base);
        ip = all.get("ip").orNull(Settings::hostName);
        host = all.get("host").orNull(Settings::hostName);
        port = all.get("port").orNull(value -> Math.max(0, value.integer(-LAST_PORT, LAST_PORT)));
        home = Path.of(all.get("dataDir").or("carillon-executor", Settings::line))
                .toAbsolutePath()
                .resolve(group.replaceAll("^\\.|[^\\w.-]", "_"));
        logPath = all.get("logPath")
                .or(home.resolve("logs"), value -> Path.of(line(value)).toAbsolutePath());
        logRetentionDays = all.get("logRetentionDays").or(30, value -> value.integer(-MAX_COUNT, MAX_COUNT));
        labels = labels(all.get("labels"));
        workers = all.get("workers").or(200, value -> value.integer(1, 10_000));
        maxAsyncRuns = all.get("maxAsyncRuns").or(50_000, value -> value.integer(1, MAX_COUNT));
        maxQueuedRuns = all.get("maxQueuedRuns").or(100_000, value -> value.integer(0, MAX_COUNT));
        maxSpoolBytes = all.get("maxSpoolMegabytes").or(256L, value -> value.number(0, MAX_COUNT)) << 20;
        drainTimeout = all.get("drainTimeout")
                .or(Duration.ofSeconds(20), value -> value.duration(Duration.ZERO, Duration.ofDays(7)));
        scripts = languages(all.get("allowScripts"));
        allowCommand = all.get("allowCommand").or(scripts.contains("shell"), Value::bool);
        httpHosts = items(all.get("httpHosts"), Settings::allowedHost);
        fileFolders = items(all.get("fileFolders"), Settings::file);
        secretsDir = all.get("secretsDir").orNull(value -> Path.of(file(value)));
        tlsCert = all.get("tlsCert").orNull(Settings::file);
        tlsKey = all.get("tlsKey").orNull(Settings::file);
        tlsCa = all.get("tlsCa").orNull(Settings::file);
        if ((tlsCert == null) != (tlsKey == null)) {
            throw all.get(tlsCert == null ? "tlsCert" : "tlsKey").invalid(Phrase.of("executor.tlsPair"));
        }
        if (address != null && ip != null) {
            throw all.get("ip").invalid(Phrase.of("executor.ipBesideAddress"));
        }
    }

    /** Settings often come from the environment or a properties file, where all is text and blank means unset. */
    private static Map<String, @Nullable Object> untyped(Map<String, Object> options) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        options.forEach((key, value) -> {
            if (value instanceof CharSequence || value instanceof Number || value instanceof Boolean) {
                values.put(
                        key,
                        value.toString().isBlank()
                                ? null
                                : new Untyped(value.toString().strip()));
            } else {
                Object plain = value instanceof JsonObject object ? object.getMap() : value;
                values.put(key, value instanceof JsonArray array ? array.getList() : plain);
            }
        });
        return values;
    }

    /** A list, or text with commas. */
    private static <T> List<T> items(Value value, Function<Value, T> read) {
        if (value.raw() instanceof Untyped text) {
            return Arrays.stream(text.text().split(",", -1))
                    .filter(item -> !item.isBlank())
                    .map(item -> read.apply(new Value(value.path(), item)))
                    .toList();
        }
        return value.or(List.of(), list -> list.list(MAX_ITEMS, read));
    }

    /** An object, or text such as {@code zone=east,tier=canary}. */
    private static Map<String, String> labels(Value value) {
        if (!(value.raw() instanceof Untyped)) {
            return Labels.read(value);
        }
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String pair : items(value, Settings::line)) {
            int sign = pair.indexOf('=');
            if (sign < 0 || pairs.put(pair.substring(0, sign).strip(), pair.substring(sign + 1)) != null) {
                throw value.expected(Phrase.of("executor.labelPairs"));
            }
        }
        return Labels.read(new Value(value.path(), pairs));
    }

    private static List<String> languages(Value value) {
        if (String.valueOf(value.raw()).matches("(?i)true|false")) {
            return value.bool() ? ScriptCommands.LANGUAGES : List.of();
        }
        return items(value, item -> {
            String language = line(item).toLowerCase(Locale.ROOT);
            if (!ScriptCommands.LANGUAGES.contains(language)) {
                throw item.expected(Phrase.of("executor.languages", String.join(", ", ScriptCommands.LANGUAGES)));
            }
            return language;
        });
    }

    private static String headerText(Value value) {
        String text = line(value);
        if (!text.matches("[ -~]+")) {
            throw value.invalid(Phrase.of("executor.ascii"));
        }
        return text;
    }

    private static String hostName(Value value) {
        String name = line(value).replaceFirst("^\\[(.*)]$", "$1");
        if (!name.matches("[\\w.-]+|[\\p{XDigit}.]*:[\\p{XDigit}.]*:[\\p{XDigit}:.]*")) {
            throw value.expected(Phrase.of("executor.hostName"));
        }
        return name;
    }

    private static String allowedHost(Value value) {
        String entry = line(value).toLowerCase(Locale.ROOT);
        if (!entry.matches("((\\*\\.)?[a-z0-9.-]+|\\[[0-9a-f:.]+])(:\\d{1,5})?")) {
            throw value.expected(Phrase.of("executor.allowedHost"));
        }
        return entry;
    }

    private static String file(Value value) {
        return Path.of(line(value)).toAbsolutePath().toString();
    }

    private static String line(Value value) {
        return value.line(MAX_TEXT);
    }
}
