package io.carillon.testing;

import io.carillon.server.database.DatabaseUrl;
import io.carillon.server.database.EmbeddedDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** The PostgreSQL server that this JVM's tests share: CARILLON_TEST_DATABASE, or else an embedded one. */
final class TestServer {
    static final DatabaseUrl URL = find();

    private TestServer() {}

    private static DatabaseUrl find() {
        String outside = System.getenv("CARILLON_TEST_DATABASE");
        return outside == null || outside.isBlank() ? startEmbedded() : DatabaseUrl.parse(outside);
    }

    private static DatabaseUrl startEmbedded() {
        try {
            Path directory = Files.createTempDirectory("carillon-test-database");
            EmbeddedDatabase server = EmbeddedDatabase.start(directory);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                server.close();
                FileUtils.deleteQuietly(directory.toFile());
            }));
            return server.url();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
