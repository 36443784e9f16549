package io.carillon.server.config;

import io.carillon.access.sso.SignOnSettings;
import io.carillon.input.Phrase;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import io.carillon.platform.db.Keyring;
import io.carillon.server.database.DatabaseUrl;
import io.carillon.server.logging.LogFormat;
import io.carillon.server.logging.LogLevel;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A node's settings, checked. Paths are absolute.
 *
 * @param port 0 for any free port
 * @param database null for the embedded one
 * @param basePath empty, or a prefix such as {@code /carillon} with no slash at its end
 * @param publicUrl with no slash at its end
 */
public record ServerConfig(
        String host,
        int port,
        Path dataDir,
        @Nullable DatabaseUrl database,
        @Nullable ZoneId zone,
        boolean hold,
        @Nullable String adminToken,
        @Nullable String adminPassword,
        @Nullable String metricsToken,
        @Nullable String encryptionKey,
        @Nullable String previousEncryptionKey,
        String basePath,
        @Nullable URI publicUrl,
        boolean trustProxy,
        @Nullable Tls tls,
        @Nullable Path executorTrust,
        Duration misfireThreshold,
        Duration retention,
        @Nullable URI heartbeatUrl,
        @Nullable URI otlpEndpoint,
        @Nullable SignOnSettings oidc,
        LogFormat logFormat,
        LogLevel logLevel,
        String nodeName) {
    private static final int NAME_LENGTH = 255;
    private static final int TEXT_LENGTH = 1000;
    private static final int SHORTEST_KEY = 16;

    /** PEM files. */
    public record Tls(Path cert, Path key) {}

    static ServerConfig read(Value config) {
        config.object(Setting.topLevelKeys());
        return new ServerConfig(
                host(config.get("host")),
                config.get("port").integer(0, 65_535),
                path(config.get("dataDir")),
                config.get("database").orNull(value -> value.parsed(DatabaseUrl::parse)),
                config.get("zone").orNull(Value::zone),
                config.get("hold").bool(),
                config.get("adminToken").orNull(ServerConfig::token),
                config.get("adminPassword").orNull(value -> value.line(TEXT_LENGTH)),
                config.get("metricsToken").orNull(ServerConfig::token),
                config.get("encryptionKey").orNull(ServerConfig::key),
                config.get("previousEncryptionKey").orNull(ServerConfig::key),
                basePath(config.get("basePath")),
                config.get("publicUrl").orNull(ServerConfig::publicUrl),
                config.get("trustProxy").bool(),
                config.get("tls").orNull(ServerConfig::tls),
                config.get("executorTrust").orNull(ServerConfig::readableFile),
                config.get("misfireThreshold").duration(Duration.ofSeconds(1), Duration.ofDays(1)),
                config.get("retention").duration(Duration.ofHours(1), Duration.ofDays(36_500)),
                config.get("heartbeatUrl").orNull(ServerConfig::httpUrl),
                config.get("otlpEndpoint").orNull(ServerConfig::httpUrl),
                config.get("oidc")
                        .orNull(oidc -> SignOnSettings.read(
                                oidc, config.get("publicUrl").orNull(ServerConfig::publicUrl))),
                config.get("logFormat").choice(LogFormat.class),
                config.get("logLevel").choice(LogLevel.class),
                Objects.requireNonNullElseGet(
                        config.get("nodeName").orNull(value -> value.line(NAME_LENGTH)), ServerConfig::machineName));
    }

    public Keyring keyring() {
        return new Keyring(encryptionKey, previousEncryptionKey);
    }

    /** Without the secrets that a record would print. */
    @Override
    public String toString() {
        return "ServerConfig[" + nodeName + " on " + host + ":" + port + "]";
    }

    private static String host(Value value) {
        String host = value.line(NAME_LENGTH).replaceAll("^\\[(.*)]$", "$1");
        if (!host.matches("[\\w.-]+|(\\p{XDigit}*:){2,7}[\\w.%]*")) {
            throw value.expected(Phrase.of("server.host"));
        }
        return host;
    }

    private static String token(Value value) {
        String token = value.line(TEXT_LENGTH);
        if (!token.matches("\\p{Graph}+")) {
            throw value.invalid(Phrase.of("server.asciiToken"));
        }
        return token;
    }

    private static String key(Value value) {
        String key = value.raw() instanceof Untyped ? value.line(TEXT_LENGTH) : "";
        if (key.length() < SHORTEST_KEY) {
            throw value.invalid(Phrase.of("server.shortKey", SHORTEST_KEY));
        }
        return key;
    }

    private static String basePath(Value value) {
        String path =
                ("/" + value.text(NAME_LENGTH).strip()).replaceAll("^/+", "/").replaceAll("/+$", "");
        if (!path.matches("(/[\\w~-][\\w.~-]*)*")) {
            throw value.expected(Phrase.of("server.basePath"));
        }
        return path;
    }

    private static URI publicUrl(Value value) {
        URI url = httpUrl(value);
        if (url.getRawUserInfo() != null || url.getRawQuery() != null || url.getRawFragment() != null) {
            throw value.invalid(Phrase.of("server.plainUrl"));
        }
        return URI.create(url.toString().replaceAll("/+$", ""));
    }

    private static URI httpUrl(Value value) {
        // Not quoted: the path of a monitor's URL is its secret.
        Phrase refusal = Phrase.of("server.httpUrl");
        try {
            var url = new URI(value.line(TEXT_LENGTH));
            if (url.getHost() == null || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
                throw value.invalid(refusal);
            }
            return url;
        } catch (URISyntaxException e) {
            throw value.invalid(Phrase.of("server.because", refusal, e.getReason()));
        }
    }

    private static Tls tls(Value value) {
        value.object("cert", "key");
        return new Tls(readableFile(value.get("cert")), readableFile(value.get("key")));
    }

    private static Path readableFile(Value value) {
        Path file = path(value);
        if (!Files.isReadable(file) || Files.isDirectory(file)) {
            throw value.invalid(Phrase.of("server.unreadable", file));
        }
        return file;
    }

    private static Path path(Value value) {
        if (!value.isPresent()) {
            throw value.expected(Phrase.of("server.path"));
        }
        try {
            return Path.of(value.line(TEXT_LENGTH)).toAbsolutePath().normalize();
        } catch (InvalidPathException e) {
            throw value.expected(Phrase.of("server.path"));
        }
    }

    private static String machineName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return "localhost";
        }
    }
}
