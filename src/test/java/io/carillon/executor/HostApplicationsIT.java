package io.carillon.executor;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.CarillonProcess;
import io.carillon.testing.FreePort;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The applications of src/test/hosts, built outside the checkout from the installed artifacts, under a real node. */
@EnabledIfSystemProperty(named = "carillon.installed", matches = ".+", disabledReason = "needs mvn install")
class HostApplicationsIT {
    @TempDir
    static Path outside;

    private static TestNode node;
    private static ApiClient api;

    private final int port = FreePort.find();

    @BeforeAll
    static void build() throws IOException, InterruptedException {
        FileUtils.copyDirectory(new File("src/test/hosts"), outside.toFile());
        Path log = outside.resolve("build.log");
        ProcessBuilder maven = new ProcessBuilder(
                Path.of(System.getProperty("maven.home"), "bin", "mvn").toString(),
                "-B",
                "-q",
                "package",
                "-Dmaven.test.skip",
                "-Dmaven.repo.local=" + System.getProperty("maven.repo.local"),
                "-Dcarillon.version=" + System.getProperty("carillon.installed"));
        maven.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
        Process building = maven.directory(outside.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        node = TestNode.start();
        api = node.api();
        int status = building.waitFor();
        assertThat(status).as(Files.readString(log)).isZero();
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"boot3", "boot4"})
    void springBoot(String host) throws Exception {
        URI database = URI.create(node.database().url());
        String[] login = database.getUserInfo().split(":", 2);
        try (CarillonProcess application = launch(host, "org.springframework.boot.loader.launch.JarLauncher")
                .env("CARILLON_API_TOKEN", TestNode.ADMIN_TOKEN)
                .env(
                        "SPRING_DATASOURCE_URL",
                        "jdbc:postgresql://" + database.getHost() + ":" + database.getPort() + database.getPath())
                .env("SPRING_DATASOURCE_USERNAME", login[0])
                .env("SPRING_DATASOURCE_PASSWORD", login[login.length - 1])
                .start()) {
            application.awaitLine("Declared jobs: 1 created");
            application.awaitLine("Registered in group");
            assertThat(application.output()).containsSubsequence("Started App", "is serving at");
            JsonObject job = api.get("jobs?group=" + host).items().get(0);
            assertThat(job.getJsonObject("schedule").getMap())
                    .containsEntry("cron", "0 30 2 * * ?")
                    .containsEntry("zone", "Asia/Shanghai");

            api.awaitFire(api.trigger(job.getLong("id"), order(outside)), "succeeded");
            assertThat(actuator("health/carillon").getString("status")).isEqualTo("UP");
            assertThat(actuator("metrics/carillon.runs?tag=outcome:succeeded")
                            .getJsonArray("measurements")
                            .getJsonObject(0)
                            .getDouble("value"))
                    .isEqualTo(1);

            logsAndDrains(host, application, job.getLong("id"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"vertx4", "vertx5"})
    void vertx(String host) throws IOException {
        try (CarillonProcess application = launch(host, "example.App").start()) {
            application.awaitLine("Registered in group");
            long job = api.createJob(host, "settle", "handler: settle, overlap: allow");
            LongStream.range(0, 30)
                    .map(i -> api.trigger(job, order(outside)))
                    .boxed()
                    .toList()
                    .forEach(fire -> api.awaitFire(fire, "succeeded"));

            logsAndDrains(host, application, job);
        }
    }

    private static void logsAndDrains(String host, CarillonProcess application, long job) throws IOException {
        Path gate = outside.resolve(host + ".gate");
        long run = api.trigger(job, order(gate));
        application.awaitLine("settling run " + run);

        application.handle().destroy();
        ApiClient.await(() -> executors(host), List.of("draining")::equals);
        Files.createFile(gate);
        application.awaitExit();

        JsonObject ended = api.get("runs/" + run).json();
        assertThat(List.of(ended.getString("state"), ended.getString("message")))
                .as(application.output())
                .containsExactly("succeeded", "settled");
        assertThat(api.get("runs/" + run + "/log").text()).contains("settling run " + run);
        assertThat(executors(host)).isEmpty();
    }

    private CarillonProcess.Launch launch(String host, String main) {
        return CarillonProcess.mainClass(outside.resolve(host).resolve("target") + File.separator + "*", main)
                .jvm("-XX:TieredStopAtLevel=1")
                .directory(outside.resolve(host))
                .env("SERVER_PORT", String.valueOf(port))
                .env("CARILLON_SCHEDULER", node.url())
                .env("CARILLON_GROUP", host)
                .env("CARILLON_GROUP_TOKEN", api.createGroup(host));
    }

    /** The handler ends once this file exists. */
    private static String order(Path gate) {
        return "param: '" + JsonObject.of("gate_file", gate.toString()).encode() + "'";
    }

    private static List<String> executors(String group) {
        return ApiReply.objects(api.get("groups/" + group).json().getJsonArray("executors")).stream()
                .map(executor -> executor.getString("status"))
                .toList();
    }

    private JsonObject actuator(String path) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/actuator/" + path))
                .version(HttpClient.Version.HTTP_1_1)
                .build();
        return new JsonObject(HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofString())
                .body());
    }
}
