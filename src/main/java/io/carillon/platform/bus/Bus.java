package io.carillon.platform.bus;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.EventBus;
import io.vertx.core.eventbus.MessageCodec;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The event bus with types. A listener runs on the context that registered it, and ends with its verticle. */
public final class Bus {
    private static final AtomicLong NODES = new AtomicLong();

    private final EventBus events;
    private final String prefix = "carillon-" + NODES.incrementAndGet() + ".";
    private final DeliveryOptions byReference;

    /** Each instance has addresses of its own, so that several nodes can share a Vert.x. */
    public Bus(Vertx vertx) {
        events = vertx.eventBus().registerCodec(new ByReference(prefix));
        byReference = new DeliveryOptions().setCodecName(prefix).setSendTimeout(120_000);
    }

    /** Tells every listener. */
    public <T> void publish(Address<T, Void> address, T message) {
        events.publish(prefix + address.name(), message, byReference);
    }

    public <T> void on(Address<T, Void> address, Consumer<T> listener) {
        events.<T>localConsumer(prefix + address.name(), message -> listener.accept(message.body()));
    }

    /** Asks one of those who answer. Its failure arrives as it was thrown. */
    public <T, R> Future<R> ask(Address<T, R> address, T question) {
        return request(address, question);
    }

    public <R> Future<R> ask(Address<Void, R> address) {
        return request(address, null);
    }

    private <R> Future<R> request(Address<?, R> address, @Nullable Object question) {
        return events.<Future<R>>request(prefix + address.name(), question, byReference)
                .compose(reply -> reply.body());
    }

    public <T, R> void answer(Address<T, R> address, Function<T, Future<R>> responder) {
        events.<T>localConsumer(
                prefix + address.name(),
                message -> Future.succeededFuture(message.body())
                        .compose(responder)
                        .onComplete(
                                answer -> message.reply(Future.succeededFuture(answer), byReference),
                                failure -> message.reply(Future.failedFuture(failure), byReference)));
    }

    private record ByReference(String name) implements MessageCodec<Object, Object> {
        @Override
        public Object transform(Object message) {
            return message;
        }

        @Override
        public void encodeToWire(Buffer buffer, Object message) {
            throw new UnsupportedOperationException("The event bus is local to a node");
        }

        @Override
        public Object decodeFromWire(int position, Buffer buffer) {
            throw new UnsupportedOperationException("The event bus is local to a node");
        }

        @Override
        public byte systemCodecID() {
            return -1;
        }
    }
}
