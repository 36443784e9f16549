package io.carillon.executor.impl.http;

import io.carillon.executor.impl.VerticleLoop;
import io.carillon.input.InvalidInput;
import io.carillon.protocol.JsonBody;
import io.carillon.protocol.Messages;
import io.carillon.protocol.Reply;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The HTTP face of the executor. It checks the token before it reads a body, and answers from the context. */
public final class ExecutorEndpoint {
    private static final Logger LOG = LoggerFactory.getLogger(ExecutorEndpoint.class);
    private static final int TOO_LARGE = 413;

    private final VerticleLoop loop;
    private final List<String> tokens;
    private final Router router;

    public ExecutorEndpoint(VerticleLoop loop, List<String> tokens) {
        this.loop = loop;
        this.tokens = tokens;
        router = Router.router(loop.vertx());
        router.route().handler(this::authenticate).failureHandler(ExecutorEndpoint::failed);
        router.route().handler(BodyHandler.create(false).setBodyLimit(Wire.MAX_BODY_BYTES));
        router.route().last().handler(ExecutorEndpoint::unknown);
    }

    public Router router() {
        return router;
    }

    public void serveWithoutBody(String path, Supplier<Reply> call) {
        route(path, body -> Future.succeededFuture(call.get()));
    }

    public <T> void serve(String path, Function<JsonObject, T> read, Function<T, Reply> call) {
        serveLater(path, read, message -> Future.succeededFuture(call.apply(message)));
    }

    public <T> void serveLater(String path, Function<JsonObject, T> read, Function<T, Future<Reply>> call) {
        route(path, body -> call.apply(read.apply(JsonBody.decode(body))));
    }

    private void route(String path, Function<Buffer, Future<Reply>> call) {
        router.post(path).handler(http -> {
            Buffer body = Objects.requireNonNullElseGet(http.body().buffer(), Buffer::buffer);
            // On the host's router the request may belong to another event loop.
            loop.execute(() -> Future.succeededFuture(body)
                    .compose(call)
                    .otherwise(ExecutorEndpoint::refusal)
                    .onSuccess(reply -> send(http, reply)));
        });
    }

    private void authenticate(RoutingContext http) {
        String presented = http.request().getHeader(Wire.TOKEN_HEADER);
        if (tokens.stream().anyMatch(token -> Wire.tokenMatches(token, presented))) {
            http.next();
        } else {
            send(http, Reply.failed(Wire.WRONG_TOKEN));
        }
    }

    private static void unknown(RoutingContext http) {
        String what = http.request().method().equals(HttpMethod.POST)
                ? "uri-mapping(" + http.request().path() + ") not found."
                : "HttpMethod not support.";
        send(http, Reply.failed("invalid request, " + what));
    }

    private static void failed(RoutingContext http) {
        if (http.response().ended() || http.response().closed()) {
            return;
        }
        if (http.statusCode() == TOO_LARGE) {
            http.response().setStatusCode(TOO_LARGE);
            send(http, Reply.failed("request error: the body is larger than " + Wire.MAX_BODY_BYTES + " bytes"));
        } else {
            send(http, Reply.failed("request error: the body could not be read"));
        }
    }

    private static Reply refusal(Throwable error) {
        if (!(error instanceof InvalidInput || error instanceof DecodeException)) {
            LOG.warn("A scheduler's call failed", error);
        }
        return Reply.failed("request error: " + Messages.cut(String.valueOf(error.getMessage())));
    }

    private static void send(RoutingContext http, Reply reply) {
        if (!http.response().ended()) {
            http.response()
                    .putHeader(HttpHeaders.CONTENT_TYPE, Wire.CONTENT_TYPE)
                    .end(reply.toJson().toBuffer())
                    .onFailure(e -> LOG.debug("The caller left before its reply", e));
        }
    }
}
