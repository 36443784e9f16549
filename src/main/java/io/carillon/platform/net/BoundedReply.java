package io.carillon.platform.net;

import io.carillon.input.Phrase;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.streams.WriteStream;
import io.vertx.ext.web.codec.BodyCodec;
import io.vertx.ext.web.codec.spi.BodyStream;
import org.jspecify.annotations.Nullable;

/** Collects the reply to one request, and resets that request once the reply is too long or too slow. */
final class BoundedReply implements BodyCodec<Buffer>, BodyStream<Buffer> {
    private final int maxBytes;
    private final Buffer body = Buffer.buffer();
    private final Promise<Buffer> result = Promise.promise();
    private volatile @Nullable HttpClientRequest request;
    private volatile @Nullable Phrase abortReason;

    BoundedReply(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** Called just before the request is written. False if it is too late to write it. */
    boolean sending(HttpClientRequest connected) {
        // The call reports the failure. Without a handler, Vert.x would log a reset as an error too.
        request = connected.exceptionHandler(this);
        return abortReason == null;
    }

    void abort(Phrase reason) {
        abortReason = reason;
        HttpClientRequest connected = request;
        if (connected != null) {
            connected.reset();
        }
    }

    /** The failure of the call, in words, as a {@link NotSent} if the request never had a connection. */
    CallFailure explain(Throwable failure) {
        Phrase aborted = abortReason;
        Phrase reason = aborted != null ? aborted : CallFailure.explain(failure);
        return request == null ? new NotSent(reason) : new CallFailure(reason);
    }

    @Override
    public BodyStream<Buffer> stream() {
        return this;
    }

    @Override
    public Future<Void> write(Buffer chunk) {
        if (body.length() + chunk.length() > maxBytes) {
            abort(Phrase.of("net.tooLong", maxBytes));
            result.tryFail("too long");
        } else {
            body.appendBuffer(chunk);
        }
        return Future.succeededFuture();
    }

    @Override
    public Future<Void> end() {
        result.tryComplete(body);
        return Future.succeededFuture();
    }

    @Override
    public void handle(Throwable failure) {
        result.tryFail(failure);
    }

    @Override
    public Future<Buffer> result() {
        return result.future();
    }

    @Override
    public boolean writeQueueFull() {
        return false;
    }

    @Override
    public WriteStream<Buffer> exceptionHandler(@Nullable Handler<Throwable> handler) {
        return this;
    }

    @Override
    public WriteStream<Buffer> setWriteQueueMaxSize(int size) {
        return this;
    }

    @Override
    public WriteStream<Buffer> drainHandler(@Nullable Handler<Void> handler) {
        return this;
    }
}
