package io.carillon.server.database;

import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.platform.host.CannotStart;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.ClientSSLOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.TrustOptions;
import io.vertx.pgclient.ChannelBinding;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.SslMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** The TLS parameters of a database URL, with the meanings that libpq gives them. All files are PEM. */
public record DatabaseTls(
        SslMode mode,
        @Nullable String rootCert,
        @Nullable String cert,
        @Nullable String key,
        ChannelBinding binding) {
    static final DatabaseTls OFF = new DatabaseTls(SslMode.DISABLE, null, null, null, ChannelBinding.PREFER);

    private static final String SYSTEM_ROOTS = "system";
    private static final int PATH_LENGTH = 4096;

    static DatabaseTls read(Value query, List<DatabaseUrl.Host> hosts) {
        String rootCert = query.get("sslrootcert").orNull(value -> value.line(PATH_LENGTH));
        String cert = query.get("sslcert").orNull(value -> value.line(PATH_LENGTH));
        String key = query.get("sslkey").orNull(value -> value.line(PATH_LENGTH));
        if ((cert == null) != (key == null)) {
            throw query.invalid(Phrase.of("database.certAndKey"));
        }
        ChannelBinding binding =
                query.get("channel_binding").or(ChannelBinding.PREFER, value -> value.choice(ChannelBinding.class));
        boolean local = hosts.stream().allMatch(host -> host.name().matches("localhost|127(\\.\\d+){3}|::1"));
        SslMode usual = binding == ChannelBinding.REQUIRE ? SslMode.REQUIRE : local ? SslMode.DISABLE : SslMode.PREFER;
        SslMode implied = rootCert != null ? SslMode.VERIFY_FULL : cert != null ? SslMode.REQUIRE : usual;
        SslMode mode = query.get("sslmode").or(implied, DatabaseTls::mode);
        if (binding == ChannelBinding.REQUIRE && mode == SslMode.DISABLE) {
            throw query.invalid(Phrase.of("database.bindingNeedsTls"));
        }
        return new DatabaseTls(
                mode == SslMode.REQUIRE && rootCert != null ? SslMode.VERIFY_CA : mode, rootCert, cert, key, binding);
    }

    Map<String, String> parameters() {
        Map<String, String> parameters = new LinkedHashMap<>();
        parameters.put("sslmode", mode.value);
        if (binding != ChannelBinding.PREFER) {
            parameters.put("channel_binding", Words.of(binding));
        }
        if (rootCert != null) {
            parameters.put("sslrootcert", rootCert);
        }
        if (cert != null && key != null) {
            parameters.put("sslcert", cert);
            parameters.put("sslkey", key);
        }
        return parameters;
    }

    PgConnectOptions applyTo(PgConnectOptions options) {
        return mode == SslMode.DISABLE
                ? options
                : options.setSslMode(mode).setSslOptions(sslOptions()).setChannelBinding(binding);
    }

    void applyTo(Properties jdbc) {
        jdbc.putAll(parameters());
        jdbc.remove("channel_binding");
        jdbc.setProperty("channelBinding", Words.of(binding));
        jdbc.setProperty("sslfactory", JdbcTlsSockets.class.getName());
    }

    ClientSSLOptions sslOptions() {
        var options =
                new ClientSSLOptions().setHostnameVerificationAlgorithm(mode == SslMode.VERIFY_FULL ? "HTTPS" : "");
        if (cert != null && key != null) {
            options.setKeyCertOptions(
                    new PemKeyCertOptions().setCertValue(pem("sslcert", cert)).setKeyValue(pem("sslkey", key)));
        }
        boolean verifies = mode == SslMode.VERIFY_CA || mode == SslMode.VERIFY_FULL;
        return verifies ? options.setTrustOptions(trust()) : options.setTrustAll(true);
    }

    private TrustOptions trust() {
        if (rootCert != null && !rootCert.equals(SYSTEM_ROOTS)) {
            return new PemTrustOptions().addCertValue(pem("sslrootcert", rootCert));
        }
        try {
            var roots = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            roots.init((KeyStore) null);
            return TrustOptions.wrap(roots);
        } catch (GeneralSecurityException e) {
            throw new CannotStart("cannot read Java's trusted certificates", e);
        }
    }

    private static Buffer pem(String parameter, String file) {
        try {
            return Buffer.buffer(Files.readAllBytes(Path.of(file)));
        } catch (IOException e) {
            throw new CannotStart("cannot read the database's " + parameter, e);
        }
    }

    private static SslMode mode(Value value) {
        try {
            return value.parsed(SslMode::of);
        } catch (IllegalArgumentException e) {
            List<String> known =
                    Arrays.stream(SslMode.values()).map(mode -> mode.value).toList();
            throw value.expected(Phrase.either(known));
        }
    }
}
