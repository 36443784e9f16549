package io.carillon.xxljob;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.carillon.executor.ExecutorVerticle;
import io.carillon.executor.SampleHandlers;
import io.carillon.testing.CarillonProcess;
import io.carillon.testing.StockJars;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServer;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.client.WebClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** XXL-JOB's own admin-side client, in each version, against our executor. */
class AdminClientIT {
    private static final String TOKEN = "the-old-admins-token";
    private static final long LOG_TIME = System.currentTimeMillis();
    private static final Map<Long, JsonObject> CALLBACKS = new ConcurrentHashMap<>();
    private static final AtomicInteger IDS = new AtomicInteger();

    private static Vertx vertx;
    private static WebClient web;
    private static ExecutorVerticle executor;
    private String relay;

    @BeforeAll
    static void startExecutor(@TempDir Path dataDir) {
        vertx = Vertx.vertx();
        web = WebClient.create(vertx);
        HttpServer admin = vertx.createHttpServer()
                .requestHandler(request -> request.body().onSuccess(body -> {
                    request.response().end(answer(request.path(), body));
                }))
                .listen(0, "127.0.0.1")
                .await();
        executor = SampleHandlers.addTo(new ExecutorVerticle(new JsonObject()
                .put("scheduler", "http://127.0.0.1:" + admin.actualPort() + "/xxl-job-admin")
                .put("group", "billing")
                .put("token", TOKEN)
                .put("host", "127.0.0.1")
                .put("port", 0)
                .put("dataDir", dataDir.toString())));
        vertx.deployVerticle(executor).await();
    }

    @AfterAll
    static void stopExecutor() {
        vertx.close().await();
    }

    @ParameterizedTest(name = "{0}")
    @FieldSource("io.carillon.testing.StockJars#VERSIONS")
    void theClientBeatsRunsReadsLogsAndKills(String version) {
        String classpath = StockJars.compile(version, "admin/ClientRelay.java");
        try (CarillonProcess client = CarillonProcess.mainClass(classpath, "ClientRelay", executor.address(), TOKEN)
                .jvm("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
                .start()) {
            relay = client.awaitUrl();
            assertThat(call("beat", JsonObject.of()).getInteger("code")).isEqualTo(200);

            int echo = run("echo", "结算 <a>=1");
            assertThat(callback(echo).getInteger("handleCode")).isEqualTo(200);
            JsonObject reply = call("log", JsonObject.of("logId", echo, "logDateTim", LOG_TIME, "fromLineNum", 1));
            JsonObject log = reply.getJsonObject("content", reply.getJsonObject("data"));
            assertThat(log.getString("logContent")).contains("结算 <a>=1");
            assertThat(log.getInteger("toLineNum")).isPositive();

            int sleep = run("sleep", "600000");
            JsonObject job = JsonObject.of("jobId", sleep);
            assertThat(call("idleBeat", job).getInteger("code")).isEqualTo(500);
            assertThat(call("kill", job).getInteger("code")).isEqualTo(200);
            assertThat(callback(sleep).getString("handleMsg")).contains("killed");
            assertThat(call("idleBeat", job).getInteger("code")).isEqualTo(200);

            assertThat(call("run", trigger(IDS.incrementAndGet(), "missing", ""))
                            .getString("msg"))
                    .contains("job handler [missing] not found");
        }
    }

    private int run(String handler, String param) {
        int id = IDS.incrementAndGet();
        assertThat(call("run", trigger(id, handler, param)).getInteger("code")).isEqualTo(200);
        return id;
    }

    private static JsonObject trigger(int id, String handler, String param) {
        return JsonObject.of("jobId", id, "logId", id, "logDateTime", LOG_TIME, "broadcastTotal", 1)
                .put("executorHandler", handler)
                .put("executorParams", param)
                .put("executorBlockStrategy", "SERIAL_EXECUTION")
                .put("glueType", "BEAN");
    }

    private JsonObject call(String method, JsonObject argument) {
        return web.postAbs(relay + method).sendJsonObject(argument).await().bodyAsJsonObject();
    }

    private static JsonObject callback(long logId) {
        return await().atMost(Duration.ofMinutes(1)).until(() -> CALLBACKS.get(logId), item -> item != null);
    }

    private static String answer(String path, Buffer body) {
        if (path.endsWith("/api/callback")) {
            body.toJsonArray().stream()
                    .map(JsonObject.class::cast)
                    .forEach(item -> CALLBACKS.put(item.getLong("logId"), item));
        }
        return path.matches(".*/api/(callback|registry|registryRemove)")
                ? "{\"code\":200}"
                : "{\"code\":500,\"msg\":\"invalid request, uri-mapping not found.\"}";
    }
}
