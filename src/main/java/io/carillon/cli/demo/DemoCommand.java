package io.carillon.cli.demo;

import io.carillon.platform.auth.Secrets;
import io.carillon.platform.host.CannotStart;
import io.carillon.server.Lifetime;
import io.carillon.server.Server;
import io.carillon.server.config.ConfigSources;
import io.carillon.server.config.Setting;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "demo", description = "Run a node, two executors and sample jobs. The data is thrown away on exit.")
public final class DemoCommand implements Runnable {
    @Option(names = "--port", paramLabel = "PORT", description = "0 picks a free one. Default: 8080.")
    String port = "8080";

    @Spec
    @Nullable
    CommandSpec command;

    @Override
    public void run() {
        PrintWriter out = Objects.requireNonNull(command).commandLine().getOut();
        try (Lifetime lifetime = Lifetime.ofProcess()) {
            Path directory =
                    lifetime.open(DemoCommand::temporaryDirectory, made -> FileUtils.deleteDirectory(made.toFile()));
            String token = Secrets.newToken();
            String password = Secrets.newToken().substring(0, 16);
            out.println("Starting a node on a database of its own...");
            Server server = Server.start(
                    lifetime,
                    new ConfigSources(
                            null,
                            Map.of(),
                            Map.of(
                                    Setting.PORT,
                                    port,
                                    Setting.DATA_DIR,
                                    directory.toString(),
                                    Setting.ADMIN_TOKEN,
                                    token,
                                    Setting.ADMIN_PASSWORD,
                                    password,
                                    Setting.LOG_LEVEL,
                                    "warn")));
            Demo demo = new Demo(server, directory);
            demo.fill(lifetime);
            out.printf("""

                    Carillon is running at %1$s/
                      Sign in:    admin / %3$s
                      API token:  %2$s
                      Try:        curl -H 'Authorization: Bearer %2$s' '%1$s/api/v1/runs?limit=3'
                    Some sample jobs fail on purpose. Ctrl-C stops it and throws its data away.

                    """, server.node().url(), token, password);
            demo.showRuns(out::println);
            lifetime.awaitEnd();
        }
    }

    private static Path temporaryDirectory() {
        try {
            return Files.createTempDirectory("carillon-demo");
        } catch (IOException e) {
            throw new CannotStart("cannot make a temporary directory", e);
        }
    }
}
