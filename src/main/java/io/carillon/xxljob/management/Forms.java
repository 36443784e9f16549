package io.carillon.xxljob.management;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import io.carillon.platform.http.Call;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.multipart.DefaultHttpDataFactory;
import io.netty.handler.codec.http.multipart.HttpPostMultipartRequestDecoder;
import io.netty.handler.codec.http.multipart.MemoryAttribute;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** A request's fields, from its query and its body. Unlike in the API, an empty field is there. */
final class Forms {
    private static final int MOST_FIELDS = 200;

    private final Map<String, Untyped> fields = new HashMap<>();

    private Forms() {}

    static Future<Value> read(Call call) {
        HttpServerRequest request = call.context().request();
        String query = Objects.requireNonNullElse(request.query(), "");
        String type = Objects.requireNonNullElse(request.getHeader(HttpHeaders.CONTENT_TYPE), "");
        return call.body(body -> new Forms().of(query, type, body));
    }

    private Value of(String query, String contentType, Buffer body) {
        String type = contentType.toLowerCase(Locale.ROOT);
        if (type.contains("json") && body.length() > 0) {
            throw new InvalidInput("", Phrase.of("xxljob.notJson"));
        }
        try {
            addEncoded(query);
            if (type.startsWith("multipart/")) {
                addParts(contentType, body);
            } else {
                addEncoded(body.toString(UTF_8));
            }
        } catch (IllegalArgumentException | DecoderException e) {
            throw new InvalidInput("", Phrase.of("xxljob.formMalformed"));
        }
        return Value.of(fields);
    }

    private void addEncoded(String text) {
        new QueryStringDecoder(text.replace("#", "%23"), UTF_8, false, MOST_FIELDS, true)
                .parameters()
                .forEach((name, values) -> values.forEach(value -> add(name, value)));
    }

    /** Spring's RestTemplate sends a form this way as soon as one of its values is a number. */
    private void addParts(String contentType, Buffer body) {
        var request = new DefaultFullHttpRequest(
                HttpVersion.HTTP_1_1, HttpMethod.POST, "/", Unpooled.wrappedBuffer(body.getBytes()));
        request.headers().set(HttpHeaders.CONTENT_TYPE, contentType);
        var decoder = new HttpPostMultipartRequestDecoder(
                new DefaultHttpDataFactory(false), request, UTF_8, MOST_FIELDS, body.length());
        try {
            decoder.getBodyHttpDatas().forEach(part -> {
                if (part instanceof MemoryAttribute field) {
                    add(field.getName(), field.getString(UTF_8));
                }
            });
        } finally {
            decoder.destroy();
        }
    }

    /** Joins the values of a repeated field, as Spring does; an id then fails to be a number. */
    private void add(String name, String value) {
        fields.merge(
                name,
                new Untyped(value),
                (first, next) -> first.equals(next) ? first : new Untyped(first.text() + "," + next.text()));
    }
}
