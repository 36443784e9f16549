package io.carillon.platform.http;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;
import java.util.Locale;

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

    /**
     * Takes records, maps and lists; see {@link JsonText#write}. The body is written here, in English, so that a caller
     * can do that off the event loop. If it holds a {@link Phrase} and another language is asked for, it is written again.
     */
    static Response json(int status, Object body) {
        JsonText.Wording wording = new JsonText.Wording(Locale.ENGLISH);
        Response english = jsonPieces(status, JsonText.pieces(body, wording));
        if (!wording.used()) {
            return english;
        }
        return response -> {
            Locale language = Languages.of(response);
            return language.equals(Locale.ENGLISH)
                    ? english.send(response)
                    : Vertx.currentContext()
                            .executeBlocking(() -> JsonText.pieces(body, new JsonText.Wording(language)), false)
                            .compose(worded -> jsonPieces(status, worded).send(response));
        };
    }

    static Response bytes(int status, String contentType, Buffer body) {
        return response -> response.setStatusCode(status)
                .putHeader(HttpHeaders.CONTENT_TYPE, contentType)
                .end(body);
    }

    private static Response jsonPieces(int status, List<Buffer> pieces) {
        return response -> {
            response.setStatusCode(status)
                    .putHeader(HttpHeaders.CONTENT_TYPE, JSON)
                    .putHeader(
                            HttpHeaders.CONTENT_LENGTH,
                            String.valueOf(
                                    pieces.stream().mapToLong(Buffer::length).sum()));
            pieces.subList(0, pieces.size() - 1).forEach(response::write);
            return response.end(pieces.get(pieces.size() - 1));
        };
    }

    default Response withHeader(String name, Object value) {
        return response -> send(response.putHeader(name, value.toString()));
    }
}
