package io.carillon.platform.http;

import io.carillon.input.FieldType;
import io.carillon.input.Shape;
import io.carillon.platform.auth.Permission;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of the route table.
 *
 * @param path with {@code {name}} for a segment, or ending in {@code *} for all that follows
 * @param query the parameters that it takes, others being refused; null to take any
 * @param readsBody if not, a request with a body is refused before the handler is called
 * @param body checks a JSON body for unknown fields, and describes it; null if the handler checks what it reads
 * @param documented whether the OpenAPI document must describe it
 */
public record Endpoint(
        HttpMethod method,
        String path,
        Permission permission,
        Function<Call, Future<Response>> handler,
        @Nullable List<String> query,
        boolean readsBody,
        @Nullable FieldType<?> body,
        int bodyLimit,
        boolean documented) {
    private static final int USUAL_BODY_LIMIT = 1 << 20;

    public static Endpoint get(String path, Permission permission, Function<Call, Future<Response>> handler) {
        return of(HttpMethod.GET, path, permission, handler);
    }

    public static Endpoint post(String path, Permission permission, Function<Call, Future<Response>> handler) {
        return of(HttpMethod.POST, path, permission, handler);
    }

    public static Endpoint put(String path, Permission permission, Function<Call, Future<Response>> handler) {
        return of(HttpMethod.PUT, path, permission, handler);
    }

    public static Endpoint delete(String path, Permission permission, Function<Call, Future<Response>> handler) {
        return of(HttpMethod.DELETE, path, permission, handler);
    }

    public static Endpoint of(
            HttpMethod method, String path, Permission permission, Function<Call, Future<Response>> handler) {
        return new Endpoint(method, path, permission, handler, List.of(), false, null, USUAL_BODY_LIMIT, true);
    }

    public Endpoint taking(String... parameters) {
        return taking(List.of(parameters));
    }

    /** Adds query parameters. */
    public Endpoint taking(List<String> parameters) {
        List<String> all = Stream.concat(Stream.ofNullable(query).flatMap(List::stream), parameters.stream())
                .toList();
        return new Endpoint(method, path, permission, handler, all, readsBody, body, bodyLimit, documented);
    }

    /** Takes a JSON object of this shape, which also describes the body in the OpenAPI document. */
    public Endpoint withBody(Shape shape) {
        return withBodyType(FieldType.object(shape, object -> object));
    }

    /** Takes a JSON array of objects of this shape. */
    public Endpoint withListBody(Shape shape, int maxSize) {
        return withBodyType(FieldType.object(shape, object -> object).list(maxSize));
    }

    private Endpoint withBodyType(FieldType<?> type) {
        return new Endpoint(method, path, permission, handler, query, true, type, bodyLimit, documented);
    }

    /** Takes a body that the handler checks, and that the OpenAPI fragment describes. */
    public Endpoint withBody() {
        return withBodyLimit(bodyLimit);
    }

    public Endpoint withBodyLimit(int bytes) {
        return new Endpoint(method, path, permission, handler, query, true, body, bytes, documented);
    }

    /** For pages and other systems' protocols: left out of the OpenAPI document, and given any query and body. */
    public Endpoint outsideApi() {
        return new Endpoint(method, path, permission, handler, null, true, body, bodyLimit, false);
    }

    @Override
    public String toString() {
        return method + " " + path;
    }
}
