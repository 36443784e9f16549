package io.carillon.bench;

import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Blocking JSON calls to a node or to the executors' process. Any status but 2xx throws. */
record Http(String base, String token) {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    JsonObject get(String path) {
        return new JsonObject(read(path));
    }

    String read(String path) {
        return accepted(request(path).build());
    }

    String post(String path, Object json) {
        return accepted(request(path)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json.toString()))
                .build());
    }

    boolean answers(String path) {
        try {
            return send(CLIENT, request(path).build()).statusCode() == 200;
        } catch (UncheckedIOException notListening) {
            return false;
        }
    }

    static HttpResponse<String> send(HttpClient client, HttpRequest request) {
        try {
            return client.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException("No answer from " + request.uri() + ": " + e, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(base + path))
                .timeout(Duration.ofMinutes(2))
                .header("Authorization", "Bearer " + token);
    }

    private static String accepted(HttpRequest request) {
        HttpResponse<String> response = send(CLIENT, request);
        if (response.statusCode() / 100 != 2) {
            throw new IllegalStateException(request + " gave " + response.statusCode() + " " + response.body());
        }
        return response.body();
    }
}
