package io.carillon.platform.net;

import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.streams.Pipe;
import io.vertx.core.streams.ReadStream;
import io.vertx.core.streams.WriteStream;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A request's body that tells when it is about to be written. The web client hands the connected request only to the
 * pipe of a streamed body, and that request is needed to tell "not sent" from "fate unknown", and to reset a slow call.
 *
 * @param mayWrite is given the connected request
 */
record WatchedBody(Buffer content, Predicate<HttpClientRequest> mayWrite) implements ReadStream<Buffer>, Pipe<Buffer> {
    @Override
    public Pipe<Buffer> pipe() {
        return this;
    }

    @Override
    public Future<Void> to(WriteStream<Buffer> request) {
        return mayWrite.test((HttpClientRequest) request)
                ? request.end(content)
                : Future.failedFuture("The call was given up");
    }

    @Override
    public WatchedBody endOnFailure(boolean end) {
        return this;
    }

    @Override
    public WatchedBody endOnSuccess(boolean end) {
        return this;
    }

    @Override
    public WatchedBody endOnComplete(boolean end) {
        return this;
    }

    @Override
    public WatchedBody exceptionHandler(@Nullable Handler<Throwable> handler) {
        return this;
    }

    @Override
    public WatchedBody handler(@Nullable Handler<Buffer> handler) {
        return this;
    }

    @Override
    public WatchedBody endHandler(@Nullable Handler<Void> handler) {
        return this;
    }

    @Override
    public WatchedBody pause() {
        return this;
    }

    @Override
    public WatchedBody resume() {
        return this;
    }

    @Override
    public WatchedBody fetch(long amount) {
        return this;
    }

    @Override
    public void close() {}
}
