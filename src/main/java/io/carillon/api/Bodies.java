package io.carillon.api;

import io.carillon.bus.Overloaded;
import io.carillon.input.Durations;
import io.carillon.input.InvalidInput;
import io.carillon.model.Refusal;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Collects request bodies, each within its endpoint's limit and all together within a share of the heap. */
final class Bodies {
    /** Parsing and storing a body takes several times its size. */
    private static final long BUDGET = Math.max(48L << 20, Runtime.getRuntime().maxMemory() / 8);

    private static final Duration DEADLINE = Duration.ofMinutes(2);

    private final AtomicLong held = new AtomicLong();

    /** The request must be paused. Its bytes count until it has been answered. */
    Future<Buffer> read(RoutingContext context, int limit) {
        HttpServerRequest request = context.request();
        String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (declared != null && Long.parseLong(declared) > limit) {
            return Future.failedFuture(tooLarge(limit));
        }
        Promise<Buffer> whole = Promise.promise();
        Buffer body = Buffer.buffer();
        long timer = context.vertx()
                .setTimer(
                        DEADLINE.toMillis(),
                        id -> whole.tryFail(
                                new InvalidInput("", "The body did not arrive within " + Durations.format(DEADLINE))));
        request.handler(chunk -> append(body, chunk, limit, whole))
                .exceptionHandler(failure -> whole.tryFail(new InvalidInput("", "The body broke off")))
                .endHandler(end -> whole.tryComplete(body));
        context.addEndHandler(ended -> {
            context.vertx().cancelTimer(timer);
            whole.tryFail(new InvalidInput("", "The body broke off"));
            held.addAndGet(-body.length());
        });
        if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
            request.response().writeContinue();
        }
        request.resume();
        return whole.future();
    }

    private void append(Buffer body, Buffer chunk, int limit, Promise<Buffer> whole) {
        if (whole.future().isComplete()) {
            return;
        }
        if (body.length() + chunk.length() > limit) {
            whole.fail(tooLarge(limit));
        } else if (held.get() + chunk.length() > BUDGET) {
            whole.fail(new Overloaded("The node is taking in too many large requests; try again shortly"));
        } else {
            held.addAndGet(chunk.length());
            body.appendBuffer(chunk);
        }
    }

    private static Refusal tooLarge(int limit) {
        return new Refusal(
                Refusal.Kind.TOO_LARGE, "The body is larger than this call takes, which is " + limit + " bytes");
    }
}
