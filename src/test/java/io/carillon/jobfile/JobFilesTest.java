package io.carillon.jobfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestNode;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import io.vertx.json.schema.Draft;
import io.vertx.json.schema.JsonSchema;
import io.vertx.json.schema.JsonSchemaOptions;
import io.vertx.json.schema.OutputFormat;
import io.vertx.json.schema.Validator;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class JobFilesTest {
    private static TestNode node;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        api = node.api().withHeader("Content-Type", "application/yaml");
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void aFileAndItsExportChangeNothingTheSecondTime() throws IOException {
        String file = sample("twice");
        assertThat(apply("?dryRun=true", file).getInteger("created")).isEqualTo(6);
        api.post("apply?dryRun", file).problem(400, "dryRun");
        api.get("groups/twice").expect(404);
        assertThat(apply("", file).getInteger("created")).isEqualTo(6);
        long audited = node.database().number("select count(*) from audit");

        String exported = api.get("export?group=twice").expect(200).text();
        assertThat(exported)
                .contains("param: \"0123\"", "name: bank", "source: |")
                .doesNotContain("token", "enabled: true");
        for (String again : List.of(file, file.replace("\n", "\r\n"), exported)) {
            assertThat(changes(apply("?prune=true", again))).isEmpty();
        }
        assertThat(changes(node.api()
                        .post("apply", api.get("export?group=twice&format=json").text())
                        .expect(200)
                        .json()))
                .isEmpty();
        assertThat(node.database().number("select count(*) from audit")).isEqualTo(audited);
        apply("", exported.replace("twice", "copy"));
        assertThat(api.get("export?group=copy").text()).isEqualTo(exported.replace("twice", "copy"));
    }

    @Test
    void anUpdateKeepsAPauseAndShowsNoSecret() throws IOException {
        String file = sample("paused").replace("title: 结算", "token: hunter2-token");
        assertThat(apply("", file).encode()).doesNotContain("hunter2");
        long id = api.get("jobs?group=paused&name=settle").items().get(0).getLong("id");
        api.post("jobs/" + id + "/pause").expect(200);

        JsonObject applied = apply("", file.replace("0123", "no").replace("rm -f", "hunter2"));

        assertThat(changes(applied)).containsExactly("update job paused/settle", "update job paused/tidy");
        assertThat(applied.encode())
                .contains("\"before\":\"0123\",\"after\":\"no\"")
                .doesNotContain("hunter2");
        assertThat(api.get("jobs/" + id).json().getBoolean("enabled")).isFalse();
        assertThat(api.get("export").text()).doesNotContain("hunter2-token");
    }

    @Test
    void aLateRefusalGivesItsLineAndStoresNothing() throws IOException {
        String file = sample("refused");
        assertThat(api.post("apply", file.replace("job: settle", "job: setle")).problem(400, "flows[0].steps[0].job"))
                .endsWith("(line 38)");
        assertThat(api.post("apply", file.replace("shards: 2", "alerts: {channels: [none]}"))
                        .problem(400, "jobs[1].alerts.channels"))
                .endsWith("(line 21)");
        api.post("apply", file.replace("name: tidy", "name: report")).problem(400, "jobs[2].name");
        api.get("groups/refused").expect(404);
    }

    @Test
    void pruningStaysWithinTheFilesGroups() throws IOException {
        apply("", sample("pruned"));
        apply("", sample("spared"));
        api.post("apply?prune=true", "jobs: [{group: pruned, name: settle, handler: echo, children: [report]}]")
                .problem(400, "jobs[0].children[0]");

        assertThat(changes(apply("?prune=true", "jobs: [{group: pruned, name: settle, handler: echo}]")))
                .containsExactly(
                        "update job pruned/settle",
                        "delete job pruned/report",
                        "delete job pruned/tidy",
                        "delete flow pruned/end-of-day");
        assertThat(api.get("jobs?group=spared").items()).hasSize(3);
    }

    @Test
    void tenThousandJobsAreAppliedAndExported() throws Exception {
        StringBuilder file = new StringBuilder(
                "groups: [{name: many}]\nx-job: &job {group: many, handler: echo, schedule: {cron: 0 0 1 1 *}}\njobs:\n");
        IntStream.range(0, 10_000).forEach(i -> file.append("  - {<<: *job, name: job-" + i + "}\n"));

        // The usual client would take far longer to check this reply against the OpenAPI document.
        HttpRequest create = HttpRequest.newBuilder(URI.create(node.url() + "/api/v1/apply"))
                .header("Authorization", "Bearer " + TestNode.ADMIN_TOKEN)
                .POST(HttpRequest.BodyPublishers.ofString(file.toString()))
                .build();
        ApiReply created = new ApiReply(HttpClient.newHttpClient().send(create, HttpResponse.BodyHandlers.ofString()));
        assertThat(created.expect(200).json().getInteger("created")).isEqualTo(10_001);
        assertThat(apply("?prune=true", api.get("export?group=many").text()).getInteger("unchanged"))
                .isEqualTo(10_001);
    }

    /** The dry run is stopped at its last step, with every job rewritten, for as long as the test likes. */
    @Test
    void aDryRunHoldsUpNoFiringEvenWithAnEditWaitingForIt() throws Exception {
        node.executor("busy");
        IntFunction<String> file = param -> IntStream.range(0, 500)
                .mapToObj(i -> "- {group: busy, name: j%d, handler: echo, param: p%d, schedule: {every: %s}}\n"
                        .formatted(i, param, i == 0 ? "200ms" : "300d"))
                .collect(Collectors.joining("", "jobs:\n", ""));
        apply("", file.apply(1));
        long job = api.get("jobs?group=busy&name=j0").items().get(0).getLong("id");
        String waiting =
                "select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
        CompletableFuture<JsonObject> dryRun;
        CompletableFuture<ApiReply> edit;
        try (Connection blocker = node.database().connect();
                var sql = blocker.createStatement()) {
            blocker.setAutoCommit(false);
            sql.execute("lock table audit in share mode");
            dryRun = CompletableFuture.supplyAsync(
                    () -> apply("?dryRun=true", file.apply(2)), task -> new Thread(task).start());
            ApiClient.await(() -> node.database().number(waiting), count -> count == 1);
            edit = CompletableFuture.supplyAsync(
                    () -> api.post("jobs/" + job + "/pause"), task -> new Thread(task).start());
            ApiClient.await(() -> node.database().number(waiting), count -> count == 2);

            String written = "select max(next_at) from job_schedule where job_id = " + job;
            for (int passes = 0; passes < 2; passes++) {
                Object before = node.database().query(written);
                ApiClient.await(() -> node.database().query(written), now -> !now.equals(before));
            }
            assertThat(dryRun).isNotDone();
        }
        assertThat(dryRun.join().getInteger("updated")).isEqualTo(500);
        assertThat(edit.join().expect(200).json().getString("param")).isEqualTo("p1");
    }

    @Test
    void sourcesShareAGroupSafely() {
        api.createGroup("shared");
        BiFunction<String, String, String> file =
                (name, param) -> "jobs: [{group: shared, name: %s, handler: echo, param: '%s'}]".formatted(name, param);
        long adopted = api.createJob("shared", "a", "handler: echo");
        api.createJob("shared", "stray", "handler: echo");

        assertThat(changes(apply("?source=one&dryRun=true", file.apply("a", ""))))
                .containsExactly("update job shared/a");
        assertThat(api.get("jobs/" + adopted).json().getString("source")).isNull();
        apply("?source=one", file.apply("a", ""));
        assertThat(api.get("jobs/" + adopted).json().getMap())
                .containsEntry("source", "one")
                .containsEntry("version", 1);
        assertThat(changes(apply("?source=two&prune=true", file.apply("b", ""))))
                .containsExactly("create job shared/b", "delete job shared/stray");
        assertThat(changes(apply("?prune=true", "groups: [{name: shared}]"))).isEmpty();

        assertThat(changes(apply("?source=two", file.apply("a", "")))).isEmpty();
        assertThat(api.post("apply?source=two", file.apply("a", "x")).problem(409, "jobs[0].name"))
                .contains("\"one\"");
        api.post("apply", file.apply("a", "x")).expect(409);
        api.post("apply?source=", file.apply("a", "x")).problem(400, "source");
        assertThat(api.get("jobs/" + adopted).json().getMap())
                .containsEntry("source", "one")
                .containsEntry("param", "");

        apply("?source=two&takeOver=true", file.apply("a", "x"));
        assertThat(changes(apply("?source=two&prune=true", file.apply("b", ""))))
                .containsExactly("delete job shared/a");
    }

    @Test
    void aSourceChangesNothingThatAnotherDeclares() {
        apply("?source=one", """
                groups: [{name: joint, title: Ours}]
                calendars: [{name: joint, holidays: [2027-01-01]}]
                resources: [{name: joint, limit: 2}]
                jobs: [{group: joint, name: child, handler: echo}]""");
        api.post("apply?source=two", "groups: [{name: joint}]").problem(409, "groups[0].name");
        api.post("apply?source=two", "calendars: [{name: joint}]").problem(409, "calendars[0].name");
        api.post("apply", "resources: [{name: joint, limit: 9}]").problem(409, "resources[0].name");
        apply("?source=two", """
                groups: [{name: joint, title: Ours}]
                jobs: [{group: joint, name: parent, handler: echo, children: [child]}]""");

        assertThat(api.post("apply?source=one&prune=true", "groups: [{name: joint, title: Ours}]")
                        .expect(409)
                        .text())
                .contains("joint/child", "two");
        apply("?source=two&takeOver=true", "groups: [{name: joint}]");
        api.post("apply?source=one", "groups: [{name: joint, title: Ours}]").expect(409);
    }

    @Test
    void aMisspeltPlaceIsRefusedAndAShellsIsNot() {
        api.createGroup("slips");
        String job = "variables: {db: x}\njobs: [{group: slips, name: a, handler: echo, param: '%s'}]";
        for (String slip : List.of("${var: db}", "${var:db:-x}", "${vars:db}", "${var:db", "${var:库}")) {
            assertThat(api.post("apply", job.formatted(slip)).problem(400, "jobs[0].param"))
                    .contains(slip, "${var:NAME}");
        }
        apply("", job.formatted("${var:-x} ${var:0:3} $${var: db}"));
        assertThat(api.get("jobs?group=slips").items().get(0).getString("param"))
                .isEqualTo("${var:-x} ${var:0:3} ${var: db}");
        assertThat(changes(apply("", api.get("export?group=slips").text()))).isEmpty();
    }

    @Test
    void variablesStayTextAndSurviveAnExport() {
        api.createGroup("vars");
        String job =
                "jobs:\n- {group: vars, name: a, handler: echo, shards: '${var:n}', param: '${var:p} $${var:n} ${businessDate}'}";
        assertThat(api.post("apply", "variables: {n: 2}\n" + job).problem(400, "jobs[0].param"))
                .contains("variable p", "line 3");

        apply("", "variables: {n: 2, p: '\"}, $1: ${var:n}'}\n" + job);
        assertThat(api.get("jobs?group=vars").items().get(0).getMap())
                .containsEntry("shards", 2)
                .containsEntry("param", "\"}, $1: ${var:n} ${var:n} ${businessDate}");
        assertThat(changes(apply("", api.get("export?group=vars").text()))).isEmpty();
    }

    @Test
    void aGuardsRefusalNamesTheJobsPlaceInAnyLanguage() {
        api.createGroup("guarded");
        String file = """
         jobs:
         - {group: guarded, name: a, handler: echo}
         - {group: guarded, name: b, handler: echo, alerts: {channels: [a]}}
         - {group: guarded, name: c, handler: echo}
         """;
        assertThat(api.withHeader("Accept-Language", "zh").post("apply", file).problem(400, "jobs[1].alerts.channels"))
                .endsWith("（第 3 行）");
    }

    /** The readers' refusals list the fields and words that they take. */
    @Test
    void theSchemaHasExactlyTheFieldsAndWordsThatAreRead() {
        JsonObject definitions =
                node.api(null).get("job-file.schema.json").expect(200).json().getJsonObject("$defs");
        String job = "jobs: [{group: g, name: n, handler: h, %s}]";
        String flow = "flows: [{group: g, name: n, steps: [{name: s, job: j}], %s}]";
        Map<String, String> places = Map.of(
                "Group",
                "groups: [{name: g, %s}]",
                "CalendarDefinition",
                "calendars: [{name: c, %s}]",
                "Job",
                job,
                "Script",
                "jobs: [{group: g, name: n, script: {source: s, %s}}]",
                "Retry",
                job.formatted("retry: {%s}"),
                "AlertRules",
                job.formatted("alerts: {%s}"),
                "Schedule",
                job.formatted("schedule: {cron: 0 1 * * *, calendar: c, %s}"),
                "Flow",
                flow,
                "BusinessDateRule",
                flow.formatted("businessDate: {%s}"),
                "FlowStep",
                "flows: [{group: g, name: n, steps: [{name: s, job: j, %s}]}]");
        places.forEach((name, place) -> {
            JsonObject properties = definitions.getJsonObject(name).getJsonObject("properties");
            assertThat(expected(place.formatted("zzzzzzzz: 1")))
                    .as(name)
                    .containsExactlyInAnyOrderElementsOf(properties.fieldNames());
            properties.fieldNames().stream()
                    .filter(field -> properties.getJsonObject(field).containsKey("enum"))
                    .forEach(field -> assertThat(expected(place.formatted(field + ": zzzzzzzz")))
                            .containsExactlyInAnyOrderElementsOf(
                                    properties.getJsonObject(field).getJsonArray("enum").stream()
                                            .map(String::valueOf)
                                            .toList()));
        });
    }

    @Test
    void anExportFitsTheSchema() throws IOException {
        apply("", sample("valid"));
        Validator schema = Validator.create(
                JsonSchema.of(api.get("job-file.schema.json").json()),
                new JsonSchemaOptions()
                        .setDraft(Draft.DRAFT202012)
                        .setBaseUri("app://carillon")
                        .setOutputFormat(OutputFormat.Basic));
        String exported = api.get("export?group=valid&format=json").text();

        assertThat(schema.validate(Json.decodeValue(exported)).getValid()).isTrue();
        assertThat(schema.validate(Json.decodeValue(exported.replace("\"1h\"", "\"soon\"")))
                        .getValid())
                .isFalse();
    }

    private static List<String> expected(String file) {
        String detail = api.post("apply", file).expect(400).json().getString("detail");
        return List.of(detail.replaceFirst(".*expected (.*?)(; got .*|$)", "$1").split(", | or "));
    }

    private static String sample(String group) throws IOException {
        try (InputStream file = JobFilesTest.class.getResourceAsStream("/job-files/billing.yaml")) {
            return new String(file.readAllBytes(), UTF_8).replace("billing", group);
        }
    }

    private static JsonObject apply(String query, String file) {
        return api.post("apply" + query, file).expect(200).json();
    }

    private static List<String> changes(JsonObject applied) {
        return ApiReply.objects(applied.getJsonArray("changes")).stream()
                .map(change ->
                        change.getString("action") + " " + change.getString("kind") + " " + change.getString("name"))
                .toList();
    }
}
