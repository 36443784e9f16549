package io.carillon.run.log;

import io.carillon.input.Words;
import io.carillon.platform.http.JsonText;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerResponse;
import java.util.Map;
import java.util.function.Function;

/** Writes a log page by page, reading the next only when the client has taken the last. */
final class LogStream {
    static final String TEXT = "text/plain; charset=utf-8";
    static final String EVENTS = "text/event-stream";

    private static final long POLL_MS = 400;
    private static final int POLLS_PER_COMMENT = 25;

    private final Vertx vertx;
    private final Function<Long, Future<LogSlice>> read;
    private final HttpServerResponse response;
    private final boolean follow;
    private final Promise<Void> done = Promise.promise();

    /** Where the text so far came from; positions mean nothing in another source. */
    private LogSlice.Source source = LogSlice.Source.NONE;

    private long position;
    private long polls;

    LogStream(Vertx vertx, Function<Long, Future<LogSlice>> read, HttpServerResponse response, boolean follow) {
        this.vertx = vertx;
        this.read = read;
        this.response = response;
        this.follow = follow;
    }

    /** Fails if a plain download loses its source, so that the client sees a broken transfer and not a short log. */
    Future<Void> from(LogSlice first) {
        response.setChunked(true)
                .putHeader("Content-Type", follow ? EVENTS : TEXT)
                .putHeader("Log-Source", Words.of(first.source()))
                .putHeader("X-Accel-Buffering", "no");
        position = first.offset();
        take(first);
        return done.future();
    }

    private void take(LogSlice slice) {
        boolean continues = source == LogSlice.Source.NONE || slice.source() == source;
        if (response.closed()) {
            done.complete();
        } else if (!continues && !follow) {
            done.fail("the executor stopped answering");
        } else if (continues && !slice.text().isEmpty()) {
            source = slice.source();
            position = slice.nextOffset();
            response.write(follow ? event(slice) : slice.text())
                    .onComplete(written -> proceed(slice, slice.hasMore(), true), done::fail);
        } else if (follow && polls++ % POLLS_PER_COMMENT == 0) {
            // Sends the head, and keeps proxies from closing a quiet stream.
            response.write(":\n\n").onComplete(written -> proceed(slice, false, continues), done::fail);
        } else {
            proceed(slice, false, continues);
        }
    }

    private void proceed(LogSlice slice, boolean more, boolean complete) {
        if (more) {
            readNext();
        } else if (!follow) {
            response.end().onComplete(done);
        } else if (slice.state().isFinal()) {
            response.end("event: end\ndata: " + JsonText.write(Map.of("state", slice.state(), "complete", complete))
                            + "\n\n")
                    .onComplete(done);
        } else {
            vertx.setTimer(POLL_MS, id -> readNext());
        }
    }

    private void readNext() {
        Future.succeededFuture(position)
                .compose(read)
                .map(slice -> {
                    take(slice);
                    return slice;
                })
                .onFailure(done::tryFail);
    }

    /** A client joins the lines of an event with line feeds, so the events' data add up to the log. */
    private static String event(LogSlice slice) {
        return "id: " + slice.nextOffset() + "\ndata: " + slice.text().replaceAll("\r\n|[\r\n]", "\ndata: ") + "\n\n";
    }
}
