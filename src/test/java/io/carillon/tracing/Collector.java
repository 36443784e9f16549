package io.carillon.tracing;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Takes OTLP over HTTP on loopback, and reads the spans by the field numbers of its {@code trace.proto}. */
public final class Collector implements AutoCloseable {
    /** {@code raw} is all of it, as text. */
    public record Received(
            String trace, String id, String parent, String name, long start, long end, boolean failed, String raw) {}

    private final Vertx vertx = Vertx.vertx();
    private final List<Received> spans = new CopyOnWriteArrayList<>();
    private final HttpServer server = vertx.createHttpServer()
            .requestHandler(request -> request.body().onSuccess(body -> {
                children(parse(ByteString.copyFrom(body.getBytes())), 1)
                        .flatMap(resource -> children(resource, 2))
                        .flatMap(scope -> children(scope, 2))
                        .map(Collector::span)
                        .forEach(spans::add);
                request.response().end();
            }))
            .listen(0, "127.0.0.1")
            .await();

    public String url() {
        return "http://127.0.0.1:" + server.actualPort();
    }

    public List<Received> spans() {
        return List.copyOf(spans);
    }

    @Override
    public void close() {
        vertx.close().await();
    }

    private static Received span(UnknownFieldSet span) {
        return new Received(
                hex(span, 1),
                hex(span, 2),
                hex(span, 4),
                span.getField(5).getLengthDelimitedList().get(0).toStringUtf8(),
                span.getField(7).getFixed64List().get(0),
                span.getField(8).getFixed64List().get(0),
                children(span, 15)
                        .anyMatch(status -> status.getField(3).getVarintList().contains(2L)),
                span.toByteString().toStringUtf8());
    }

    private static String hex(UnknownFieldSet message, int field) {
        return HexFormat.of()
                .formatHex(ByteString.copyFrom(message.getField(field).getLengthDelimitedList())
                        .toByteArray());
    }

    private static Stream<UnknownFieldSet> children(UnknownFieldSet message, int field) {
        return message.getField(field).getLengthDelimitedList().stream().map(Collector::parse);
    }

    private static UnknownFieldSet parse(ByteString bytes) {
        try {
            return UnknownFieldSet.parseFrom(bytes);
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
