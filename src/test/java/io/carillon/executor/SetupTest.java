package io.carillon.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.executor.impl.Schedulers;
import io.carillon.executor.impl.Settings;
import io.carillon.executor.impl.VerticleLoop;
import io.carillon.protocol.Ask;
import io.carillon.protocol.AskReply;
import io.carillon.protocol.Recent;
import io.carillon.protocol.RecentReply;
import io.carillon.protocol.Reply;
import io.carillon.protocol.Wire;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.client.WebClient;
import io.vertx.ext.web.client.WebClientOptions;
import io.vertx.ext.web.handler.BodyHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SetupTest extends Rig {
    private static JsonObject config() {
        return new JsonObject().put("group", "billing").put("token", TOKEN);
    }

    @Test
    void aWrongOptionIsNamed() {
        Map.of(
                        config().put("sheduler", "x"), "sheduler: unknown field; did you mean \"scheduler\"?",
                        config().put("token", " "), "token: required",
                        config().put("scheduler", "localhost:8080"), "scheduler: expected an http:// or https:// URL",
                        config().put("port", "high"), "port: expected a whole number",
                        config().put("drainTimeout", 30), "drainTimeout: expected a duration",
                        config().put("allowScripts", JsonArray.of("perl")),
                                "allowScripts[0]: expected true, false or some of shell",
                        config().put("tlsCert", "cert.pem"), "tlsKey: required")
                .forEach((config, message) ->
                        assertThatThrownBy(() -> new ExecutorVerticle(config)).hasMessageStartingWith(message));
    }

    @Test
    void optionsMayComeAsAPropertiesFileGivesThem() {
        Settings settings = new ExecutorOptions(
                        config().put("scheduler", "http://a.test/xxl-job-admin, HTTP://b.test:81/,")
                                .put("token", TOKEN + "\r\n")
                                .put("address", "")
                                .put("port", "-1")
                                .put("allowScripts", "TRUE"))
                .check();

        assertThat(settings.schedulers).containsExactly("http://a.test/xxl-job-admin/", "http://b.test:81/");
        assertThat(settings.tokens).containsExactly(TOKEN);
        assertThat(settings.address).isNull();
        assertThat(settings.port).isZero();
        assertThat(settings.scripts).contains("shell", "php");
    }

    @Test
    void aPortInUseFailsTheStartEvenWithinOneVertx() throws IOException {
        int port;
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = taken.getLocalPort();
            assertThatThrownBy(() -> StandaloneExecutor.start(executor(options().port(port))))
                    .hasMessageContaining("port: 127.0.0.1:" + port + " is already in use");
        }
        deploy(options().port(port));
        assertThatThrownBy(() -> deploy(options().port(port))).hasMessageContaining("another executor");
        assertThat(resultOf(run(1, "echo", "still here")).message()).isEqualTo("still here");
    }

    @Test
    void itServesOnTheHostsRouterBesideTheHostsRoutes() {
        Router router = Router.router(vertx);
        router.route().handler(BodyHandler.create(false));
        int port = vertx.createHttpServer()
                .requestHandler(router)
                .listen(0, "127.0.0.1")
                .await()
                .actualPort();
        ExecutorVerticle executor = executor(options().port(port)).mountOn(router, "/jobs");
        router.route().handler(http -> http.json(Reply.failed("the host").toJson()));

        deploy(executor);
        assertThat(address).isEqualTo("http://127.0.0.1:" + port + "/jobs/");
        assertThat(resultOf(run(1, "echo", "mounted")).message()).isEqualTo("mounted");
        undeploy().await();
        assertThat(post(Wire.BEAT, new JsonObject()).msg()).isEqualTo("the host");
    }

    @Test
    void withNoSchedulerItServesAndStopsWithoutWaiting() {
        try (StandaloneExecutor executor =
                StandaloneExecutor.start(executor(options().scheduler()))) {
            address = executor.address();
            assertThat(post(Wire.BEAT, new JsonObject()).isOk()).isTrue();
        }
        assertThat(scheduler.requests).hasValue(0);
    }

    @Test
    void tlsWorksInBothDirectionsAndAnUntrustedSchedulerIsNotCalled() throws Exception {
        String cert = dataDir.resolve("cert.pem").toString();
        String key = dataDir.resolve("key.pem").toString();
        Process openssl = new ProcessBuilder(
                        "openssl",
                        "req",
                        "-x509",
                        "-newkey",
                        "rsa:2048",
                        "-nodes",
                        "-subj",
                        "/CN=test",
                        "-addext",
                        "subjectAltName=IP:127.0.0.1",
                        "-keyout",
                        key,
                        "-out",
                        cert)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(openssl.waitFor()).isZero();
        scheduler = new StandInScheduler(
                vertx,
                new HttpServerOptions()
                        .setSsl(true)
                        .setKeyCertOptions(
                                new PemKeyCertOptions().setCertPath(cert).setKeyPath(key)));
        client = WebClient.create(
                vertx, new WebClientOptions().setTrustOptions(new PemTrustOptions().addCertPath(cert)));

        Schedulers untrusting = new Schedulers(
                new VerticleLoop(vertx.getOrCreateContext(), Clock.systemUTC(), () -> 0),
                options().check());
        assertThatThrownBy(() -> untrusting
                        .call(Wire.REGISTRY, Buffer.buffer(), Duration.ofSeconds(30))
                        .await())
                .hasMessageContaining("SSL");
        assertThat(scheduler.requests).hasValue(0);
        assertThatThrownBy(() -> deploy(options().tlsCert(Path.of(key)).tlsKey(Path.of(key))))
                .hasMessageStartingWith("tlsCert: ");
        deploy(options().tlsCert(Path.of(cert)).tlsKey(Path.of(key)).tlsCa(Path.of(cert)));
        assertThat(address).startsWith("https://");
        assertThat(resultOf(run(1, "echo", "private")).message()).isEqualTo("private");
    }

    @Test
    void itsStatusTellsARefusalFromARegistration() {
        scheduler.token = "another";
        try (StandaloneExecutor executor = StandaloneExecutor.builder(options())
                .handler(
                        "stage",
                        run -> CompletableFuture.completedFuture("").thenApply(none -> {
                            throw new RunFailure("no rates");
                        }))
                .start()) {
            assertThat(eventually()
                            .until(executor::status, status -> status.state() == ExecutorStatus.State.REFUSED)
                            .problem())
                    .contains(Wire.WRONG_TOKEN);
            scheduler.token = TOKEN;
            eventually()
                    .until(() ->
                            executor.status().equals(new ExecutorStatus(ExecutorStatus.State.REGISTERED, null, 0)));
            address = executor.address();
            instance = scheduler.registrations.get(0).instance();
            assertThat(resultOf(run(1, "stage")).message()).isEqualTo("no rates");
        }
    }

    @Test
    void theHighestRunIdOutlastsARestart() {
        deploy(options());
        resultOf(run(4711, "echo"));
        assertThat(AskReply.fromJson(post(Wire.ASK, new Ask(instance, List.of(1L)).toJson())
                                .fields())
                        .results())
                .isEmpty();
        undeploy().await();
        deploy(options());
        assertThat(RecentReply.fromJson(
                        post(Wire.RECENT, new Recent(1000, 0).toJson()).fields()))
                .isEqualTo(new RecentReply(List.of(), false, 4711, Long.MAX_VALUE));
    }
}
