package io.carillon.server.database;

import static io.carillon.server.database.UrlParameters.decode;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import io.carillon.platform.db.Connector;
import io.vertx.pgclient.PgConnectOptions;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A {@code postgresql://user:password@host:port,host:port/database?sslmode=...} URL, for both database clients. */
public record DatabaseUrl(
        List<Host> hosts, String database, String user, String password, DatabaseTls tls, SessionOptions session) {
    private static final int DEFAULT_PORT = 5432;
    private static final int TEXT_LENGTH = 4096;
    private static final Pattern HOST = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?");
    private static final Pattern FORM =
            Pattern.compile("(?i)(?<jdbc>jdbc:)?postgres(?:ql)?://(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?"
                    + "(?<hosts>" + HOST + "(?:," + HOST + "){0,15})"
                    + "(?:/(?<database>[^/?@]*))?(?:\\?(?<query>[^=&@]+=.*))?");

    /** A server that may be the primary. */
    public record Host(String name, int port) {
        @Override
        public String toString() {
            return (name.contains(":") ? "[" + name + "]" : name) + ":" + port;
        }
    }

    /** Refusals never quote the URL, which may hold a password. */
    public static DatabaseUrl parse(String text) {
        Matcher url = FORM.matcher(text.strip());
        if (!url.matches()) {
            throw new InvalidInput("", Phrase.of("database.badUrl"));
        }
        Value query = UrlParameters.read(url.group("query"), url.group("jdbc") != null);
        String user = query.get("user").or(decode(url.group("user")), value -> value.text(TEXT_LENGTH));
        if (user.isEmpty()) {
            throw new InvalidInput("", Phrase.of("database.noUser"));
        }
        String password = query.get("password").or(decode(url.group("password")), value -> value.text(TEXT_LENGTH));
        requirePrimary(query.get("target_session_attrs"), List.of("any", "read-write", "primary"));
        requirePrimary(query.get("targetServerType"), List.of("any", "primary", "master", "preferPrimary"));
        List<Host> hosts = HOST.matcher(url.group("hosts"))
                .results()
                .map(DatabaseUrl::host)
                .toList();
        String database = decode(url.group("database"));
        return new DatabaseUrl(
                hosts,
                database.isEmpty() ? user : database,
                user,
                password,
                DatabaseTls.read(query, hosts),
                SessionOptions.read(query));
    }

    public DatabaseUrl withDatabase(String name) {
        return new DatabaseUrl(hosts, name, user, password, tls, session);
    }

    public DatabaseUrl withHosts(List<Host> others) {
        return new DatabaseUrl(others, database, user, password, tls, session);
    }

    public Connector connector() {
        return new Connector(hosts.stream().map(this::connectOptions).toList(), session.allSettings());
    }

    public String jdbcUrl() {
        return "jdbc:postgresql://" + location();
    }

    public Properties jdbcProperties() {
        var properties = new Properties();
        properties.setProperty("user", user);
        properties.setProperty("password", password);
        if (!session.routing().isEmpty()) {
            properties.setProperty("options", session.routing());
        }
        tls.applyTo(properties);
        return properties;
    }

    /** The whole URL, which {@link #parse} reads back. Not for logs. */
    public String withPassword() {
        var url = new StringBuilder("postgresql://" + encode(user) + ":" + encode(password) + "@" + location());
        Map<String, String> parameters = tls.parameters();
        parameters.putAll(session.parameters());
        parameters.forEach((key, value) -> url.append(url.indexOf("?") < 0 ? '?' : '&')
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
        return hosts.stream().map(Host::toString).collect(Collectors.joining(",")) + "/" + encode(database);
    }

    private PgConnectOptions connectOptions(Host host) {
        // The client's usual properties include one that PgBouncer refuses.
        Map<String, String> startUp = new HashMap<>(Map.of("client_encoding", "utf8", "DateStyle", "ISO"));
        if (!session.routing().isEmpty()) {
            startUp.put("options", session.routing());
        }
        return tls.applyTo(new PgConnectOptions()
                .setHost(host.name())
                .setPort(host.port())
                .setDatabase(database)
                .setUser(user)
                .setPassword(password)
                .setProperties(startUp));
    }

    private static Host host(MatchResult host) {
        return new Host(
                host.group(1).replaceAll("[\\[\\]]", ""),
                host.group(2) == null
                        ? DEFAULT_PORT
                        : new Value("port", new Untyped(host.group(2))).integer(1, 65_535));
    }

    /** Of several hosts a node always takes the primary, so a URL may only agree with that. */
    private static void requirePrimary(Value target, List<String> agreeing) {
        if (target.isPresent() && !agreeing.contains(target.line(TEXT_LENGTH))) {
            throw target.expected(Phrase.of("database.primaryTarget", Phrase.either(agreeing)));
        }
    }

    private static String encode(String part) {
        return URLEncoder.encode(part, UTF_8).replace("+", "%20");
    }
}
