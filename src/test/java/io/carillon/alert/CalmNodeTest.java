package io.carillon.alert;

import static io.carillon.testing.ApiClient.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.server.database.DatabaseUrl;
import io.carillon.testing.ApiClient;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each test starts with no alert and no time limit, when the node leaves out its checks. */
class CalmNodeTest {
    private final TestNode node = TestNode.start(Map.of(), AlertsTest.QUICK);
    private final ApiClient api = node.api();

    @AfterEach
    void stop() {
        node.close();
    }

    @Test
    void itChecksNothingUntilAJobHasATimeLimit() throws SQLException {
        node.executor("g");
        DatabaseUrl url = node.database().databaseUrl();
        try (Connection connection = DriverManager.getConnection(url.jdbcUrl(), url.jdbcProperties());
                Statement statement = connection.createStatement()) {
            // Every check reads this table, and so would be seen waiting.
            statement.execute("begin; lock table alert_told");
            Awaitility.await()
                    .during(Duration.ofSeconds(1))
                    .atMost(ApiClient.PATIENCE)
                    .until(() -> waitingChecks() == 0);

            api.createJob("g", "timed", "handler: echo, alerts: {successEvery: 1s}");
            await(this::waitingChecks, waiting -> waiting > 0);
        }
        assertThat(awaitAlerts()).extracting(alert -> alert.getString("kind")).containsExactly("deadline");
    }

    @Test
    void itNoticesAGroupWithoutAnExecutor() {
        api.createGroup("empty");
        api.createJob("empty", "idle", "handler: echo");

        assertThat(awaitAlerts()).extracting(alert -> alert.getString("kind")).containsExactly("no_executor");
    }

    private long waitingChecks() {
        return node.database()
                .number("select count(*) from pg_locks where relation = 'alert_told'::regclass and not granted"
                        + " and database = (select oid from pg_database where datname = current_database())");
    }

    private List<JsonObject> awaitAlerts() {
        return await(() -> api.get("alerts").items(), alerts -> !alerts.isEmpty());
    }
}
