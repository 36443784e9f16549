package io.carillon.metrics;

import static io.carillon.testing.ApiClient.await;
import static io.carillon.testing.ApiReply.objects;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.server.config.Setting;
import io.carillon.testing.ApiClient;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsTest {
    private static TestNode node;

    @BeforeAll
    static void start() {
        node = TestNode.start(Map.of(Setting.METRICS_TOKEN, "scraper-token"));
        node.executor("billing");
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void theMetricsTokenOpensTheMetricsAndNothingElse() {
        node.api("scraper-token").get("/metrics").expect(200);
        node.api("scraper-token").get("jobs").expect(401);
        node.api("wrong").get("/metrics").expect(401);
        node.api(null).get("/metrics").expect(401);
    }

    @Test
    void runsAreCountedWithoutALabelPerJob() {
        ApiClient api = node.api();
        api.awaitFire(
                api.trigger(api.createJob("billing", "refund", "handler: fail, retry: {max: 1, backoff: 100ms}")),
                "failed");
        long job = api.createJob("billing", "settle", "handler: echo, schedule: {every: 500ms}");
        api.awaitRuns("state=succeeded&job=" + job, 2);

        assertThat(api.get("/metrics").text())
                .contains(
                        "carillon_runs_total{group=\"billing\",state=\"failed\"} 2.0",
                        "carillon_retries_total{group=\"billing\"} 1.0",
                        "carillon_alerts_open 1.0")
                .contains(
                        "carillon_executors{group=\"billing\"} 1.0", "carillon_slices 32.0", "carillon_lease_valid 1.0")
                .containsPattern("carillon_lateness_seconds_bucket\\{group=\"billing\",le=\"\\+Inf\"} [1-9]")
                .containsPattern("carillon_pre_read_seconds_count [1-9]")
                .containsPattern("carillon_database_connections\\{state=\"idle\"} [1-9]")
                .doesNotContain("settle", "refund");
    }

    @Test
    void everyQueryOfTheDashboardGivesAFigureInARealPrometheus(@TempDir Path directory) throws Exception {
        JsonObject dashboard = new JsonObject(Files.readString(Path.of("deploy/grafana-dashboard.json"))
                .replace("$job", "carillon")
                .replace("$group", "shop")
                .replace("$__rate_interval", "1m"));
        try (Prometheus prometheus = new Prometheus(directory, node.url(), "scraper-token")) {
            node.executor("shop");
            node.api().createJob("shop", "tick", "handler: echo, schedule: {every: 200ms}");
            List<String> queries = objects(dashboard.getJsonArray("panels")).stream()
                    .flatMap(panel -> objects(panel.getJsonArray("targets")).stream())
                    .map(target -> target.getString("expr"))
                    .toList();
            assertThat(queries).hasSizeGreaterThan(15);
            for (String query : queries) {
                await(
                        () -> prometheus.query(query),
                        series -> !series.isEmpty()
                                && series.stream()
                                        .allMatch(one -> one.getJsonArray("value")
                                                .getString(1)
                                                .matches("\\d.*")));
            }
            List<String> choices = new ArrayList<>();
            for (JsonObject variable :
                    objects(dashboard.getJsonObject("templating").getJsonArray("list"))) {
                Matcher values =
                        Pattern.compile("label_values\\((.*), (\\w+)\\)").matcher(variable.getString("query"));
                if (values.matches()) {
                    prometheus
                            .query(values.group(1))
                            .forEach(series ->
                                    choices.add(series.getJsonObject("metric").getString(values.group(2))));
                }
            }
            assertThat(choices).containsExactlyInAnyOrder("carillon", "billing", "shop");
        }
    }

    @Test
    void everyMetricThatTheDocsAndTheExampleRulesNameExists() throws Exception {
        String named =
                Files.readString(Path.of("docs/metrics.md")) + Files.readString(Path.of("deploy/prometheus-rules.yml"));
        List<String> names = Pattern.compile("carillon_\\w+")
                .matcher(named)
                .results()
                .map(name -> name.group())
                .toList();

        await(() -> node.api().get("/metrics").text(), text -> text.contains("billing"));
        assertThat(node.api().get("/metrics").text()).contains(names);
    }
}
