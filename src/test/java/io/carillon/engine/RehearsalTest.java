package io.carillon.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.protocol.Wire;
import io.carillon.testing.ApiClient;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RehearsalTest {
    private static final String TOKEN = "a-token-for-the-rehearsal";

    @Test
    void aComingBurstIsRehearsedOnlyWithExecutorsThatOfferItAndStoresNothing() {
        try (TestNode node = TestNode.start()) {
            node.api()
                    .post("groups", JsonObject.of("name", "g", "token", TOKEN))
                    .expect(201);
            try (ScriptedExecutor plain = new ScriptedExecutor(node, "g", TOKEN);
                    ScriptedExecutor willing = new ScriptedExecutor(node, "g", TOKEN)) {
                willing.features = List.of(Wire.BATCH_FEATURE, Wire.REHEARSAL_FEATURE);
                willing.restart();
                JsonObject schedule = JsonObject.of(
                        "every", "1h", "start", Instant.now().plusSeconds(29).toString());
                node.api()
                        .post(
                                "jobs",
                                new JsonArray(IntStream.range(0, 150)
                                        .mapToObj(i -> JsonObject.of(
                                                "group", "g", "name", "job-" + i, "handler", "h", "schedule", schedule))
                                        .toList()))
                        .expect(201);

                ApiClient.await(willing.accepted::size, runs -> runs >= 450);

                assertThat(willing.addressees).singleElement().asString().startsWith(Wire.rehearsing(""));
                assertThat(plain.addressees).isEmpty();
                assertThat(node.database().number("select count(*) from run")).isZero();
                assertThat(node.database().number("select count(*) from live_run where due_at < now()"))
                        .isZero();
            }
        }
    }
}
