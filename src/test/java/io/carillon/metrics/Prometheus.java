package io.carillon.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.carillon.testing.FreePort;
import io.vertx.core.json.JsonObject;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A real Prometheus on loopback, which scrapes one node every second and has the example rules. */
final class Prometheus implements AutoCloseable {
    private final HttpClient http = HttpClient.newHttpClient();
    private final String address = "127.0.0.1:" + FreePort.find();
    private final Path log;
    private final Process process;

    Prometheus(Path directory, String nodeUrl, String token) throws IOException {
        assumeTrue(
                System.getenv("CARILLON_TEST_REQUIRE_ALL") != null
                        || Stream.of(System.getenv("PATH").split(File.pathSeparator))
                                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "prometheus"))),
                "there is no prometheus on PATH (.ci/run installs it)");
        Path config = Files.writeString(directory.resolve("prometheus.yml"), """
                global: {scrape_interval: 1s}
                scrape_configs:
                  - job_name: carillon
                    authorization: {credentials: %s}
                    static_configs: [{targets: ["%s"]}]
                rule_files: ["%s"]
                """.formatted(
                        token,
                        URI.create(nodeUrl).getAuthority(),
                        Path.of("deploy/prometheus-rules.yml").toAbsolutePath()));
        log = directory.resolve("log");
        process = new ProcessBuilder(
                        "prometheus",
                        "--config.file=" + config,
                        "--storage.tsdb.path=" + directory.resolve("data"),
                        "--web.listen-address=" + address)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    /** The series that the query gives now; none while Prometheus starts. */
    List<JsonObject> query(String query) throws IOException, InterruptedException {
        assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
        URI url = URI.create("http://" + address + "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8));
        HttpResponse<String> reply;
        try {
            reply = http.send(HttpRequest.newBuilder(url).build(), HttpResponse.BodyHandlers.ofString());
        } catch (ConnectException starting) {
            return List.of();
        }
        if (reply.statusCode() == 503) {
            return List.of();
        }
        assertThat(reply.statusCode()).as("%s gave %s", query, reply.body()).isEqualTo(200);
        var result = new JsonObject(reply.body()).getJsonObject("data").getJsonArray("result");
        return IntStream.range(0, result.size()).mapToObj(result::getJsonObject).toList();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
