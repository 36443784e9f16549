package io.carillon.executor;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.carillon.alert.AlertPace;
import io.carillon.server.config.Setting;
import io.carillon.testing.ApiClient;
import io.carillon.testing.Receiver;
import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** A node and an executor with planted secrets, and the search for them in all that is shown or stored once the tests have run. */
abstract class PlantedSecrets {
    static final String PLANTED = "planted";
    static final String VAULT = "planted \"it's\" a&b\\c";
    static final String CREDENTIAL = "planted-credential";
    static final Queue<String> GIVEN = new ConcurrentLinkedQueue<>();
    private static final ListAppender<ILoggingEvent> LOGGED = new ListAppender<>();

    @TempDir
    static Path folder;

    static Receiver receiver;
    static TestNode node;
    static ApiClient api;

    @BeforeAll
    static void start() throws IOException {
        LOGGED.list = new CopyOnWriteArrayList<>();
        LOGGED.start();
        root().addAppender(LOGGED);
        Files.writeString(folder.resolve("db"), "planted-in-a-file\n");
        Files.writeString(folder.resolve("long"), "planted-" + "x".repeat(400) + "-planted");
        receiver = new Receiver();
        Files.writeString(folder.resolve("hook"), receiver.url("/hooks/planted"));
        Files.writeString(folder.resolve("notepad"), "\uFEFFplanted-é\r\n");
        Files.writeString(folder.resolve("wide"), "\uFEFFplanted-é\r\n", StandardCharsets.UTF_16LE);
        Duration quick = Duration.ofMillis(100);
        node = TestNode.start(
                Map.of(Setting.ENCRYPTION_KEY, "planted encryption key"),
                new AlertPace(quick, quick, Duration.ofMinutes(1), Duration.ofMinutes(1)));
        api = node.api();
        api.post(
                        "alert-channels",
                        JsonObject.of(
                                "name",
                                "ops",
                                "type",
                                "webhook",
                                "interval",
                                "1s",
                                "url",
                                receiver.url("/alerts"),
                                "secret",
                                "planted-signing"))
                .expect(201);
        node.executor(
                "app",
                options -> options.secretsDir(folder)
                        .secrets(Map.of("VAULT", VAULT)::get)
                        .httpHosts("127.0.0.1")
                        .allowScripts(true),
                executor -> executor.blockingHandler("note", run -> {
                            GIVEN.add(run.jobName() + ": " + run.jobParam());
                            run.log("Got {}", run.jobParam());
                            run.result(run.jobParam());
                        })
                        .blockingHandler("blurt", run -> {
                            throw new IllegalStateException("cannot use " + run.jobParam());
                        }));
    }

    @AfterAll
    static void nothingPlantedIsFound() {
        try (TestNode closedNode = node;
                Receiver closedReceiver = receiver) {
            List<String> paths = new ArrayList<>(List.of(
                    "jobs",
                    "flows",
                    "runs",
                    "flow-runs",
                    "audit?limit=1000",
                    "alerts",
                    "alert-deliveries",
                    "alert-channels",
                    "groups",
                    "export",
                    "/metrics"));
            for (JsonObject run : api.runs("")) {
                paths.addAll(List.of("runs/" + run.getLong("id"), "fires/" + run.getLong("fireId")));
                if (run.getString("jobKind").equals("job")) {
                    paths.add("runs/" + run.getLong("id") + "/log");
                }
            }
            for (String kind : List.of("jobs", "flows", "flow-runs")) {
                api.get(kind).items().forEach(item -> paths.add(kind + "/" + item.getLong("id")));
            }
            assertThat(paths)
                    .allSatisfy(
                            path -> assertThat(api.get(path).expect(200).text()).doesNotContain(PLANTED));
            assertThat(receiver.at("/alerts").toString()).doesNotContain(PLANTED);
            assertThat(LOGGED.list)
                    .isNotEmpty()
                    .noneMatch(event -> event.getFormattedMessage().contains(PLANTED));
            // Only a saved HTTP credential is in the database, in the settings and the fires that need it.
            for (Map<String, Object> table :
                    node.database().query("select tablename from pg_tables where schemaname = current_schema()")) {
                String name = table.get("tablename").toString();
                String rows = node.database()
                        .query("select t::text from " + name + " t")
                        .toString();
                assertThat(
                                name.matches("job|flow_version|flow_run|run(_\\d+)?|task")
                                        ? rows.replace(CREDENTIAL, "")
                                        : rows)
                        .as(name)
                        .doesNotContain(PLANTED);
            }
        } finally {
            root().detachAppender(LOGGED);
        }
    }

    static long job(String name, String handler, String param) {
        return api.post("jobs", JsonObject.of("group", "app", "name", name, "handler", handler, "param", param))
                .expect(201)
                .id();
    }

    static String log(JsonObject fire) {
        return api.get("runs/" + fire.getLong("id") + "/log").text();
    }

    private static Logger root() {
        return (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
    }
}
