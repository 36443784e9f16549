package io.carillon.engine.stock;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.protocol.Reply;
import io.carillon.protocol.Wire;
import io.carillon.testing.ApiClient;
import io.carillon.testing.TestDatabase;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StockHandoverTest {
    private final List<Long> received = new CopyOnWriteArrayList<>();

    @Test
    void runsWhoseMarksCommitSlowlyAreSentBeforeTheirSlicesMove() throws SQLException {
        try (TestDatabase database = TestDatabase.create();
                TestNode first = TestNode.on(database, Map.of());
                Connection gate = database.connect();
                Statement onGate = gate.createStatement()) {
            String token = first.api().createGroup("g");
            List<Long> runs = IntStream.range(0, 32)
                    .mapToObj(i -> first.api().createJob("g", "job-" + i, "handler: any"))
                    .map(first.api()::trigger)
                    .toList();
            database.execute("""
                    create function wait_at_gate() returns trigger language plpgsql as
                    'begin perform pg_advisory_xact_lock_shared(4711); return new; end'
                    """);
            database.execute("""
                    create trigger marking before update on live_run for each row
                    when (new.state = 'running') execute function wait_at_gate()
                    """);
            onGate.execute("select pg_advisory_lock(4711)");
            // All the runs are waiting for it, so one transaction marks those of every slice.
            registerStockExecutor(first, token);

            try (TestNode second = TestNode.on(database, Map.of())) {
                ApiClient.await(
                        () -> database.number("select count(*) from node where started_at < now() - interval '4 s'"),
                        settled -> settled == 2);
                onGate.execute("select pg_advisory_unlock(4711)");

                ApiClient.await(
                        () -> database.number("select count(distinct owner) from slice"), owners -> owners == 2);
                ApiClient.await(received::size, count -> count >= runs.size());
                assertThat(received).containsExactlyInAnyOrderElementsOf(runs);
            }
        }
    }

    private void registerStockExecutor(TestNode node, String token) {
        int port = node.vertx()
                .createHttpServer()
                .requestHandler(request -> request.body().onSuccess(body -> {
                    if (request.path().equals(Wire.RUN)) {
                        received.add(body.toJsonObject().getLong("logId"));
                    }
                    request.response().end(Reply.ok().toJson().toBuffer());
                }))
                .listen(0, "127.0.0.1")
                .await()
                .actualPort();
        String address = "http://127.0.0.1:" + port + "/";
        node.api(null)
                .withHeader(Wire.TOKEN_HEADER, token)
                .post(
                        Wire.REGISTRY,
                        JsonObject.of("registryGroup", "EXECUTOR", "registryKey", "g", "registryValue", address))
                .expect(200);
    }
}
