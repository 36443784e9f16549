package io.carillon.upgrade;

import io.carillon.testing.ApiClient;
import io.carillon.testing.CarillonProcess;
import io.carillon.testing.FreePort;
import io.carillon.testing.Receiver;
import io.carillon.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The database, directories and addresses of one node, one executor and the receiver of their alerts. */
final class Installation implements AutoCloseable {
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    final TestDatabase database = TestDatabase.createEmpty();
    final Receiver receiver = new Receiver();
    final Path home;

    private final int nodePort = FreePort.find();
    private final int executorPort = FreePort.find();

    Installation(Path home) {
        this.home = home;
    }

    Fixture fixture(Path folder) {
        return new Fixture(folder, Map.of(Fixture.EXECUTOR, url(executorPort), Fixture.RECEIVER, receiver.url("")));
    }

    /** With the longest retention, so that a fixture's history does not age out. */
    CarillonProcess.Launch node() {
        return CarillonProcess.command("server", "--port", String.valueOf(nodePort), "--data-dir", "node")
                .args("--database", database.url(), "--node-name", "node-1", "--retention", "36500d")
                .jvm(QUICK_START)
                .directory(home);
    }

    CarillonProcess.Launch executor(String token) {
        return CarillonProcess.command("executor", "--scheduler", url(nodePort), "--group", "billing")
                .args("--port", String.valueOf(executorPort), "--data-dir", "executor")
                .args("--allow-scripts=shell", "--log-retention-days=-1")
                .env("CARILLON_GROUP_TOKEN", token)
                .env("GATE", home.resolve("gate").toString())
                .jvm(QUICK_START)
                .directory(home);
    }

    /** Lets the runs of the job {@code gated} end. */
    void openGate() throws IOException {
        Files.createFile(home.resolve("gate"));
    }

    ApiClient api(String token) {
        return new ApiClient(url(nodePort), token);
    }

    String secret(String file) throws IOException {
        return Files.readString(home.resolve("node").resolve(file)).strip();
    }

    @Override
    public void close() {
        receiver.close();
        database.close();
    }

    private static String url(int port) {
        return "http://127.0.0.1:" + port;
    }
}
