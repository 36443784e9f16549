package io.carillon.run.log;

import io.carillon.input.Phrase;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.platform.bus.Overloaded;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Response;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A run's log as one page, as a whole, or followed live. */
public final class LogReplies {
    private static final int LARGEST_PAGE = 256 << 10;
    private static final int PAGES_TOGETHER = 2 << 20;
    private static final int MAX_STREAMS = 200;

    private final RunLogs logs;
    private final AtomicInteger streams = new AtomicInteger();

    public LogReplies(RunLogs logs) {
        this.logs = logs;
    }

    public Future<Response> answer(Call call) {
        HttpServerRequest request = call.context().request();
        Function<Value, Long> position = v -> v.number(-Long.MAX_VALUE, Long.MAX_VALUE);
        Value resumed = new Value(
                "Last-Event-ID",
                Optional.ofNullable(request.getHeader("Last-Event-ID"))
                        .map(Untyped::new)
                        .orElse(null));
        long offset = resumed.or(call.query().get("offset").or(0L, position), position);
        Integer limit = call.query().get("limit").orNull(v -> v.integer(1, Wire.MAX_LOG_PAGE_BYTES));
        boolean follow = String.valueOf(request.getHeader(HttpHeaders.ACCEPT)).contains(LogStream.EVENTS);
        if (limit != null && !follow) {
            return logs.read(call.who(), call.id(), offset, limit).map(LogReplies::page);
        }
        return stream(call, offset, follow);
    }

    /** A stream counts from before its first read, or a burst of requests would all find room. */
    private Future<Response> stream(Call call, long offset, boolean follow) {
        if (streams.getAndUpdate(open -> Math.min(open + 1, MAX_STREAMS)) == MAX_STREAMS) {
            throw new Overloaded(Phrase.of("run.tooManyStreams", MAX_STREAMS));
        }
        Function<Long, Future<LogSlice>> read =
                from -> call.whoNow().compose(who -> logs.read(who, call.id(), from, pageBytes()));
        return Future.succeededFuture(offset)
                .compose(read)
                .onFailure(failure -> streams.decrementAndGet())
                .map(first -> response -> Future.succeededFuture(first)
                        .compose(new LogStream(call.context().vertx(), read, response, follow)::from)
                        .onComplete(done -> streams.decrementAndGet()));
    }

    /** Each stream holds a page for as long as its client does not read. */
    private int pageBytes() {
        return Math.min(LARGEST_PAGE, PAGES_TOGETHER / Math.max(1, streams.get()));
    }

    private static Response page(LogSlice slice) {
        return Response.bytes(200, LogStream.TEXT, Buffer.buffer(slice.text()))
                .withHeader("Log-Offset", slice.offset())
                .withHeader("Log-Next-Offset", slice.nextOffset())
                .withHeader("Log-Size", slice.size())
                .withHeader("Log-Source", Words.of(slice.source()))
                .withHeader("Run-State", Words.of(slice.state()));
    }
}
