package io.carillon.platform.http;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;

/** An answer, ready to be written. One that streams is a lambda. */
@FunctionalInterface
public interface Response {
    String JSON = "application/json";

    Future<Void> send(HttpServerResponse response);

    static Response ok(Object body) {
        return json(200, body);
    }

    static Response created(Object body) {
        return json(201, body);
    }

    static Response accepted(Object body) {
        return json(202, body);
    }

    static Response noContent() {
        return response -> response.setStatusCode(204).end();
    }

    /** Takes records, maps and lists; see {@link JsonText#write}. */
    static Response json(int status, Object body) {
        return bytes(status, JSON, JsonText.write(body));
    }

    static Response bytes(int status, String contentType, Buffer body) {
        return response -> response.setStatusCode(status)
                .putHeader(HttpHeaders.CONTENT_TYPE, contentType)
                .end(body);
    }

    default Response withHeader(String name, Object value) {
        return response -> send(response.putHeader(name, value.toString()));
    }
}
