package io.carillon.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.platform.http.OpenApi;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.awaitility.Awaitility;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/**
 * A blocking client that checks every reply against the node's OpenAPI document. Paths that do not start with a slash
 * are under {@code /api/v1/}. A body is bytes or text to send as it is, or anything that encodes as JSON.
 */
public final class ApiClient {
    public static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Map<String, ApiContract> CONTRACTS = new ConcurrentHashMap<>();

    private final String url;
    private final Map<String, String> headers;

    /** With a null token, an anonymous client. */
    public ApiClient(String url, String token) {
        this(url, token == null ? Map.of() : Map.of("Authorization", "Bearer " + token));
    }

    private ApiClient(String url, Map<String, String> headers) {
        this.url = url;
        this.headers = headers;
    }

    public ApiClient withHeader(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new ApiClient(url, more);
    }

    public ApiReply get(String path) {
        return send("GET", path, null);
    }

    public ApiReply post(String path) {
        return send("POST", path, null);
    }

    public ApiReply post(String path, Object body) {
        return send("POST", path, body);
    }

    public ApiReply put(String path, Object body) {
        return send("PUT", path, body);
    }

    public ApiReply delete(String path) {
        return send("DELETE", path, null);
    }

    public ApiReply send(String method, String path, Object body) {
        String full = path.startsWith("/") ? path : "/api/v1/" + path;
        ApiReply reply = exchange(method, full, body);
        CONTRACTS
                .computeIfAbsent(
                        url,
                        key -> new ApiContract(
                                exchange("GET", OpenApi.PATH, null).expect(200).text()))
                .check(method, full.split("\\?")[0], reply);
        return reply;
    }

    /** Creates a group, and gives its token. */
    public String createGroup(String name) {
        return post("groups", JsonObject.of("name", name)).expect(201).json().getString("token");
    }

    /** Creates a job from {@link #json} settings such as {@code handler: 'echo'}, and gives its id. */
    public long createJob(String group, String name, String settings) {
        return post("jobs", json(settings).put("group", group).put("name", name))
                .expect(201)
                .id();
    }

    /** Gives the fire's id. */
    public long trigger(long jobId) {
        return trigger(jobId, "");
    }

    public long trigger(long jobId, String order) {
        return post("jobs/" + jobId + "/trigger", json(order))
                .expect(202)
                .json()
                .getLong("fireId");
    }

    /** Up to 1,000 runs for a query such as {@code job=3&state=failed}, newest first. */
    public List<JsonObject> runs(String query) {
        return get("runs?limit=1000&" + query).items();
    }

    /** Waits until at least this many runs match. */
    public List<JsonObject> awaitRuns(String query, int count) {
        return await(() -> runs(query), runs -> runs.size() >= count);
    }

    /** Waits until the fire has the state, and gives it with its runs. */
    public JsonObject awaitFire(long fireId, String state) {
        return await(
                () -> get("fires/" + fireId).expect(200).json(),
                fire -> fire.getString("state").equals(state));
    }

    public static <T> T await(Callable<T> read, Predicate<T> wanted) {
        return Awaitility.await()
                .atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .until(read, wanted);
    }

    /** An object from its fields in YAML's flow style: {@code handler: echo, schedule: {every: 1s}, shards: 2}. */
    public static JsonObject json(String fields) {
        return new JsonObject(Json.encode(new Load(LoadSettings.builder().build()).loadFromString("{" + fields + "}")));
    }

    private ApiReply exchange(String method, String path, Object body) {
        byte[] bytes = body == null
                ? new byte[0]
                : body instanceof byte[] raw
                        ? raw
                        : (body instanceof String text ? text : Json.encode(body)).getBytes(UTF_8);
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path))
                .timeout(PATIENCE)
                .method(method, HttpRequest.BodyPublishers.ofByteArray(bytes))
                .header("Content-Type", "application/json");
        headers.forEach(request::setHeader);
        try {
            return new ApiReply(HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
