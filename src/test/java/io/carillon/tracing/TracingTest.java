package io.carillon.tracing;

import static io.carillon.testing.ApiClient.await;
import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.client.CarillonClient;
import io.carillon.client.ClientOptions;
import io.carillon.client.TaskRequest;
import io.carillon.client.TriggerRequest;
import io.carillon.executor.RunFailure;
import io.carillon.server.config.Setting;
import io.carillon.testing.ApiClient;
import io.carillon.testing.Receiver;
import io.carillon.testing.TestDatabase;
import io.carillon.testing.TestNode;
import io.carillon.tracing.Collector.Received;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Scope;
import io.opentelemetry.exporter.otlp.http.trace.OtlpHttpSpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TracingTest {
    private static final String GIVEN = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01";

    @Test
    void withoutOpenTelemetryACallersTraceparentIsHandedOnAsItIs() {
        try (TestNode node = TestNode.start();
                Receiver receiver = new Receiver()) {
            node.executor(
                    "app",
                    options -> options.httpHosts("127.0.0.1").allowScripts(true),
                    executor -> executor.handler("tell", run -> Future.succeededFuture("in " + run.traceparent())));
            ApiClient api = node.api();
            ApiClient traced = api.withHeader("traceparent", GIVEN);
            long child = api.createJob("app", "child", "handler: http, param: '" + receiver.url("/child") + "'");
            long tell = api.createJob("app", "tell", "handler: tell");
            long parent = api.createJob(
                    "app", "parent", "script: {language: shell, source: 'echo $TRACEPARENT'}, children: [child]");

            long fire = traced.trigger(parent);
            assertThat(api.awaitFire(fire, "succeeded").getJsonObject("detail").getString("traceparent"))
                    .isEqualTo(GIVEN);
            assertThat(api.get("runs/" + fire + "/log").text()).contains(GIVEN);
            api.awaitRuns("state=succeeded&job=" + child, 1);
            assertThat(receiver.at("/child").get(0).headers().get("traceparent"))
                    .isEqualTo(GIVEN);

            traced.put("jobs/" + tell + "/tasks/a", json("in: 1h")).expect(200);
            api.put("jobs/" + tell + "/tasks/a", json("in: 0s")).expect(200);
            traced.post("jobs/" + tell + "/tasks", List.of(json("key: b, in: 0s")))
                    .expect(200);
            traced.post("flows/"
                            + api.post("flows", json("group: app, name: f, steps: [{name: a, job: tell}]"))
                                    .id() + "/trigger")
                    .expect(202);
            assertThat(api.awaitRuns("state=succeeded&job=" + tell, 3))
                    .allMatch(run -> run.getString("message").equals("in " + GIVEN));

            long plain = api.withHeader("traceparent", "00-nonsense").trigger(tell);
            assertThat(api.awaitFire(plain, "succeeded").getString("message")).isEqualTo("in null");
            api.post("jobs/" + tell + "/trigger", JsonObject.of("traceparent", GIVEN + "-more"))
                    .problem(400, "traceparent");
        }
    }

    @Test
    void firesFormWholeTracesWithTheApplicationsSpansOnTwoNodes() {
        try (Collector collector = new Collector();
                TestDatabase database = TestDatabase.create();
                SdkTracerProvider application = SdkTracerProvider.builder()
                        .addSpanProcessor(SimpleSpanProcessor.create(OtlpHttpSpanExporter.builder()
                                .setEndpoint(collector.url() + "/v1/traces")
                                .build()))
                        .build()) {
            Tracer tracer = application.get("shop");
            Span checkout = tracer.spanBuilder("checkout").startSpan();
            Map<Setting, String> traced = Map.of(Setting.OTLP_ENDPOINT, collector.url());
            try (TestNode other = TestNode.on(database, traced);
                    TestNode node = TestNode.on(database, traced);
                    CarillonClient client = new CarillonClient(ClientOptions.of(other.url(), TestNode.ADMIN_TOKEN))) {
                node.executor(
                        "app",
                        options -> options.scheduler(other.url()).secrets(name -> "planted"),
                        executor -> executor.blockingHandler("charge", run -> {
                            tracer.spanBuilder("query").startSpan().end();
                            if (run.attempt() == 1) {
                                throw new RunFailure("refused " + run.jobParam());
                            }
                        }));
                work(node.api(), client, checkout);
            }
            checkout.end();
            application.forceFlush().join(10, TimeUnit.SECONDS);
            check(collector.spans(), checkout.getSpanContext().getTraceId());
        }
    }

    private static void work(ApiClient api, CarillonClient client, Span checkout) {
        long mail = api.createJob("app", "mail", "handler: echo");
        api.createJob(
                "app",
                "charge",
                "handler: charge, param: '${secret:CARD}', retry: {max: 1, backoff: 100ms}, children: [mail]");
        api.createJob("app", "pack", "handler: echo, shards: 2");
        api.post("flows", json("group: app, name: ship, steps: [{name: box, job: pack}]"))
                .expect(201);
        api.post("flows", json("""
                        group: app, name: order, steps: [{name: dawn, waitFor: {event: dawn}}, {name: sign, approval: true, after: dawn},
                            {name: pay, job: charge, after: sign}, {name: send, flow: ship, after: pay}]""")).expect(201);
        long flowRun;
        try (Scope scope = checkout.makeCurrent()) {
            flowRun = client.triggerFlow("app/order", TriggerRequest.NOW);
            client.schedule("app/mail", TaskRequest.in("receipt", Duration.ZERO));
        }
        String day = await(
                        () -> api.get("flow-runs/" + flowRun).json(), run -> "running".equals(run.getString("state")))
                .getString("businessDate");
        client.postEvent("app", "dawn", LocalDate.parse(day), "");
        await(
                () -> api.post("flow-runs/" + flowRun + "/approve", json("step: sign"))
                        .status(),
                status -> status == 200);
        api.awaitFire(flowRun, "succeeded");
        api.awaitRuns("state=succeeded&job=" + mail, 2);

        long unsampled = api.createJob("app", "unsampled", "handler: echo");
        api.awaitFire(api.trigger(unsampled, "traceparent: " + GIVEN.replaceFirst("01$", "00")), "succeeded");
        long after = api.createJob("app", "after", "handler: echo");
        api.createJob(
                "app",
                "timed",
                "handler: echo, children: [after], schedule: {at: '"
                        + Instant.now().plusSeconds(1) + "'}");
        api.awaitRuns("state=succeeded&job=" + after, 1);
    }

    private static void check(List<Received> spans, String trace) {
        Map<String, Received> byId = spans.stream().collect(Collectors.toMap(Received::id, span -> span));
        List<Received> steady =
                spans.stream().filter(span -> !span.name().equals("wait")).toList();
        String pay = "checkout > flow order > step pay";
        assertThat(steady.stream().filter(span -> span.trace().equals(trace)).map(span -> path(span, byId)))
                .containsExactlyInAnyOrder(
                        "checkout",
                        "checkout > fire mail",
                        "checkout > fire mail > run mail",
                        "checkout > flow order",
                        "checkout > flow order > step dawn",
                        "checkout > flow order > approval sign",
                        pay,
                        pay + " > run charge",
                        pay + " > run charge > query",
                        pay + " > backoff",
                        pay + " > run charge",
                        pay + " > run charge > query",
                        pay + " > fire mail",
                        pay + " > fire mail > run mail",
                        "checkout > flow order > step send",
                        "checkout > flow order > step send > step box",
                        "checkout > flow order > step send > step box > run pack",
                        "checkout > flow order > step send > step box > run pack");
        assertThat(steady.stream().filter(span -> !span.trace().equals(trace)).map(span -> path(span, byId)))
                .containsExactlyInAnyOrder(
                        "fire timed",
                        "fire timed > run timed",
                        "fire timed > fire after",
                        "fire timed > fire after > run after");
        assertThat(spans)
                .filteredOn(span -> span.name().matches("wait|backoff|run .*"))
                .anyMatch(span -> span.name().equals("wait"))
                .allMatch(span -> span.start() >= byId.get(span.parent()).start() && span.start() <= span.end());
        assertThat(spans)
                .filteredOn(Received::failed)
                .singleElement()
                .extracting(Received::raw)
                .asString()
                .contains("run charge", "refused ***", "app");
        assertThat(spans).noneMatch(span -> span.raw().contains("planted"));
    }

    private static String path(Received span, Map<String, Received> byId) {
        assertThat(span.parent().isEmpty() || byId.containsKey(span.parent()))
                .as("%s has its parent", span.name())
                .isTrue();
        return span.parent().isEmpty() ? span.name() : path(byId.get(span.parent()), byId) + " > " + span.name();
    }
}
