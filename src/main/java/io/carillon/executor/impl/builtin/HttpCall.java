package io.carillon.executor.impl.builtin;

import com.fasterxml.jackson.core.JsonParser;
import io.carillon.executor.impl.Urls;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.protocol.Wire;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.Json;
import io.vertx.core.json.jackson.JacksonCodec;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code http} handler's parameter: a URL, or a JSON object with a url, method, headers and body. */
public record HttpCall(
        URI url,
        HttpMethod method,
        Map<String, String> headers,
        @Nullable String body) {
    private static final int MAX_HEADERS = 100;
    private static final int MAX_LINE = 8192;
    private static final int HTTP_PORT = 80;
    private static final int HTTPS_PORT = 443;

    private enum Method {
        GET,
        HEAD,
        POST,
        PUT,
        PATCH,
        DELETE
    }

    public static HttpCall parse(String param) {
        if (!param.strip().startsWith("{")) {
            return new HttpCall(Urls.http(new Value("param", param)), HttpMethod.GET, Map.of(), null);
        }
        Value call = new Value("param", decode(param)).object("url", "method", "headers", "body");
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.putAll(call.get("headers").or(Map.of(), all -> all.map(MAX_HEADERS, value -> value.line(MAX_LINE))));
        Value body = call.get("body");
        boolean structured = body.isPresent() && !(body.raw() instanceof String);
        if (structured) {
            headers.putIfAbsent("Content-Type", "application/json");
        }
        Method method =
                call.get("method").or(body.isPresent() ? Method.POST : Method.GET, word -> word.choice(Method.class));
        return new HttpCall(
                Urls.http(call.get("url")),
                HttpMethod.valueOf(method.name()),
                headers,
                structured ? Json.encode(body.raw()) : body.orNull(text -> text.text(Wire.MAX_PARAM_LENGTH)));
    }

    boolean secure() {
        return url.getScheme().equalsIgnoreCase("https");
    }

    int port() {
        return url.getPort() >= 0 ? url.getPort() : secure() ? HTTPS_PORT : HTTP_PORT;
    }

    /** An entry is {@code host} or {@code *.domain}, for any port or with {@code :port}. */
    public boolean isAllowedBy(List<String> entries) {
        String host = url.getHost().toLowerCase(Locale.ROOT);
        return Stream.of(host, host + ":" + port())
                .anyMatch(target -> entries.stream()
                        .anyMatch(entry ->
                                entry.startsWith("*.") ? target.endsWith(entry.substring(1)) : target.equals(entry)));
    }

    private static Map<?, ?> decode(String param) {
        try {
            // A step's message is filled in as it is, and with a second url could send the credentials elsewhere.
            JsonParser parser = JacksonCodec.createParser(param).enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
            return JacksonCodec.fromParser(parser, Map.class);
        } catch (DecodeException e) {
            throw new InvalidInput("param", Phrase.of("executor.notJson", String.valueOf(e.getMessage())));
        }
    }
}
