package io.carillon.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.CarillonProcess;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;

/** Replaces the {@link Fixture} of the fat jar's version. Needs a {@code pg_dump} as new as the test server. */
public final class WriteFixture {
    /** Comments, psql's own commands, and a setting that servers before 17 refuse. */
    private static final String NOT_PORTABLE = "|--.*|\\\\(un)?restrict .*|SET transaction_timeout .*";

    private WriteFixture() {}

    public static void main(String[] arguments) throws Exception {
        Objects.requireNonNull(System.getProperty("carillon.jar"), "-Dcarillon.jar must name the fat jar");
        Path folder = Fixture.ROOT.resolve(version());
        Path home = Files.createTempDirectory("carillon-fixture");
        try (Installation installation = new Installation(home)) {
            Path draft = home.resolve("fixture");
            write(installation, installation.fixture(draft));
            FileUtils.deleteDirectory(folder.toFile());
            FileUtils.moveDirectory(draft.toFile(), folder.toFile());
        } finally {
            FileUtils.deleteDirectory(home.toFile());
        }
        System.out.println("Wrote " + folder);
    }

    private static String version() {
        try (CarillonProcess process = CarillonProcess.command("--version").start()) {
            return process.awaitLine("\\d+\\.\\d+\\S*").group();
        }
    }

    private static void write(Installation installation, Fixture fixture) throws IOException {
        try (CarillonProcess node =
                installation.node().args("--zone", "Asia/Shanghai").start()) {
            node.awaitUrl();
            ApiClient api = installation.api(installation.secret("admin-token"));
            Contents contents = new Contents(installation, api);
            contents.define();
            JsonObject facts = contents.facts;
            try (CarillonProcess executor =
                    installation.executor(facts.getString("groupToken")).start()) {
                executor.awaitUrl();
                contents.makeHistory();
                contents.startWork();
                fixture.write("replies.json", Replies.record(api, contents.paths()));
                // The gated run ends while no node is there, so its result can only go to the spool.
                node.stop();
                installation.openGate();
                executor.stop();
            }
            fixture.write("facts.json", facts);
        }
        fixture.write("database.sql", dump(installation.database.url()));
        fixture.writeDirectory("node", installation.home.resolve("node"));
        fixture.writeDirectory("executor", installation.home.resolve("executor"));
    }

    private static String dump(String url) throws IOException {
        var command = new ProcessBuilder("pg_dump", "--no-owner", "--no-acl", "--inserts", "--encoding=UTF8", url)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().put("PGTZ", "UTC");
        Process process = command.start();
        String sql = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue())
                .as("pg_dump's exit code")
                .isZero();
        return sql.lines().filter(line -> !line.matches(NOT_PORTABLE)).collect(Collectors.joining("\n", "", "\n"));
    }
}
