package io.carillon.spring.impl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.client.ApiRequest;
import io.carillon.client.CarillonClient;
import io.carillon.executor.impl.Settings;
import io.carillon.spring.CarillonJob;
import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.carillon.testing.FreePort;
import io.carillon.testing.TestCertificate;
import io.carillon.testing.TestNode;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.scheduling.annotation.Async;

/** The starter in a real Spring context, under a real node. Whole applications are in HostApplicationsIT. */
class StarterTest {
    private static TestNode node;
    private static ApiClient api;

    @TempDir
    Path directory;

    private final String group = "g" + UUID.randomUUID();
    private final Map<String, Object> properties = new HashMap<>();

    static class Forgetful {
        @Async
        @CarillonJob
        void settle() {}
    }

    static class Vaulted {
        @CarillonJob(param = "${user:ann}:${secret:db-password}")
        String login(String param) {
            return param + " is " + param.equals("ann:hunter2");
        }
    }

    static class TwoParameters {
        @CarillonJob
        void settle(String a, int b) {}
    }

    @BeforeAll
    static void start() {
        node = TestNode.start();
        api = node.api();
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @BeforeEach
    void configure() {
        properties.putAll(Map.of(
                "spring.application.name",
                group,
                "carillon.scheduler[0]",
                node.url(),
                "carillon.group-token",
                "a-token-of-the-group",
                "carillon.api-token",
                TestNode.ADMIN_TOKEN,
                "carillon.port",
                0,
                "carillon.data-dir",
                directory.toString()));
    }

    @Test
    void methodsTakeTypedParametersAndGiveMessagesLogsAndTimes() {
        createGroup();
        try (var context = declared()) {
            JsonObject settled = ended("settle", "[{\"region\": \"NORTH\", \"rows\": 1}, {\"rows\": 2}]", "succeeded");
            assertThat(settled.getString("message")).isEqualTo("[{\"region\":null,\"rows\":2}]");
            assertThat(api.get("runs/" + settled.getLong("id") + "/log").text()).contains("2 orders for settle");
            assertThat(ended("region", "NORTH", "succeeded").getString("message"))
                    .isEqualTo("in NORTH");
            assertThat(ended("region", "", "succeeded").getString("message")).isEqualTo("in null");
            assertThat(ended("region", "WEST", "failed").getString("message"))
                    .startsWith("param: cannot be read as")
                    .contains("WEST");
            assertThat(ended("later", "no rates", "failed").getString("message"))
                    .isEqualTo("no rates");
            api.createJob(group, "optional", "handler: optional");
            assertThat(ended("optional", "NORTH", "succeeded").getString("message"))
                    .isEqualTo("NORTH");
            assertThat(ended("optional", "", "succeeded").getString("message")).isNullOrEmpty();
            api.createJob(group, "unwritable", "handler: unwritable");
            assertThat(api.get("runs/" + ended("unwritable", "", "succeeded").getLong("id") + "/log")
                            .text())
                    .contains("java.lang.Object could not be written as JSON");
            assertThat(context.getBean(MeterRegistry.class)
                            .timer("carillon.runs", "handler", "region", "outcome", "succeeded")
                            .count())
                    .isEqualTo(2);
            assertThat(context.getBean(CarillonClient.class).jobId(group + "/settle"))
                    .isEqualTo(job("settle").getLong("id"));
        }
    }

    @Test
    void onlyThePropertiesOfferedAsSecretsAreFilledIn() {
        createGroup();
        properties.putAll(Map.of(
                "spring.datasource.password",
                "hunter2",
                "carillon.secrets.db-password",
                "${spring.datasource.password}"));
        try (var context = ready(refreshed(Vaulted.class))) {
            ApiClient.await(() -> api.get("jobs?group=" + group).items(), jobs -> !jobs.isEmpty());
            assertThat(job("login").getString("param")).isEqualTo("ann:${secret:db-password}");
            assertThat(api.awaitFire(api.trigger(job("login").getLong("id")), "succeeded")
                            .getString("message"))
                    .isEqualTo("ann:*** is true");
            long prying =
                    api.createJob(group, "prying", "handler: login, param: '${secret:spring.datasource.password}'");
            assertThat(api.awaitFire(api.trigger(prying), "failed").getString("message"))
                    .contains("offers no secret");
        }
    }

    @Test
    void aRestartAppliesChangesAndLeavesAPause() {
        createGroup();
        declared().close();
        assertThat(api.get("jobs?group=" + group).items())
                .extracting(job -> job.getString("name"))
                .containsExactlyInAnyOrder("nightly", "settle", "region", "later");
        assertThat(job("settle").getValue("schedule")).isNull();
        api.post("jobs/" + job("nightly").getLong("id") + "/pause").expect(200);
        properties.put("retries", 5);
        properties.put("resource", "core");
        api.post("resources", JsonObject.of("name", "core", "limit", 2)).expect(201);

        declared().close();

        JsonObject nightly = job("nightly");
        assertThat(nightly.getMap())
                .containsEntry("enabled", false)
                .containsEntry("shards", 2)
                .containsEntry("resources", List.of("core"))
                .containsEntry("priority", 9)
                .containsEntry("tasks", Map.of("concurrency", 50, "perSecond", 200))
                .containsEntry("param", "main ${businessDate-1:yyyyMMdd} $${flowParam} ${message:cut-off} hi")
                .containsEntry("timeout", "5m")
                .containsEntry("source", "code:" + group);
        assertThat(nightly.getJsonObject("retry").getInteger("max")).isEqualTo(5);
    }

    @Test
    void refusalsShowInTheHealthUntilTheyAreMended() {
        try (var context = ready(refreshed(Billing.class))) {
            assertThat(ApiClient.await(
                                    () -> health(context),
                                    health -> health.status().equals("DOWN"))
                            .details()
                            .get("problem"))
                    .asString()
                    .contains("There is no group");
            ApiClient.await(
                    () -> health(context).details().get("jobs").toString(),
                    jobs -> jobs.startsWith("refused") && jobs.contains("@CarillonJob later"));
            createGroup();
            ApiClient.await(
                    () -> health(context),
                    health -> health.status().equals("UP")
                            && health.details().get("jobs").equals("4 declared"));
        }
    }

    @Test
    void refusedJobsAreNotHealthyThoughTheExecutorIsRegistered() {
        createGroup();
        properties.put("resource", "missing");
        try (var context = ready(refreshed(Billing.class))) {
            ApiClient.await(
                    () -> health(context),
                    health -> health.status().equals("DOWN")
                            && health.details().get("state").equals("registered"));
            api.post("resources", JsonObject.of("name", "missing", "limit", 1)).expect(201);
            ApiClient.await(() -> health(context).status(), "UP"::equals);
        }
    }

    @Test
    void aJobMadeElsewhereIsTakenOverUnlessItWouldLoseWhatMakesItWork() {
        createGroup();
        api.createJob(group, "nightly", "handler: old, schedule: {every: 30d}");
        api.createJob(group, "settle", "handler: settle, schedule: {every: 30d}");
        api.createJob(group, "region", "handler: region, children: [settle]");
        api.createJob(group, "later", "handler: later, alerts: {successEvery: 1d}");

        try (var context = ready(refreshed(Billing.class))) {
            ApiClient.await(
                    () -> health(context).details().get("jobs"),
                    "1 declared; left as they are: later, region, settle"::equals);
        }

        assertThat(job("nightly").getString("handler")).isEqualTo("nightly");
        assertThat(job("settle").getJsonObject("schedule").getString("every")).isEqualTo("30d");
    }

    @Test
    void itStartsOnlyWhenReadyAndAlsoWithNoSchedulerThere() {
        properties.put("carillon.scheduler[0]", "http://127.0.0.1:" + FreePort.find());
        try (var context = refreshed(Billing.class)) {
            assertThat(health(context).details()).containsEntry("state", "stopped");
            ready(context);
            assertThat(ApiClient.await(
                                    () -> health(context),
                                    health -> health.details().containsKey("problem"))
                            .status())
                    .isEqualTo("UNKNOWN");
            context.stop();
            assertThat(health(context).details()).containsEntry("state", "stopped");
            context.start();
            assertThat(health(context).details()).containsEntry("state", "connecting");
        }
    }

    @Test
    void aMistakeStopsTheStartAndIsNamed() {
        assertThatThrownBy(() -> refreshed(TwoParameters.class))
                .hasMessageContaining("TwoParameters.settle: it may take only");
        for (String weekday : List.of("1", "MON,3", "1-5", "6L", "2#1")) {
            properties.put("cron", "0 0 9 ? * " + weekday);
            assertThatThrownBy(() -> refreshed(Billing.class))
                    .hasMessageContaining("Billing.nightly: cron: write the weekday");
        }
        properties.put("cron", "0 0 9 ? * FRI#3");
        refreshed(Billing.class).close();
        assertThatThrownBy(() -> refreshed(Forgetful.class)).hasMessageContaining("Forgetful.settle: it is @Async");
        properties.put("carillon.group-token", "${FORGOTTEN_TOKEN}");
        assertThatThrownBy(() -> refreshed(Billing.class))
                .hasMessage("carillon.group-token: the placeholder ${FORGOTTEN_TOKEN} has no value");
        properties.remove("carillon.group-token");
        assertThatThrownBy(() -> refreshed(Billing.class)).hasMessageStartingWith("carillon.group-token: required");
    }

    @Test
    void switchedOffItNeedsNoProperty() {
        properties.clear();
        properties.putAll(Map.of("carillon.enabled", false, "carillon.api-token", ""));
        try (var context = ready(refreshed(Billing.class))) {
            assertThat(context.getBeanDefinitionNames())
                    .noneMatch(name -> name.matches("carillon(Executor|Client|Health).*"));
        }
    }

    @Test
    void theClientTrustsTheSameAuthorityAsTheExecutor() throws Exception {
        TestCertificate certificate = TestCertificate.create(directory, "node");
        HttpServer secure = node.vertx()
                .createHttpServer(new HttpServerOptions()
                        .setSsl(true)
                        .setKeyCertOptions(new PemKeyCertOptions()
                                .setCertPath(certificate.cert().toString())
                                .setKeyPath(certificate.key().toString())))
                .requestHandler(request -> request.response().end("{\"secure\": true}"))
                .listen(0, "127.0.0.1")
                .await();
        properties.putAll(Map.of(
                "carillon.scheduler[0]",
                "https://127.0.0.1:" + secure.actualPort(),
                "carillon.tls-ca",
                certificate.cert().toString()));
        try (var context = refreshed(Billing.class)) {
            assertThat(context.getBean(CarillonClient.class).call(ApiRequest.get("cluster")))
                    .containsEntry("secure", true);
        }
    }

    @Test
    void everyOptionHasMetadata() throws IOException {
        String metadata = Files.readString(Path.of("src/main/resources/META-INF/spring-configuration-metadata.json"));
        assertThat(ApiReply.objects(new JsonObject(metadata).getJsonArray("properties")))
                .extracting(property -> property.getString("name"))
                .containsAll(
                        Settings.KEYS.stream().map(StarterProperties::nameOf).toList());
    }

    private void createGroup() {
        api.post("groups", JsonObject.of("name", group, "token", "a-token-of-the-group"))
                .expect(201);
    }

    private AnnotationConfigApplicationContext refreshed(Class<?> bean) {
        var context = new AnnotationConfigApplicationContext();
        var sources = context.getEnvironment().getPropertySources();
        sources.addFirst(new MapPropertySource("test", properties));
        // As in a pod beside a Kubernetes service named carillon.
        sources.addFirst(new SystemEnvironmentPropertySource(
                "pod-systemEnvironment", Map.of("CARILLON_PORT", "tcp://10.0.0.1:8080")));
        context.register(bean, CarillonAutoConfiguration.class);
        context.registerBean(MeterRegistry.class, () -> new SimpleMeterRegistry());
        context.refresh();
        return context;
    }

    /** Not through SpringApplication, which would take over this JVM's logging. */
    private static AnnotationConfigApplicationContext ready(AnnotationConfigApplicationContext context) {
        context.publishEvent(new ApplicationReadyEvent(new SpringApplication(), new String[0], context, Duration.ZERO));
        return context;
    }

    private AnnotationConfigApplicationContext declared() {
        var context = ready(refreshed(Billing.class));
        ApiClient.await(() -> health(context).details().get("jobs"), "4 declared"::equals);
        return context;
    }

    private static ExecutorLifecycle.HealthReport health(ApplicationContext context) {
        return context.getBean(ExecutorLifecycle.class).health();
    }

    private JsonObject job(String name) {
        return api.get("jobs?group=" + group).items().stream()
                .filter(job -> job.getString("name").equals(name))
                .findFirst()
                .orElseThrow();
    }

    private JsonObject ended(String name, String param, String state) {
        long fire = api.trigger(job(name).getLong("id"), "param: '" + param + "'");
        api.awaitFire(fire, state);
        return api.get("runs/" + fire).json();
    }
}
