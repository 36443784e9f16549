package io.carillon.client;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Where the nodes are, and how long to try.
 *
 * @param nodes each such as {@code http://10.0.0.5:8080}, with the base path if there is one
 * @param patience how long a call goes on being sent again. Each node is tried once however short this is
 * @param timeout how long one node may be silent before the next is tried
 * @param tls null for Java's default
 * @param language that of the nodes' messages
 */
public record ClientOptions(
        List<String> nodes,
        String token,
        Duration patience,
        Duration timeout,
        @Nullable SSLContext tls,
        Locale language) {
    public ClientOptions {
        nodes = nodes.stream().map(ClientOptions::address).distinct().toList();
        if (nodes.isEmpty()) {
            throw new IllegalArgumentException("nodes: expected at least one address");
        }
        if (!token.matches("\\p{Print}+")) {
            throw new IllegalArgumentException("token: expected one line of printable ASCII");
        }
        if (patience.isNegative() || timeout.toMillis() < 1) {
            throw new IllegalArgumentException("patience must not be negative, and timeout must be at least 1 ms");
        }
    }

    /** Takes addresses parted by commas. Patience is 30 s, and the timeout 10 s. */
    public static ClientOptions of(String nodes, String token) {
        return new ClientOptions(
                List.of(nodes.split(",", -1)),
                token.strip(),
                Duration.ofSeconds(30),
                Duration.ofSeconds(10),
                null,
                Locale.ENGLISH);
    }

    public ClientOptions withPatience(Duration other) {
        return new ClientOptions(nodes, token, other, timeout, tls, language);
    }

    public ClientOptions withTimeout(Duration other) {
        return new ClientOptions(nodes, token, patience, other, tls, language);
    }

    public ClientOptions withTls(SSLContext other) {
        return new ClientOptions(nodes, token, patience, timeout, other, language);
    }

    public ClientOptions withLanguage(Locale other) {
        return new ClientOptions(nodes, token, patience, timeout, tls, other);
    }

    /** Leaves out the token. */
    @Override
    public String toString() {
        return "ClientOptions" + nodes;
    }

    /** The refusal does not show the value, since it may hold a password. */
    private static String address(String given) {
        String address = given.strip();
        boolean valid;
        try {
            valid = address.matches("https?://[^@?#,]+")
                    && new URI(address).toURL().getPort() <= 0xFFFF;
        } catch (URISyntaxException | IOException e) {
            valid = false;
        }
        if (!valid) {
            throw new IllegalArgumentException("nodes: expected addresses such as http://127.0.0.1:8080");
        }
        return address.replaceFirst("(/api/v1)?/*$", "");
    }
}
