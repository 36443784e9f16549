package io.carillon.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** The public JSON API, through any of the nodes. */
final class Api {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private static final long PATIENCE_MS = 120_000;

    private final List<Member> nodes;
    private final String token;
    private final AtomicInteger turn = new AtomicInteger();

    Api(List<Member> nodes, String token) {
        this.nodes = nodes;
        this.token = token;
    }

    Member nextNode() {
        return nodes.get(turn.getAndIncrement() % nodes.size());
    }

    boolean isReady(Member node) {
        return send(node, "GET", "/health/ready", null, 2000)
                .filter(reply -> reply.statusCode() == 200)
                .isPresent();
    }

    JsonObject get(String path) {
        return new JsonObject(call("GET", path, null));
    }

    /** Asks the nodes in turn until one says yes, so the call must be safe to repeat, or made while all is well. */
    String call(String method, String path, Object body) {
        long deadline = TrueClock.now() + PATIENCE_MS;
        while (TrueClock.now() < deadline) {
            Optional<String> reply = attempt(nextNode(), method, path, body, PATIENCE_MS / 2);
            if (reply.isPresent()) {
                return reply.get();
            }
            TrueClock.sleep(100);
        }
        throw new IllegalStateException("No node answered " + method + " " + path);
    }

    /** The body of a 2xx. Empty if the node is down, silent or unable; a refusal of the request itself is thrown. */
    Optional<String> attempt(Member node, String method, String path, Object body, long timeoutMs) {
        return send(node, method, "/api/v1" + path, body, timeoutMs)
                .filter(reply -> reply.statusCode() < 500 && reply.statusCode() != 429)
                .map(reply -> {
                    if (reply.statusCode() >= 300) {
                        throw new IllegalStateException(method + " " + path + " was refused: " + reply.body());
                    }
                    return reply.body();
                });
    }

    List<Recorded> runs(String group) {
        List<Recorded> runs = new ArrayList<>();
        String cursor = "";
        while (cursor != null) {
            JsonObject page = get("/runs?limit=1000&group=" + group + cursor);
            JsonArray items = page.getJsonArray("items");
            for (int i = 0; i < items.size(); i++) {
                runs.add(Recorded.read(items.getJsonObject(i)));
            }
            Object next = page.getValue("next");
            cursor = next == null ? null : "&cursor=" + URLEncoder.encode(next.toString(), UTF_8);
        }
        return runs;
    }

    private Optional<HttpResponse<String>> send(Member node, String method, String path, Object body, long timeoutMs) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(node.url() + path))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body == null ? "" : body.toString()))
                .timeout(Duration.ofMillis(timeoutMs))
                .build();
        try {
            return Optional.of(HTTP.send(request, HttpResponse.BodyHandlers.ofString()));
        } catch (IOException e) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
