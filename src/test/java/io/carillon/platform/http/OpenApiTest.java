package io.carillon.platform.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.TestNode;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class OpenApiTest {
    private static TestNode node;
    private static JsonObject document;

    @BeforeAll
    static void start() {
        node = TestNode.start();
        document = node.api(null).get(OpenApi.PATH).expect(200).json();
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void theDocumentAndTheRouteTableHaveTheSameOperationsAndQueries() {
        Set<String> described = new TreeSet<>();
        document.getJsonObject("paths")
                .forEach(path -> ((JsonObject) path.getValue())
                        .forEach(method -> described.add(method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey()
                                + " " + query((JsonObject) method.getValue()))));

        assertThat(node.node().wiring().routes().endpoints().stream()
                        .filter(Endpoint::documented)
                        .map(endpoint -> endpoint + " " + new TreeSet<>(endpoint.query())))
                .containsExactlyInAnyOrderElementsOf(described);
    }

    /** A route says what it takes when it refuses a field, so the document is held to the running reader. */
    @Test
    void eachDescribedBodyHasExactlyTheFieldsThatItsRouteTakes() {
        List<Endpoint> shaped = node.node().wiring().routes().endpoints().stream()
                .filter(endpoint -> endpoint.body() != null)
                .toList();
        assertThat(shaped).isNotEmpty();
        for (Endpoint endpoint : shaped) {
            String method = endpoint.method().name();
            JsonObject schema = document.getJsonObject("paths")
                    .getJsonObject(endpoint.path())
                    .getJsonObject(method.toLowerCase(Locale.ROOT))
                    .getJsonObject("requestBody")
                    .getJsonObject("content")
                    .getJsonObject("application/json")
                    .getJsonObject("schema");
            boolean list = schema.containsKey("items");
            JsonObject body = resolve((list ? schema.getJsonObject("items") : schema).getString("$ref"));
            String refusal = node.api()
                    .send(
                            method,
                            endpoint.path().replaceAll("\\{\\w+}", "1"),
                            (list ? "[%s]" : "%s").formatted("{\"zzzzzz\": 1}"))
                    .problem(400, list ? "[0].zzzzzz" : "zzzzzz");
            assertThat(body.getJsonObject("properties").fieldNames())
                    .as(endpoint.toString())
                    .containsExactlyInAnyOrder(
                            refusal.replaceFirst(".*; expected ", "").split(", | or "));
        }
    }

    @Test
    void everyOperationHasATagAndAnIdOfItsOwnAndOnlyFilesHaveABodyWithoutATable() {
        List<JsonObject> operations = document.getJsonObject("paths").stream()
                .flatMap(path -> ((JsonObject) path.getValue()).stream())
                .map(method -> (JsonObject) method.getValue())
                .toList();
        assertThat(operations)
                .allMatch(operation -> operation.getJsonArray("tags").size() == 1);
        assertThat(operations.stream().map(operation -> operation.getString("operationId")))
                .doesNotHaveDuplicates()
                .allMatch(id -> id.matches("[a-z][A-Za-z]+"))
                .contains("listJobs", "createJob", "getJobScript", "triggerJob", "resumeFlowRun", "putTask", "apply");
        assertThat(node.node().wiring().routes().endpoints().stream()
                        .filter(endpoint -> endpoint.documented() && endpoint.readsBody() && endpoint.body() == null)
                        .map(Endpoint::path))
                .containsExactlyInAnyOrder("/api/v1/apply", "/api/v1/calendars/{name}/import");
    }

    @Test
    void everyReferenceResolves() {
        assertThat(Pattern.compile("\"\\$ref\":\"([^\"]+)\"")
                        .matcher(document.encode())
                        .results()
                        .map(match -> match.group(1)))
                .isNotEmpty()
                .allMatch(reference -> resolve(reference) != null);
    }

    @Test
    void everyRouteThatNeedsAPrincipalRefusesAStrangerAndAGroupToken() {
        String groupToken = node.api().createGroup("strangers");
        for (Endpoint endpoint : node.node().wiring().routes().endpoints()) {
            if (endpoint.documented() && endpoint.permission().needsPrincipal()) {
                String path = endpoint.path().replaceAll("\\{\\w+}", "1");
                node.api(null).send(endpoint.method().name(), path, null).expect(401);
                node.api(groupToken).send(endpoint.method().name(), path, null).expect(401);
            }
        }
    }

    @Test
    void aTriggeredJobRunsAndEveryReadAnswersAsDescribed() {
        ApiClient api = node.api();
        node.executor("billing");
        long job = api.createJob("billing", "settle", "handler: echo, param: hello, schedule: {cron: '0 30 2 * * ?'}");
        long fire = api.trigger(job);

        assertThat(api.awaitFire(fire, "succeeded").getString("message")).isEqualTo("hello");
        assertThat(api.get("runs/" + fire + "/log").text()).contains("hello");
        for (Endpoint endpoint : node.node().wiring().routes().endpoints()) {
            if (endpoint.documented() && endpoint.method().equals(HttpMethod.GET)) {
                String path = endpoint.path()
                        .replace("jobs/{id}", "jobs/" + job)
                        .replace("{id}", "" + fire)
                        .replace("{name}", "billing")
                        .replaceAll("\\{\\w+}", "1");
                ApiReply reply = api.get(path);
                assertThat(reply.status()).as(path + " " + reply.text()).isLessThan(500);
            }
        }
    }

    private static Set<String> query(JsonObject operation) {
        return ApiReply.objects(operation.getJsonArray("parameters", new JsonArray())).stream()
                .map(parameter -> parameter.containsKey("$ref") ? resolve(parameter.getString("$ref")) : parameter)
                .filter(parameter -> parameter.getString("in").equals("query"))
                .map(parameter -> parameter.getString("name"))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static JsonObject resolve(String reference) {
        String[] steps = reference.split("/");
        return document.getJsonObject(steps[1]).getJsonObject(steps[2]).getJsonObject(steps[3]);
    }
}
