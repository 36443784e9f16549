package io.carillon.engine.port;

import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorClient;
import io.carillon.engine.signal.Delivery;
import io.carillon.engine.signal.Receipt;
import io.carillon.protocol.Reply;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.List;

/** Calls to executors. */
public interface Transport {
    /** Sends runs through the fast or the slow trigger pool, and gives one receipt for each request made. */
    Future<List<Receipt>> deliver(Delivery delivery, boolean slow);

    /** As {@link ExecutorClient#call}: a refusal is a reply. */
    Future<Reply> call(Executor executor, String path, JsonObject body, Duration deadline);
}
