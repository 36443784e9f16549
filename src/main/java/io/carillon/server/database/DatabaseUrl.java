package io.carillon.server.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.input.InvalidInput;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import io.vertx.pgclient.PgConnectOptions;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@code postgresql://user:password@host:port/database?sslmode=...} URL, for both database clients. */
public record DatabaseUrl(String host, int port, String database, String user, String password, DatabaseTls tls) {
    private static final int DEFAULT_PORT = 5432;
    private static final int TEXT_LENGTH = 4096;
    private static final Pattern FORM =
            Pattern.compile("(?i)(?:jdbc:)?postgres(?:ql)?://(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?"
                    + "(?<host>[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(?<port>\\d{1,5}))?"
                    + "(?:/(?<database>[^/?@]*))?(?:\\?(?<query>[^=&@]+=.*))?");

    /** Refusals never quote the URL, which may hold a password. */
    public static DatabaseUrl parse(String text) {
        Matcher url = FORM.matcher(text.strip());
        if (!url.matches()) {
            throw new InvalidInput(
                    "",
                    "expected postgresql://user:password@host:5432/database, with one host;"
                            + " in a password write / as %2F and ? as %3F");
        }
        Value query = query(url.group("query"));
        String user = query.get("user").or(decode(url.group("user")), value -> value.text(TEXT_LENGTH));
        if (user.isEmpty()) {
            throw new InvalidInput("", "names no user; expected postgresql://user:password@host:5432/database");
        }
        String password = query.get("password").or(decode(url.group("password")), value -> value.text(TEXT_LENGTH));
        String host = url.group("host").replaceAll("[\\[\\]]", "");
        int port = url.group("port") == null
                ? DEFAULT_PORT
                : new Value("port", new Untyped(url.group("port"))).integer(1, 65_535);
        String database = decode(url.group("database"));
        return new DatabaseUrl(
                host, port, database.isEmpty() ? user : database, user, password, DatabaseTls.read(query, host));
    }

    public DatabaseUrl withDatabase(String name) {
        return new DatabaseUrl(host, port, name, user, password, tls);
    }

    /** New options on each call, free for the caller to change. */
    public PgConnectOptions connectOptions() {
        return tls.applyTo(new PgConnectOptions()
                .setHost(host)
                .setPort(port)
                .setDatabase(database)
                .setUser(user)
                .setPassword(password));
    }

    public String jdbcUrl() {
        return "jdbc:postgresql://" + location();
    }

    public Properties jdbcProperties() {
        var properties = new Properties();
        properties.setProperty("user", user);
        properties.setProperty("password", password);
        tls.applyTo(properties);
        return properties;
    }

    /** The whole URL, which {@link #parse} reads back. Not for logs. */
    public String withPassword() {
        var url = new StringBuilder("postgresql://" + encode(user) + ":" + encode(password) + "@" + location());
        tls.parameters()
                .forEach((key, value) -> url.append(url.indexOf("?") < 0 ? '?' : '&')
                        .append(key)
                        .append('=')
                        .append(encode(value)));
        return url.toString();
    }

    @Override
    public String toString() {
        return "postgresql://" + encode(user) + "@" + location();
    }

    private String location() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port + "/" + encode(database);
    }

    private static Value query(@Nullable String query) {
        Map<String, Untyped> parameters = new LinkedHashMap<>();
        for (String pair : Objects.requireNonNullElse(query, "").split("&", -1)) {
            String[] sides = pair.split("=", 2);
            if (sides.length == 2) {
                parameters.put(decode(sides[0]), new Untyped(decode(sides[1])));
            } else if (!pair.isEmpty()) {
                throw new InvalidInput("", "expected name=value pairs after the ?; in a value write & as %26");
            }
        }
        return Value.of(parameters).object("sslmode", "sslrootcert", "sslcert", "sslkey", "user", "password");
    }

    /** As libpq reads it: a plus sign is itself, not a space. */
    private static String decode(@Nullable String part) {
        try {
            return part == null ? "" : URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new InvalidInput("", "holds a % that starts no escape; write a percent sign as %25");
        }
    }

    private static String encode(String part) {
        return URLEncoder.encode(part, UTF_8).replace("+", "%20");
    }
}
