package io.carillon.client;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Any call of the API.
 *
 * @param path under {@code /api/v1/}, with its query
 * @param body maps, lists and scalars, to be sent as JSON, or the bytes of a file; null for none
 * @param repeatable whether it may be sent again when its reply is lost
 * @param timeout in place of the options'; null to keep that
 */
public record ApiRequest(
        String method,
        String path,
        @Nullable Object body,
        Map<String, String> headers,
        boolean repeatable,
        @Nullable Duration timeout) {
    public static ApiRequest get(String path) {
        return new ApiRequest("GET", path, null, Map.of(), true, null);
    }

    /** A change that is sent at most once. */
    public static ApiRequest change(String method, String path, @Nullable Object body) {
        return new ApiRequest(method, path, body, Map.of(), false, null);
    }

    /** For a change that does no harm when it is repeated, or that takes an idempotency key: every copy has the same. */
    public ApiRequest resendable() {
        return new ApiRequest(method, path, body, headers, true, timeout)
                .withHeader("Idempotency-Key", UUID.randomUUID().toString());
    }

    public ApiRequest withHeader(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new ApiRequest(method, path, body, more, repeatable, timeout);
    }

    public ApiRequest withTimeout(Duration other) {
        return new ApiRequest(method, path, body, headers, repeatable, other);
    }

    /** Text as one segment of a path. Refuses what a server would read as another path, such as that of the parent. */
    public static String segment(Object text) {
        if (text.toString().matches("\\.{0,2}")) {
            throw new CarillonException(400, "", "a name or key must not be empty, or one or two dots", false, null);
        }
        return escape(text);
    }

    /** Text as a value in a query. */
    public static String escape(Object text) {
        return URLEncoder.encode(text.toString(), StandardCharsets.UTF_8).replace("+", "%20");
    }
}
