package io.carillon.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.platform.host.CannotStart;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node's API. Paths are under {@code /api/v1/}. It follows no redirect, so the token goes to no other address. */
final class Api {
    static final String JSON = "application/json";
    static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final int CONNECT_MS = 10_000;
    private static final int PAGE = 1000;

    private final String url;
    private final String token;
    private final @Nullable Trust trust;

    Api(String url, String token, @Nullable Trust trust) {
        this.url = url;
        this.token = token;
        this.trust = trust;
        // Otherwise the JDK sends a POST again when its connection breaks, and a job could be triggered twice.
        System.setProperty("sun.net.http.retryPost", "false");
    }

    /** Names and values in turn. Those with a null value are left out. */
    static Map<String, Object> fields(@Nullable Object... pairs) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            Object value = pairs[i + 1];
            if (value != null) {
                fields.put(String.valueOf(pairs[i]), value);
            }
        }
        return fields;
    }

    static String segment(Object value) {
        return URLEncoder.encode(value.toString(), UTF_8).replace("+", "%20");
    }

    /** A list becomes a repeated parameter. */
    static String query(Map<String, Object> parameters) {
        List<String> parts = new ArrayList<>();
        parameters.forEach((name, given) -> {
            for (Object value : given instanceof List<?> several ? several : List.of(given)) {
                if (value.toString().isBlank()) {
                    // The node takes an empty filter for none, which an unset shell variable never means.
                    throw new Failure(Exit.BAD_INPUT, name + ": must not be blank");
                }
                parts.add(name + "=" + segment(value));
            }
        });
        return "?" + String.join("&", parts);
    }

    Item get(String path) {
        return json(bytes(path));
    }

    byte[] bytes(String path) {
        try (InputStream reply = open(path, Map.of(), PATIENCE)) {
            return reply.readAllBytes();
        } catch (IOException e) {
            throw broken(e);
        }
    }

    /** Reads as many pages as it takes, and gives them as one. */
    Item list(String path, Map<String, Object> filters, int limit) {
        if (limit < 1) {
            throw new Failure(Exit.BAD_INPUT, "--limit: expected at least 1; got " + limit);
        }
        List<Object> items = new ArrayList<>();
        Object next = null;
        do {
            Map<String, Object> parameters = fields("limit", Math.min(PAGE, limit - items.size()), "cursor", next);
            parameters.putAll(filters);
            Item page = get(path + query(parameters));
            items.addAll(page.list("items"));
            next = page.fields().get("next");
        } while (next != null && items.size() < limit);
        Map<String, @Nullable Object> all = new LinkedHashMap<>(Map.of("items", items));
        all.put("next", next);
        return new Item(all);
    }

    Item post(String path, Map<String, Object> body) {
        return post(path, JSON, Json.write(body, false).getBytes(UTF_8));
    }

    Item post(String path, String type, byte[] body) {
        HttpURLConnection connection = connection(path, Map.of("Content-Type", type), PATIENCE);
        connection.setDoOutput(true);
        connect(connection);
        try {
            try (OutputStream request = connection.getOutputStream()) {
                request.write(body);
            }
            try (InputStream reply = accepted(connection)) {
                return json(reply.readAllBytes());
            }
        } catch (IOException e) {
            throw new Failure(Exit.UNREACHABLE, broken(e).getMessage() + ". The change may or may not have been made");
        }
    }

    /** The body of a GET, as it comes. */
    InputStream open(String path, Map<String, String> headers, Duration patience) throws IOException {
        HttpURLConnection connection = connection(path, headers, patience);
        connect(connection);
        return accepted(connection);
    }

    Failure broken(IOException cause) {
        return new Failure(
                Exit.UNREACHABLE, "the node at " + url + " stopped answering: " + CannotStart.describe(cause));
    }

    private HttpURLConnection connection(String path, Map<String, String> headers, Duration patience) {
        try {
            var connection = (HttpURLConnection)
                    URI.create(url + "/api/v1/" + path).toURL().openConnection();
            connection.setInstanceFollowRedirects(false);
            connection.setConnectTimeout(CONNECT_MS);
            connection.setReadTimeout((int) Math.max(1, patience.toMillis()));
            connection.setRequestProperty("Authorization", "Bearer " + token);
            connection.setRequestProperty("Accept", "*/*");
            connection.setRequestProperty("Accept-Language", Locale.getDefault().getLanguage());
            headers.forEach(connection::setRequestProperty);
            if (trust != null) {
                trust.applyTo(connection);
            }
            return connection;
        } catch (IOException e) {
            throw broken(e);
        }
    }

    private void connect(HttpURLConnection connection) {
        try {
            connection.connect();
        } catch (IOException e) {
            String advice = String.valueOf(e.getMessage()).contains("PKIX")
                    ? "Its certificate is not trusted; give its issuer's with --ca-file"
                    : "Is it running? CARILLON_URL or --url says where it is";
            throw new Failure(
                    Exit.UNREACHABLE,
                    "cannot reach the node at " + url + ": " + CannotStart.describe(e) + ". " + advice);
        }
    }

    private InputStream accepted(HttpURLConnection connection) throws IOException {
        int status = connection.getResponseCode();
        if (status / 100 == 2) {
            return connection.getInputStream();
        }
        InputStream body = connection.getErrorStream();
        if (body == null || !String.valueOf(connection.getContentType()).startsWith("application/problem+json")) {
            String moved = connection.getHeaderField("Location");
            throw new Failure(
                    status == 401 || status == 403 ? Exit.DENIED : Exit.UNREACHABLE,
                    url + " answered HTTP " + status + (moved == null ? "" : ", pointing to " + moved)
                            + ", and not as a Carillon node does; check CARILLON_URL or --url");
        }
        try (body) {
            String detail = json(body.readAllBytes()).text("detail");
            throw new Failure(
                    Exit.ofStatus(status),
                    status == 401 ? "the node at " + url + " refused the token: " + detail : detail);
        }
    }

    private Item json(byte[] reply) {
        try {
            return Json.read(reply);
        } catch (IOException e) {
            throw new Failure(
                    Exit.UNREACHABLE, url + " does not answer as a Carillon node does; check CARILLON_URL or --url");
        }
    }
}
