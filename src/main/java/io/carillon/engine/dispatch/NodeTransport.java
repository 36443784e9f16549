package io.carillon.engine.dispatch;

import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorClient;
import io.carillon.engine.port.Transport;
import io.carillon.engine.signal.Delivery;
import io.carillon.engine.signal.Receipt;
import io.carillon.engine.signal.Signals;
import io.carillon.platform.bus.Bus;
import io.carillon.protocol.Reply;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.List;

/** Sends runs through the trigger verticles, and makes other calls itself. */
record NodeTransport(Bus bus, ExecutorClient client) implements Transport {
    @Override
    public Future<List<Receipt>> deliver(Delivery delivery, boolean slow) {
        return bus.ask(slow ? Signals.SEND_SLOW : Signals.SEND_FAST, delivery);
    }

    @Override
    public Future<Reply> call(Executor executor, String path, JsonObject body, Duration deadline) {
        return client.call(executor, path, body, deadline);
    }
}
