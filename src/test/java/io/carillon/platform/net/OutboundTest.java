package io.carillon.platform.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.testing.FreePort;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.client.HttpResponse;
import io.vertx.junit5.VertxExtension;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class OutboundTest {
    private final List<String> paths = new CopyOnWriteArrayList<>();
    private Outbound outbound;
    private int port;

    @BeforeEach
    void serve(Vertx vertx) {
        outbound = new Outbound(vertx, null);
        port = vertx.createHttpServer()
                .requestHandler(request -> answer(vertx, request))
                .listen(0, "127.0.0.1")
                .await()
                .actualPort();
    }

    @Test
    void aRedirectIsNotFollowed() {
        assertThat(get(port, "/moved", List.of()).statusCode()).isEqualTo(302);
        assertThat(paths).containsExactly("/moved");
    }

    @Test
    void aReplyIsBoundedInSizeAndTimeAndThenItsFateIsUnknown() {
        assertThatThrownBy(() -> get(port, "/long", List.of()))
                .isNotInstanceOf(NotSent.class)
                .hasMessageContaining("longer than 1000 bytes");
        assertThatThrownBy(() -> get(port, "/drip", List.of()))
                .isNotInstanceOf(NotSent.class)
                .hasMessageContaining("no reply within");
        assertThatThrownBy(() -> get(port, "/hang-up", List.of())).isNotInstanceOf(NotSent.class);
    }

    @Test
    void aRefusedConnectionOrAddressIsCertainlyNotSent() {
        assertThatThrownBy(() -> get(FreePort.find(), "/", List.of())).isInstanceOf(NotSent.class);
        assertThatThrownBy(() -> get(port, "/", List.of("127.0.0.2")))
                .isInstanceOf(NotSent.class)
                .hasMessageContaining("outside");
        assertThat(paths).isEmpty();
    }

    private HttpResponse<Buffer> get(int to, String path, List<String> ranges) {
        return outbound.send(new Outbound.Call(
                        HttpMethod.GET,
                        "http://127.0.0.1:" + to + path,
                        Map.of(),
                        Buffer.buffer(),
                        ranges,
                        Duration.ofSeconds(3),
                        1000))
                .await();
    }

    private void answer(Vertx vertx, HttpServerRequest request) {
        paths.add(request.path());
        switch (request.path()) {
            case "/moved" ->
                request.response()
                        .setStatusCode(302)
                        .putHeader("Location", "/elsewhere")
                        .end();
            case "/long" -> request.response().end("x".repeat(100_000));
            case "/drip" -> {
                request.response().setChunked(true);
                long timer = vertx.setPeriodic(100, id -> request.response().write("x"));
                request.response().closeHandler(closed -> vertx.cancelTimer(timer));
            }
            default -> request.connection().close();
        }
    }
}
