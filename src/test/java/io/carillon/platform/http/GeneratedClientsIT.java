package io.carillon.platform.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.carillon.testing.TestNode;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generates clients from a node's OpenAPI document, as a user would. */
class GeneratedClientsIT {
    private static final Path TOOLS = Path.of(System.getProperty("carillon.openapi.dir", "target/openapi"));
    private static final Path TSC =
            Path.of(System.getProperty("carillon.tsc", "target/console-tools/node_modules/.bin/tsc"));

    private static final String PROGRAM = """
            import org.openapitools.client.*;
            import org.openapitools.client.api.*;
            import org.openapitools.client.model.*;

            public class Program {
                public static String run(String url, String token) throws Exception {
                    ApiClient client = new ApiClient().setRequestInterceptor(request -> request.header("Authorization", "Bearer " + token));
                    client.updateBaseUri(url);
                    JobsApi jobs = new JobsApi(client);
                    Job job = jobs.createJob(new Job().group("shop").name("greet").handler("echo").schedule(new Schedule().cron("0 0 1 1 *")));
                    job = jobs.putJob(job.getId(), job.description("sent back"));
                    long id = jobs.triggerJob(job.getId(), new TriggerOrder().param("hello")).getFireId();
                    Fire fire;
                    do {
                        Thread.sleep(20);
                        fire = new RunsApi(client).getFire(id);
                    } while (fire.getEndedAt() == null);
                    Task task = new TasksApi(client).putTask(job.getId(), "order/1", new TaskChange().in("1h"));
                    return job.getVersion() + " " + fire.getState() + " " + fire.getMessage() + " " + task.getKey() + " " + task.getState();
                }
            }
            """;

    @TempDir
    static Path directory;

    private static TestNode node;

    /** One run of the generator makes both, since most of its time goes on starting. */
    @BeforeAll
    static void generate() throws Exception {
        node = TestNode.start();
        node.executor("shop");
        Path document = Files.writeString(
                directory.resolve("openapi.json"), node.api().get(OpenApi.PATH).text());
        String common = "inputSpec: " + document
                + "\nglobalProperties: {apiDocs: 'false', modelDocs: 'false', apiTests: 'false', modelTests: 'false'}\n";
        Files.writeString(
                directory.resolve("java.yaml"),
                common + "generatorName: java\nlibrary: native\noutputDir: " + directory.resolve("java")
                        + "\nadditionalProperties: {openApiNullable: false, useJakartaEe: true, containerDefaultToNull: true}");
        Files.writeString(
                directory.resolve("typescript.yaml"),
                common + "generatorName: typescript-fetch\noutputDir: " + directory.resolve("typescript"));
        run(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-jar",
                TOOLS.resolve("openapi-generator-cli.jar").toAbsolutePath().toString(),
                "batch",
                "--fail-fast",
                "java.yaml",
                "typescript.yaml");
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void theJavaClientCompilesAndRunsAJob() throws Exception {
        Path classes = Files.createDirectory(directory.resolve("classes"));
        Files.writeString(directory.resolve("java/src/main/java/Program.java"), PROGRAM);
        List<String> jars = files(TOOLS, ".jar");
        List<String> arguments = new ArrayList<>(List.of(
                "-proc:none", "-nowarn", "-d", classes.toString(), "-cp", String.join(File.pathSeparator, jars)));
        arguments.addAll(files(directory.resolve("java/src/main/java"), ".java"));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new)))
                .as(errors.toString(StandardCharsets.UTF_8))
                .isZero();

        List<URL> path = new ArrayList<>(List.of(classes.toUri().toURL()));
        for (String jar : jars) {
            path.add(Path.of(jar).toUri().toURL());
        }
        try (URLClassLoader loader =
                new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            assertThat(loader.loadClass("Program")
                            .getMethod("run", String.class, String.class)
                            .invoke(null, node.url(), TestNode.ADMIN_TOKEN))
                    .isEqualTo("2 succeeded hello order/1 pending");
        }
    }

    @Test
    void theTypeScriptClientPassesAStrictCheck() throws Exception {
        assertThat(Files.readString(directory.resolve("typescript/apis/JobsApi.ts")))
                .contains("async triggerJob(");
        assumeTrue(
                Files.exists(TSC) || System.getenv("CARILLON_TEST_REQUIRE_ALL") != null,
                ".ci/lint-console installs the TypeScript compiler");
        run(
                TSC.toAbsolutePath().toString(),
                "--noEmit",
                "--strict",
                "--skipLibCheck",
                "--target",
                "es2020",
                "--module",
                "node16",
                "typescript/index.ts");
    }

    private static List<String> files(Path folder, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.map(Path::toString)
                    .filter(name -> name.endsWith(ending))
                    .toList();
        }
    }

    private static void run(String... command) throws Exception {
        Path log = directory.resolve("output.log");
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
            assertThat(process.exitValue()).as(Files.readString(log)).isZero();
        } finally {
            process.destroyForcibly();
        }
    }
}
