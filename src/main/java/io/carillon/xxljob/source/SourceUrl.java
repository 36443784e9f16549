package io.carillon.xxljob.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import io.vertx.core.net.ClientSSLOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.mysqlclient.MySQLConnectOptions;
import io.vertx.mysqlclient.SslMode;
import java.net.URLDecoder;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@code mysql://user:password@host:port/database} URL. XXL-JOB's own JDBC URL does too, once it has a user. */
public final class SourceUrl {
    private static final Pattern FORM =
            Pattern.compile("(?i)(?:jdbc:)?(?:mysql|mariadb)://(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?"
                    + "(?<host>[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(?<port>\\d{1,5}))?"
                    + "(?:/(?<database>[^/?@]*))?(?:\\?(?<query>.*))?");
    private static final String EXAMPLE = "mysql://user:password@host:3306/xxl_job";

    private final MySQLConnectOptions options;

    private final @Nullable ZoneId zone;

    private SourceUrl(MySQLConnectOptions options, @Nullable ZoneId zone) {
        this.zone = zone;
        this.options = options;
    }

    /** Refusals never quote the URL, which may hold a password. {@code password} counts if it holds none. */
    public static SourceUrl parse(String text, String password) {
        Matcher url = FORM.matcher(text.strip());
        if (!url.matches()) {
            throw new InvalidInput("", Phrase.of("xxljob.urlMalformed", EXAMPLE));
        }
        Map<String, String> query = query(url.group("query"));
        String user = decode(url.group("user"), query.getOrDefault("user", ""));
        if (user.isEmpty()) {
            throw new InvalidInput("", Phrase.of("xxljob.urlWithoutUser", EXAMPLE));
        }
        String port = Objects.requireNonNullElse(url.group("port"), "3306");
        var options = new MySQLConnectOptions()
                .setHost(url.group("host").replaceAll("[\\[\\]]", ""))
                .setPort(new Value("port", new Untyped(port)).integer(1, 65_535))
                .setDatabase(decode(url.group("database"), "xxl_job"))
                .setUser(user)
                .setPassword(decode(url.group("password"), query.getOrDefault("password", password)));
        return new SourceUrl(
                secure(options, query), new Value("serverTimezone", query.get("servertimezone")).orNull(Value::zone));
    }

    /** The zone in which a JDBC URL has times stored, if it names one. */
    public @Nullable ZoneId zone() {
        return zone;
    }

    MySQLConnectOptions connectOptions() {
        return new MySQLConnectOptions(options);
    }

    @Override
    public String toString() {
        return "mysql://" + options.getUser() + "@" + options.getHost() + ":" + options.getPort() + "/"
                + options.getDatabase();
    }

    /** As MySQL's own client: TLS if the server has it, and verified only on request. */
    private static MySQLConnectOptions secure(MySQLConnectOptions options, Map<String, String> query) {
        String authority = query.get("sslca");
        String usual = authority == null ? "preferred" : "verify_identity";
        SslMode mode = new Value("sslMode", query.getOrDefault("sslmode", usual).toLowerCase(Locale.ROOT))
                .choice(SslMode.class);
        boolean verifies = mode == SslMode.VERIFY_CA || mode == SslMode.VERIFY_IDENTITY;
        if (verifies && authority == null) {
            throw new InvalidInput("sslCa", Phrase.of("xxljob.caRequired"));
        }
        var tls =
                new ClientSSLOptions().setHostnameVerificationAlgorithm(mode == SslMode.VERIFY_IDENTITY ? "HTTPS" : "");
        return options.setSslMode(mode)
                .setSslOptions(
                        verifies
                                ? tls.setTrustOptions(new PemTrustOptions().addCertPath(authority))
                                : tls.setTrustAll(true));
    }

    private static Map<String, String> query(@Nullable String query) {
        Map<String, String> parameters = new HashMap<>();
        for (String pair : Objects.requireNonNullElse(query, "").split("&", -1)) {
            String[] sides = pair.split("=", 2);
            if (sides.length == 2) {
                parameters.put(sides[0].toLowerCase(Locale.ROOT).replace("-", ""), decode(sides[1], ""));
            }
        }
        return parameters;
    }

    private static String decode(@Nullable String part, String fallback) {
        try {
            return part == null || part.isEmpty() ? fallback : URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new InvalidInput("", Phrase.of("xxljob.urlPercent"));
        }
    }
}
