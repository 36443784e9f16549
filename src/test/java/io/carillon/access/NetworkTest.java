package io.carillon.access;

import static io.carillon.testing.ApiClient.await;
import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.protocol.Wire;
import io.carillon.server.config.Setting;
import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestCertificate;
import io.carillon.testing.TestNode;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.ext.web.client.HttpResponse;
import io.vertx.ext.web.client.WebClient;
import io.vertx.ext.web.client.WebClientOptions;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** TLS, address ranges, group tokens and a proxy, all on loopback. Two nodes share a database; one of them serves HTTPS. */
class NetworkTest {
    @TempDir
    static Path directory;

    private static TestCertificate trusted;
    private static TestCertificate untrusted;
    private static TestNode node;
    private static TestNode secure;
    private static ApiClient api;

    @BeforeAll
    static void start() throws Exception {
        trusted = TestCertificate.create(directory, "trusted");
        untrusted = TestCertificate.create(directory, "untrusted");
        String cert = trusted.cert().toString();
        node = TestNode.start(Map.of(
                Setting.EXECUTOR_TRUST,
                cert,
                Setting.BASE_PATH,
                "/carillon",
                Setting.TRUST_PROXY,
                "true",
                Setting.ADMIN_PASSWORD,
                People.PASSWORD));
        secure = TestNode.on(
                node.database(),
                Map.of(
                        Setting.EXECUTOR_TRUST,
                        cert,
                        Setting.TLS_CERT,
                        cert,
                        Setting.TLS_KEY,
                        trusted.key().toString()));
        api = node.api();
    }

    @AfterAll
    static void stop() {
        secure.close();
        node.close();
    }

    @Test
    void theApiServesTlsWithASecureCookieAndBelievesNoProxyByDefault() {
        JsonObject login = JsonObject.of("name", "admin", "password", People.PASSWORD);
        HttpResponse<Buffer> reply = trusting(trusted)
                .postAbs(secure.url() + "/api/v1/session")
                .putHeader("X-Forwarded-For", "192.0.2.9")
                .sendJson(login)
                .await();
        assertThat(reply.getHeader("Set-Cookie")).contains("Secure");
        assertThat(api.get("sessions").items().get(0).getString("address")).isEqualTo("127.0.0.1");
        assertThatThrownBy(() -> trusting(untrusted)
                        .getAbs(secure.url() + "/health/live")
                        .send()
                        .await())
                .isInstanceOf(SSLHandshakeException.class);
    }

    @Test
    void aJobRunsWithTlsInBothDirections() {
        api.createGroup("tls");
        try (TestNode.RunningExecutor executor = node.executor(
                "tls",
                options -> options.scheduler(secure.url())
                        .tlsCa(trusted.cert())
                        .tlsCert(trusted.cert())
                        .tlsKey(trusted.key()),
                verticle -> {})) {
            assertThat(executor.address()).startsWith("https://");
            api.awaitFire(api.trigger(api.createJob("tls", "a", "handler: echo")), "succeeded");
        }
    }

    @Test
    void anExecutorWithAnUntrustedCertificateGetsNoRun() {
        AtomicInteger calls = new AtomicInteger();
        node.executor(
                "impostor",
                options -> options.tlsCert(untrusted.cert()).tlsKey(untrusted.key()),
                verticle -> verticle.blockingHandler("count", run -> calls.incrementAndGet()));
        assertThat(problemOf("impostor")).containsAnyOf("certif", "SSL", "TLS");
        api.awaitFire(api.trigger(api.createJob("impostor", "a", "handler: count")), "waiting");
        assertThat(calls).hasValue(0);
    }

    @Test
    void anExecutorOutsideTheAllowedRangesGetsNoRunUntilTheyIncludeIt() {
        api.post("groups", json("name: fenced, allowedRanges: [127.0.0.2/32]")).expect(201);
        AtomicInteger calls = new AtomicInteger();
        node.executor("fenced", verticle -> verticle.blockingHandler("count", run -> calls.incrementAndGet()));
        assertThat(problemOf("fenced")).contains("outside the group's allowed ranges");
        long fire = api.trigger(api.createJob("fenced", "a", "handler: count"));
        api.awaitFire(fire, "waiting");
        assertThat(calls).hasValue(0);

        api.put("groups/fenced", json("allowedRanges: [127.0.0.0/8]")).expect(200);
        api.awaitFire(fire, "succeeded");
    }

    @Test
    void aTokenIsRotatedWithoutLosingARun() {
        TestNode.RunningExecutor old = node.executor("rotating");
        long job = api.createJob("rotating", "a", "handler: echo");
        api.awaitFire(api.trigger(job), "succeeded");
        api.post("groups/rotating/token").expect(200);
        api.awaitFire(api.trigger(job), "succeeded");
        TestNode.RunningExecutor fresh = node.executor("rotating");
        api.awaitFire(api.trigger(job), "succeeded");
        old.close();
        api.delete("groups/rotating/previous-token").expect(204);
        api.awaitFire(api.trigger(job), "succeeded");

        assertThat(fresh.token()).isNotEqualTo(old.token());
        assertThat(api.runs("job=" + job)).hasSize(4);
        assertThat(report("rotating", old.token(), 1).getInteger("code")).isEqualTo(500);
    }

    @Test
    void aGroupsTokenEndsNoRunOfAnotherGroup() {
        String token = api.createGroup("stranger");
        TestNode.RunningExecutor owner = node.executor("owner");
        long run = api.trigger(api.createJob("owner", "a", "handler: sleep, param: '600000'"));
        api.awaitFire(run, "running");

        assertThat(report("owner", token, run).getInteger("code")).isEqualTo(500);
        report("stranger", token, run);
        assertThat(api.get("runs/" + run).json().getString("state")).isEqualTo("running");
        report("owner", owner.token(), run);
        api.awaitFire(run, "failed");
    }

    @ParameterizedTest(name = "the proxy takes the prefix off: {0}")
    @ValueSource(booleans = {true, false})
    void loginsAndExecutorsWorkUnderAPrefixBehindAProxy(boolean strips) {
        String origin = "http://127.0.0.1:" + proxy(strips);
        ApiClient browser = new ApiClient(origin + "/carillon", null).withHeader("Origin", origin);
        ApiReply login = People.attempt(browser, "admin", People.PASSWORD);
        assertThat(login.header("Set-Cookie")).contains("Path=/carillon;", "Secure");
        ApiClient admin = browser.withHeader("Cookie", People.cookie(login));

        String group = "proxied-" + strips;
        admin.createGroup(group);
        node.executor(group, options -> options.scheduler(origin + "/carillon"), verticle -> {});
        admin.awaitFire(admin.trigger(admin.createJob(group, "a", "handler: echo")), "succeeded");
        assertThat(admin.get("sessions").items().get(0).getString("address")).isEqualTo("192.0.2.7");
        admin.withHeader("Origin", "http://elsewhere.example").delete("session").expect(403);
    }

    /** Starts a proxy that says it has ended TLS, and gives its port. */
    private static int proxy(boolean strips) {
        HttpClient upstream = node.vertx().createHttpClient();
        int port = URI.create(node.url()).getPort();
        return node.vertx()
                .createHttpServer()
                .requestHandler(request -> {
                    MultiMap headers = MultiMap.caseInsensitiveMultiMap()
                            .addAll(request.headers())
                            .remove("Host")
                            .set("X-Forwarded-Host", request.getHeader("Host"))
                            .set("X-Forwarded-Proto", "https")
                            .set("X-Forwarded-For", "192.0.2.7");
                    RequestOptions target = new RequestOptions()
                            .setMethod(request.method())
                            .setHost("127.0.0.1")
                            .setPort(port)
                            .setHeaders(headers)
                            .setURI(strips ? request.uri().substring("/carillon".length()) : request.uri());
                    request.body()
                            .compose(body -> upstream.request(target).compose(out -> out.send(body)))
                            .compose(reply -> {
                                request.response()
                                        .setStatusCode(reply.statusCode())
                                        .headers()
                                        .addAll(reply.headers());
                                return reply.body().compose(request.response()::end);
                            })
                            .onFailure(failure -> request.connection().close());
                })
                .listen(0, "127.0.0.1")
                .await()
                .actualPort();
    }

    private static JsonObject report(String group, String token, long run) {
        return node.api(null)
                .withHeader(Wire.TOKEN_HEADER, token)
                .withHeader(Wire.GROUP_HEADER, group)
                .post(Wire.REPORT, json("results: [{id: " + run + ", state: failed}]"))
                .expect(200)
                .json();
    }

    private static String problemOf(String group) {
        return await(
                () -> api.get("groups/" + group)
                        .json()
                        .getJsonArray("executors")
                        .getJsonObject(0)
                        .getString("problem"),
                Objects::nonNull);
    }

    private static WebClient trusting(TestCertificate certificate) {
        return WebClient.create(
                node.vertx(),
                new WebClientOptions()
                        .setTrustOptions(new PemTrustOptions()
                                .addCertPath(certificate.cert().toString())));
    }
}
