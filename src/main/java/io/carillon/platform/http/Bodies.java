package io.carillon.platform.http;

import io.carillon.input.Durations;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.platform.auth.Permission;
import io.carillon.platform.bus.Overloaded;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** Reads request bodies, each within its endpoint's limit and all together within a share of the heap. */
final class Bodies {
    /** Parsing and storing a body takes up to eight times its size, if it is long texts that are not all Latin. */
    private static final long LARGEST = Math.max(16L << 20, Runtime.getRuntime().maxMemory() / 15);

    private static final long BUDGET = LARGEST * 3 / 2;

    private static final Duration DEADLINE = Duration.ofMinutes(2);

    private final AtomicLong held = new AtomicLong();

    // One thread each, because a body of tiny values takes thirty times its size while it is parsed. Executors have
    // their own, so that results do not wait behind an import.
    private final WorkerExecutor forExecutors;
    private final WorkerExecutor forOthers;

    Bodies(Vertx vertx) {
        forExecutors = vertx.createSharedWorkerExecutor("carillon-reports", 1);
        forOthers = vertx.createSharedWorkerExecutor("carillon-bodies", 1);
    }

    /** The request must be paused. Its bytes count until it has been answered. */
    <T> Future<T> read(RoutingContext context, Endpoint endpoint, int onLoopBytes, Function<Buffer, T> parse) {
        WorkerExecutor worker = endpoint.permission().equals(Permission.EXECUTOR) ? forExecutors : forOthers;
        Chunks body = new Chunks();
        Future<T> parsed = collect(context, (int) Math.min(endpoint.bodyLimit(), LARGEST), body)
                .onFailure(refused -> body.parts.clear())
                .compose(whole -> body.length <= onLoopBytes
                        ? Future.succeededFuture(parse.apply(body.take()))
                        : worker.executeBlocking(() -> parse.apply(body.take()), false));
        // A client that gives up leaves its body in the worker's queue.
        context.addEndHandler(ended -> parsed.onComplete(done -> held.addAndGet(-body.length)));
        return parsed;
    }

    private Future<Void> collect(RoutingContext context, int limit, Chunks body) {
        HttpServerRequest request = context.request();
        String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (declared != null && Long.parseLong(declared) > limit) {
            return Future.failedFuture(tooLarge(limit));
        }
        Promise<Void> whole = Promise.promise();
        long timer = context.vertx()
                .setTimer(
                        DEADLINE.toMillis(),
                        id -> whole.tryFail(
                                new InvalidInput("", Phrase.of("http.bodyLate", Durations.format(DEADLINE)))));
        request.handler(chunk -> append(body, chunk, limit, whole))
                .exceptionHandler(failure -> whole.tryFail(new InvalidInput("", Phrase.of("http.bodyBrokeOff"))))
                .endHandler(end -> whole.tryComplete());
        context.addEndHandler(ended -> {
            context.vertx().cancelTimer(timer);
            whole.tryFail(new InvalidInput("", Phrase.of("http.bodyBrokeOff")));
        });
        if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
            request.response().writeContinue();
        }
        request.resume();
        return whole.future();
    }

    private void append(Chunks body, Buffer chunk, int limit, Promise<Void> whole) {
        if (whole.future().isComplete()) {
            return;
        }
        if (body.length + chunk.length() > limit) {
            whole.fail(tooLarge(limit));
        } else if (held.get() + chunk.length() > BUDGET) {
            whole.fail(new Overloaded(Phrase.of("http.tooManyBodies")));
        } else {
            held.addAndGet(chunk.length());
            body.add(chunk);
        }
    }

    private static Refusal tooLarge(int limit) {
        return new Refusal(
                Refusal.Kind.TOO_LARGE,
                limit == LARGEST ? Phrase.of("http.tooLargeForHeap", limit) : Phrase.of("http.tooLarge", limit));
    }

    /** A body as it arrived. One growing buffer would be copied again and again, and kept while the request is served. */
    private static final class Chunks {
        private final Queue<Buffer> parts = new ConcurrentLinkedQueue<>();
        private int length;

        void add(Buffer chunk) {
            parts.add(chunk);
            length += chunk.length();
        }

        Buffer take() {
            Buffer whole = Buffer.buffer(length);
            for (Buffer part = parts.poll(); part != null; part = parts.poll()) {
                whole.appendBuffer(part);
            }
            return whole;
        }
    }
}
