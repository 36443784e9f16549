package io.carillon.encryption;

import static io.carillon.testing.ApiClient.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.executor.ExecutorOptions;
import io.carillon.executor.StandaloneExecutor;
import io.carillon.platform.db.Keyring;
import io.carillon.server.config.Setting;
import io.carillon.testing.ApiClient;
import io.carillon.testing.Receiver;
import io.carillon.testing.TestDatabase;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EncryptionTest {
    private static final String FIRST = "kQ0v3n8mZ1x7c5b2N4l6J9h0G8f7D6s5A4p3O2i1U0y=";
    private static final String SECOND = "another key, which is long enough";
    private static final String TOKEN = "planted-group-token";

    @Test
    void aKeyComesInIsRotatedAndGoesWhileNodesRun(@TempDir Path directory) {
        try (TestDatabase database = TestDatabase.create();
                Receiver receiver = new Receiver()) {
            TestNode plain = TestNode.on(database, Map.of(Setting.NODE_NAME, "plain"));
            plant(plain.api(), receiver);
            long job = plain.api().createJob("billing", "settle", "handler: settle");

            TestNode first = TestNode.on(database, keys(FIRST, ""));
            assertThat(stored(database)).as("a live node has no key yet").contains(TOKEN);
            plain.close();
            String underFirst = await(() -> stored(database), text -> !text.contains("planted"));
            assertThatThrownBy(() -> TestNode.on(database, keys(SECOND, "")))
                    .hasMessageContaining("CARILLON_ENCRYPTION_KEY is not the key");
            assertThatThrownBy(() -> TestNode.on(database, Map.of()))
                    .hasMessageContaining("CARILLON_ENCRYPTION_KEY is not set");

            TestNode second = TestNode.on(database, keys(SECOND, FIRST));
            ExecutorOptions options = new ExecutorOptions()
                    .scheduler(first.url(), second.url())
                    .group("billing")
                    .token(TOKEN)
                    .ip("127.0.0.1")
                    .port(0)
                    .dataDir(directory);
            try (second;
                    StandaloneExecutor executor = StandaloneExecutor.builder(options)
                            .blockingHandler("settle", run -> {})
                            .start()) {
                second.api().awaitFire(second.api().trigger(job), "succeeded");
                assertThat(stored(database))
                        .as("a live node has only the first key")
                        .isEqualTo(underFirst);
                assertThat(database.query("select token from executor").toString())
                        .doesNotContain(TOKEN);
                first.close();
                String firstId = new Keyring(FIRST, null).wanted();
                await(
                        () -> stored(database) + database.query("select token from executor"),
                        text -> !text.contains(firstId));

                second.api().awaitFire(second.api().trigger(job), "succeeded");
                assertThat(second.api().get("groups/billing").text()).contains("\"previousToken\":false");
                second.api().post("alert-channels/ops/test").expect(200);
                assertThat(receiver.at("/planted")).hasSize(1);
                second.api()
                        .post("groups", JsonObject.of("name", "new", "token", "planted-new"))
                        .expect(201);
                assertThat(stored(database)).doesNotContain("planted");
            }
            assertThatThrownBy(() -> TestNode.on(database, keys(FIRST, ""))).hasMessageContaining("is not the key");

            try (TestNode off = TestNode.on(database, keys("", SECOND))) {
                assertThat(stored(database)).contains(TOKEN, "planted-old", "planted-new", "planted-key", "/planted");
            }
        }
    }

    @Test
    void anAlteredSecretIsRefused() {
        Keyring keys = new Keyring(FIRST, null);
        keys.use(keys.wanted());
        String sealed = keys.seal("结算 token");
        assertThat(keys.open(sealed)).isEqualTo("结算 token");
        int at = keys.mark().length();
        String altered = keys.mark() + (sealed.charAt(at) == 'A' ? 'B' : 'A') + sealed.substring(at + 1);
        assertThatThrownBy(() -> keys.open(altered)).hasMessageContaining("altered");
    }

    private static void plant(ApiClient api, Receiver receiver) {
        api.post("groups", JsonObject.of("name", "billing", "token", "planted-old"))
                .expect(201);
        api.post("groups/billing/token", JsonObject.of("token", TOKEN)).expect(200);
        api.post(
                        "alert-channels",
                        JsonObject.of(
                                "name",
                                "ops",
                                "type",
                                "webhook",
                                "url",
                                receiver.url("/planted"),
                                "secret",
                                "planted-key"))
                .expect(201);
    }

    private static Map<Setting, String> keys(String key, String previous) {
        return Map.of(
                Setting.ENCRYPTION_KEY, key,
                Setting.PREVIOUS_ENCRYPTION_KEY, previous,
                Setting.NODE_NAME, "node " + key.length());
    }

    private static String stored(TestDatabase database) {
        return database.query("select token, previous_token from job_group order by id")
                        .toString()
                + database.query("select settings from alert_channel");
    }
}
