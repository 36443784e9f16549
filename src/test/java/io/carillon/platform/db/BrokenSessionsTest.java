package io.carillon.platform.db;

import static io.carillon.testing.ApiClient.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.platform.bus.Bus;
import io.carillon.testing.TestDatabase;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class BrokenSessionsTest {
    private static final String SESSIONS = " from pg_stat_activity where application_name = ?";

    @Test
    void sessionsThatTheServerEndsPrintNothingPastTheLogger(Vertx vertx) {
        PrintStream standardError = System.err;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (TestDatabase db = TestDatabase.createEmpty()) {
            Notices notices = new Notices(new Bus(vertx));
            String name = Database.sessionName(notices.nodeId());
            Database database = new Database(vertx, db.connector(), notices, 1, Duration.ofMinutes(1));
            System.setErr(new PrintStream(printed, true, UTF_8));
            for (int round = 0; round < 2; round++) {
                Promise<Void> holding = Promise.promise();
                Promise<Void> ended = Promise.promise();
                Future<?> work = database.transactionOnce(tx -> {
                    holding.complete();
                    return ended.future().compose(go -> tx.now());
                });
                holding.future().await();
                Promise<Void> deaf = Promise.promise();
                notices.listen(vertx, db.connector()).await().closeHandler(deaf::complete);
                assertThat(db.query("select pg_terminate_backend(pid, 30000)" + SESSIONS, name))
                        .hasSize(2);
                deaf.future().await();
                ended.complete();
                await(work::failed, failed -> failed);
            }
            database.close().await();
        } finally {
            System.setErr(standardError);
        }

        assertThat(printed.toString(UTF_8)).doesNotContain("Exception");
    }
}
