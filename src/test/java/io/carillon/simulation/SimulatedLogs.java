package io.carillon.simulation;

import io.carillon.protocol.Reply;
import io.carillon.protocol.RunResult;
import io.carillon.protocol.StockLogPage;
import io.carillon.protocol.StockLogRequest;
import io.vertx.core.json.JsonObject;
import java.util.HashMap;
import java.util.Map;

/** The log files that xxl-job-core keeps, and serves. */
final class SimulatedLogs {
    private final Map<Long, String> files = new HashMap<>();

    void started(long runId) {
        files.put(runId, "----------- xxl-job job execute start -----------");
    }

    void ended(long runId, RunResult.State state) {
        files.merge(
                runId,
                "----------- xxl-job job execute end(finish) -----------<br>----------- Result: handleCode=%d, handleMsg = said"
                        .formatted(state == RunResult.State.SUCCEEDED ? 200 : 500),
                String::concat);
    }

    Reply read(JsonObject request) {
        String text = files.get(StockLogRequest.fromJson(request).id());
        StockLogPage page = text == null
                ? new StockLogPage(1, 0, "readLog fail, logFile not exists", true)
                : new StockLogPage(1, 1, text, false);
        return Reply.okWithPayload(page.toJson());
    }
}
