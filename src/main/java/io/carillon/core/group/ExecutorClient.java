package io.carillon.core.group;

import io.carillon.platform.net.NotSent;
import io.carillon.platform.net.Outbound;
import io.carillon.protocol.JsonBody;
import io.carillon.protocol.Messages;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunResult;
import io.carillon.protocol.StockCallback;
import io.carillon.protocol.Wire;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.client.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;

/** Makes calls of the executor protocol. */
public final class ExecutorClient {
    /** For calls that ask little of an executor. */
    public static final Duration SHORT = Duration.ofSeconds(2);

    private final Outbound outbound;

    public ExecutorClient(Outbound outbound) {
        this.outbound = outbound;
    }

    /** A refusal is a reply. Fails with {@link NotSent} if the executor certainly did not get the call. */
    public Future<Reply> call(Executor executor, String path, JsonObject body, Duration deadline) {
        return call(executor, path, body.toBuffer(), deadline);
    }

    /** For a body that is encoded already. */
    public Future<Reply> call(Executor executor, String path, Buffer body, Duration deadline) {
        Map<String, String> headers = Map.of(
                "Content-Type",
                Wire.CONTENT_TYPE,
                Wire.TOKEN_HEADER,
                executor.token(),
                Wire.GROUP_HEADER,
                executor.group());
        return outbound.send(new Outbound.Call(
                        HttpMethod.POST,
                        Wire.url(executor.address(), path),
                        headers,
                        body,
                        executor.allowedRanges(),
                        deadline,
                        Wire.MAX_BODY_BYTES))
                .map(ExecutorClient::reply);
    }

    /** Fails unless the executor answers that it is well. */
    public Future<Reply> beat(Executor executor) {
        return call(executor, Wire.BEAT, new JsonObject(), SHORT).compose(ExecutorClient::accepted);
    }

    /** Turns a refusal into a failure. */
    public static Future<Reply> accepted(Reply reply) {
        return reply.isOk() ? Future.succeededFuture(reply) : Future.failedFuture(refusal(reply));
    }

    public static String refusal(Reply reply) {
        return Messages.cut(Objects.requireNonNullElse(reply.msg(), "refused with code " + reply.code()), 2000);
    }

    /** The Go executor refuses a run with the body that it would send as that run's result. */
    private static Reply refusalAsResult(Buffer body) {
        RunResult result = StockCallback.fromJson(body.toJsonArray()).results().get(0);
        if (result.state() != RunResult.State.FAILED) {
            throw new IllegalArgumentException("not a refusal");
        }
        return new Reply(Reply.FAILED, result.message(), new JsonObject());
    }

    /** Says nothing of a foreign reply's contents, which could be anything that the address serves. */
    private static Reply reply(HttpResponse<Buffer> response) {
        if (response.statusCode() == HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE.code()) {
            throw new TooLarge();
        }
        if (response.statusCode() != Reply.OK) {
            throw new IllegalStateException("it answered HTTP " + response.statusCode());
        }
        try {
            Buffer body = Objects.requireNonNullElse(response.body(), Buffer.buffer());
            return body.length() > 0 && body.getByte(0) == '['
                    ? refusalAsResult(body)
                    : Reply.fromJson(JsonBody.decode(body));
        } catch (RuntimeException e) {
            throw new IllegalStateException("its answer is not that of an executor", e);
        }
    }
}
