package io.carillon.client.impl;

import io.carillon.client.ApiRequest;
import io.carillon.client.CarillonException;
import io.carillon.client.ClientOptions;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.jackson.JacksonCodec;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Sends a request to the node that answered last, and on to the others if that is safe. It blocks, and follows no
 * redirect, so the token goes to no other address. It stands on {@link HttpURLConnection}, since starting any other
 * client would take most of the time that a command has.
 */
public final class NodeCalls {
    private static final JacksonCodec JSON = new JacksonCodec();
    private static final Set<Integer> UNAVAILABLE = Set.of(0, 502, 503, 504);
    private static final int CONNECT_MS = 5000;
    private static final long LONGEST_PAUSE_MS = 1000;

    private final ClientOptions options;
    /** One for all connections, since only those of the same factory are kept alive together. */
    private final @Nullable SSLSocketFactory sockets;

    private volatile int preferred;

    private interface ReplyReader<T> {
        T read(InputStream reply) throws IOException;
    }

    public NodeCalls(ClientOptions options) {
        this.options = options;
        sockets = options.tls() == null ? null : options.tls().getSocketFactory();
    }

    public Map<String, Object> call(ApiRequest request) {
        return send(request, NodeCalls::object);
    }

    /** The reply's body as it comes. The caller closes it. */
    public InputStream open(ApiRequest request) {
        return send(request, reply -> reply);
    }

    private <T> T send(ApiRequest request, ReplyReader<T> reader) {
        Object json = request.body();
        byte[] body = json == null || json instanceof byte[]
                ? (byte[]) json
                : JSON.toString(json).getBytes(StandardCharsets.UTF_8);
        int nodes = options.nodes().size();
        int first = preferred;
        long start = System.nanoTime();
        boolean inDoubt = false;
        for (int tries = 1; ; tries++) {
            int node = (first + tries - 1) % nodes;
            try {
                T reply = exchange(options.nodes().get(node), request, body, reader);
                preferred = node;
                return reply;
            } catch (CarillonException e) {
                inDoubt |= e.isInDoubt();
                // A change in doubt gets one more try, so that one lost reply is no failure even without patience.
                boolean spent = tries >= nodes + (inDoubt ? 1 : 0)
                        && System.nanoTime() - start >= options.patience().toNanos();
                if (!UNAVAILABLE.contains(e.status())
                        || (inDoubt && !request.repeatable())
                        || spent
                        || (tries % nodes == 0 && !pause(tries / nodes))) {
                    throw new CarillonException(
                            e.status(), e.field(), String.valueOf(e.getMessage()), inDoubt, e.getCause());
                }
            }
        }
    }

    private <T> T exchange(String node, ApiRequest request, byte @Nullable [] body, ReplyReader<T> reader) {
        HttpURLConnection connection = connect(node, request, body);
        boolean changes = !request.method().equals("GET");
        try {
            if (body != null) {
                try (OutputStream out = connection.getOutputStream()) {
                    out.write(body);
                }
            }
            int status = connection.getResponseCode();
            if (status / 100 != 2) {
                throw refusal(node, connection, status, changes && status >= 500);
            }
            return reader.read(connection.getInputStream());
        } catch (IOException e) {
            connection.disconnect();
            throw new CarillonException(
                    0, "", "the node at " + node + " stopped answering: " + e.getMessage(), changes, e);
        } catch (DecodeException | ClassCastException e) {
            throw new CarillonException(0, "", node + " does not answer as a Carillon node does", changes, e);
        }
    }

    private HttpURLConnection connect(String node, ApiRequest request, byte @Nullable [] body) {
        try {
            var connection = (HttpURLConnection)
                    URI.create(node + "/api/v1/" + request.path()).toURL().openConnection();
            int timeout = (int) Math.max(
                    1,
                    Math.min(
                            Integer.MAX_VALUE,
                            Objects.requireNonNullElse(request.timeout(), options.timeout())
                                    .toMillis()));
            connection.setRequestMethod(request.method());
            connection.setInstanceFollowRedirects(false);
            connection.setConnectTimeout(Math.min(CONNECT_MS, timeout));
            connection.setReadTimeout(timeout);
            connection.setRequestProperty("Authorization", "Bearer " + options.token());
            connection.setRequestProperty("Accept", "*/*");
            connection.setRequestProperty("Accept-Language", options.language().toLanguageTag());
            request.headers().forEach(connection::setRequestProperty);
            if (body != null) {
                connection.setRequestProperty(
                        "Content-Type",
                        request.body() instanceof byte[] ? "application/octet-stream" : "application/json");
                connection.setDoOutput(true);
                if (!request.repeatable()) {
                    // The JDK sends a body that it has buffered a second time when its connection breaks.
                    connection.setFixedLengthStreamingMode(body.length);
                }
            }
            if (sockets != null && connection instanceof HttpsURLConnection secure) {
                secure.setSSLSocketFactory(sockets);
            }
            connection.connect();
            return connection;
        } catch (IOException e) {
            throw new CarillonException(0, "", "cannot reach the node at " + node + ": " + e.getMessage(), false, e);
        }
    }

    private static CarillonException refusal(String node, HttpURLConnection connection, int status, boolean inDoubt)
            throws IOException {
        InputStream body = connection.getErrorStream();
        boolean isProblem =
                body != null && String.valueOf(connection.getContentType()).startsWith("application/problem+json");
        Map<String, Object> problem = body != null && isProblem ? object(body) : Map.of();
        String detail = Objects.toString(problem.get("detail"), "");
        if (status == 401) {
            detail = "the node at " + node + " refused the token" + (isProblem ? ": " + detail : "");
        } else if (!isProblem) {
            String moved = connection.getHeaderField("Location");
            connection.disconnect();
            // The status of something else, such as a proxy's 404, says nothing of the call.
            return new CarillonException(
                    status == 403 || status == 413 ? status : 0,
                    "",
                    node + " answered HTTP " + status + (moved == null ? "" : ", pointing to " + moved)
                            + ", and not as a Carillon node does",
                    inDoubt,
                    null);
        }
        return new CarillonException(status, Objects.toString(problem.get("field"), ""), detail, inDoubt, null);
    }

    @SuppressWarnings("unchecked") // The keys of a JSON object are text.
    private static Map<String, Object> object(InputStream reply) throws IOException {
        try (reply) {
            String text = new String(reply.readAllBytes(), StandardCharsets.UTF_8);
            return text.isEmpty() ? Map.of() : JSON.fromString(text, Map.class);
        }
    }

    /** Gives false if the thread is interrupted. The wait varies, so that clients do not all come back at once. */
    private static boolean pause(int round) {
        long longest = Math.min(LONGEST_PAUSE_MS, 50L * round * round);
        try {
            Thread.sleep(ThreadLocalRandom.current().nextLong(longest / 2, longest));
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
