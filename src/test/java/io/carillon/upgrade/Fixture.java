package io.carillon.upgrade;

import io.carillon.testing.TestDatabase;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * What one version left behind, as text: its database, the data directories of a node and an executor, and its replies.
 *
 * @param urls the URLs of this run's own servers, by the names that stand for them in the files. A node calls the
 *     addresses that it has stored, so no saved file may name a real one
 */
record Fixture(Path folder, Map<String, String> urls) {
    static final Path ROOT = Path.of("src/test/resources/upgrade");
    static final String EXECUTOR = "http://executor.invalid";
    static final String RECEIVER = "http://receiver.invalid";

    static List<Path> all() throws IOException {
        try (Stream<Path> folders = Files.list(ROOT)) {
            return folders.filter(Files::isDirectory).sorted().toList();
        }
    }

    void write(String name, String text) throws IOException {
        for (var url : urls.entrySet()) {
            text = text.replaceAll(Pattern.quote(url.getValue()) + "\\b", url.getKey());
        }
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    void write(String name, JsonObject json) throws IOException {
        write(name, json.encodePrettily() + "\n");
    }

    void writeDirectory(String name, Path source) throws IOException {
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                write(name + "/" + source.relativize(file), Files.readString(file));
            }
        }
    }

    JsonObject json(String name) throws IOException {
        return new JsonObject(read(name));
    }

    Path copyDirectory(String name, Path home) throws IOException {
        FileUtils.copyDirectory(
                folder.resolve(name).toFile(), home.resolve(name).toFile());
        return home.resolve(name);
    }

    void restore(TestDatabase database) throws IOException, SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(read("database.sql"));
        }
    }

    private String read(String name) throws IOException {
        String text = Files.readString(folder.resolve(name));
        for (var url : urls.entrySet()) {
            text = text.replace(url.getKey(), url.getValue());
        }
        return text;
    }
}
