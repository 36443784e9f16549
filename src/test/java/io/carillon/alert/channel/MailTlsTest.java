package io.carillon.alert.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.platform.net.Outbound;
import io.carillon.testing.HostCertificate;
import io.carillon.testing.Samples;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetServerOptions;
import io.vertx.core.net.NetSocket;
import io.vertx.core.net.ServerSSLOptions;
import io.vertx.core.parsetools.RecordParser;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MailTlsTest {
    private static final Vertx VERTX = Vertx.vertx();

    @TempDir
    static Path folder;

    private static HostCertificate right;
    private static HostCertificate ofAnother;

    /** Every line that the server was sent. */
    private final List<String> heard = new CopyOnWriteArrayList<>();

    @BeforeAll
    static void makeCertificates() throws Exception {
        right = HostCertificate.make(folder, "localhost");
        ofAnother = HostCertificate.make(folder, "other.invalid");
    }

    @AfterAll
    static void stop() {
        VERTX.close().await();
    }

    @ParameterizedTest
    @ValueSource(strings = {"starttls", "tls"})
    void theLoginAndTheMailGoOverTls(String security) {
        send(security, right);

        String login = Base64.getEncoder().encodeToString("\0me\0s3cret".getBytes(UTF_8));
        assertThat(heard).contains("secure AUTH PLAIN " + login, "secure Subject: [Carillon] Test message");
        assertThat(heard)
                .filteredOn(line -> line.startsWith("plain"))
                .allMatch(line -> line.matches("plain (EHLO .*|STARTTLS)"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"starttls", "tls"})
    void aTrustedCertificateForAnotherNameGetsNeitherPasswordNorMail(String security) {
        assertThatThrownBy(() -> send(security, ofAnother))
                .hasMessageContainingAll("certificate is refused", "localhost");
        assertThat(heard).noneMatch(line -> line.contains("AUTH") || line.contains("MAIL"));
    }

    private void send(String security, HostCertificate served) {
        ServerSSLOptions tls = new ServerSSLOptions().setKeyCertOptions(served.keys());
        int port = VERTX.createNetServer(
                        new NetServerOptions().setSsl(security.equals("tls")).setKeyCertOptions(served.keys()))
                .connectHandler(socket -> serve(socket, tls))
                .listen(0, "127.0.0.1")
                .await()
                .actualPort();
        AlertChannel channel = AlertChannel.read(
                Samples.json("{'name': 'm', 'type': 'email', 'host': 'localhost', 'from': 'c@example.com',"
                        + " 'username': 'me', 'password': 's3cret', 'port': %d, 'security': '%s'}"
                                .formatted(port, security)),
                null);
        new ChannelSender(VERTX, new Outbound(VERTX, served.pem()), InstantSource.system())
                .send(
                        channel,
                        List.of("ops@example.com"),
                        new AlertMessage("id", List.of(), 0, new Links("http://c"), ZoneOffset.UTC, Locale.ENGLISH))
                .await();
    }

    /** Enough of SMTP to take one mail. GreenMail, which the other tests use, has no STARTTLS. */
    private void serve(NetSocket socket, ServerSSLOptions tls) {
        socket.exceptionHandler(refused -> socket.close()).write("220 test\r\n");
        RecordParser.newDelimited("\r\n", socket).handler(received -> {
            String line = received.toString();
            heard.add((socket.isSsl() ? "secure " : "plain ") + line);
            switch (line.split(" ", 2)[0]) {
                case "EHLO" ->
                    socket.write("250-test\r\n" + (socket.isSsl() ? "" : "250-STARTTLS\r\n") + "250 AUTH PLAIN\r\n");
                case "STARTTLS" -> socket.upgradeToSsl(tls, Buffer.buffer("220 go on\r\n"));
                case "AUTH" -> socket.write("235 welcome\r\n");
                case "DATA" -> socket.write("354 go on\r\n");
                case "MAIL", "RCPT", "." -> socket.write("250 taken\r\n");
                case "QUIT" -> socket.end(Buffer.buffer("221 bye\r\n"));
                default -> {}
            }
        });
    }
}
