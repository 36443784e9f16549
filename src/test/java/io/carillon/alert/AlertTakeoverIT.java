package io.carillon.alert;

import static io.carillon.testing.ApiClient.await;
import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.junit5.GreenMailExtension;
import com.icegreen.greenmail.util.ServerSetupTest;
import io.carillon.testing.ApiClient;
import io.carillon.testing.CarillonProcess;
import io.carillon.testing.Receiver;
import io.carillon.testing.TestDatabase;
import io.carillon.testing.TestNode;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class AlertTakeoverIT {
    @RegisterExtension
    static final GreenMailExtension MAIL = new GreenMailExtension(ServerSetupTest.SMTP.dynamicPort());

    @Test
    void anotherNodeSendsWhatAKilledOneHadClaimed(@TempDir Path directory) {
        try (TestDatabase database = TestDatabase.create();
                Receiver receiver = new Receiver();
                CarillonProcess first = CarillonProcess.command(
                                "server",
                                "--port",
                                "0",
                                "--database",
                                database.url(),
                                "--data-dir",
                                directory.toString())
                        .env("CARILLON_ADMIN_TOKEN", TestNode.ADMIN_TOKEN)
                        .start()) {
            ApiClient api = new ApiClient(first.awaitUrl(), TestNode.ADMIN_TOKEN);
            Inbox inbox = Inbox.open(api, receiver, "hook");
            receiver.neverAnswer("/hook");
            api.post("groups", json("name: g, alerts: {channels: [hook], events: [failure, misfire]}"))
                    .expect(201);
            api.trigger(api.createJob(
                    "g", "stranded", "handler: echo, executorWait: 1s, alerts: {emails: [ops@example.com]}"));
            inbox.awaitNews("failure opened");
            first.kill();

            receiver.accept("/hook");
            try (TestNode second = TestNode.on(database, Map.of())) {
                second.api()
                        .post(
                                "alert-channels",
                                json("name: email, type: email, host: 127.0.0.1, security: none, from: c@example.com")
                                        .put("port", MAIL.getSmtp().getPort()))
                        .expect(201);

                await(() -> second.api().get("alert-deliveries?state=sent").items(), sent -> sent.size() == 2);
                assertThat(MAIL.getReceivedMessages()).hasSize(1);
                assertThat(receiver.at("/hook")).hasSize(2);
                assertThat(receiver.at("/hook").stream()
                                .map(request -> request.headers().get("webhook-id"))
                                .distinct())
                        .hasSize(1);
            }
        }
    }
}
