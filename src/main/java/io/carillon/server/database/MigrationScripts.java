package io.carillon.server.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** The migrations that this program carries, listed without loading Flyway. */
public final class MigrationScripts {
    static final String FOLDER = "sql";

    private static final ClassLoader LOADER = MigrationScripts.class.getClassLoader();

    private MigrationScripts() {}

    /** Each script's file name, with the checksum that Flyway records for it. */
    public static SortedMap<String, Integer> checksums() {
        SortedMap<String, Integer> checksums = new TreeMap<>();
        try {
            for (String name : names()) {
                if (name.matches("V[^/]+__[^/]+\\.sql")) {
                    checksums.put(name, checksum(name));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return checksums;
    }

    private static List<String> names() throws IOException {
        URL folder = LOADER.getResource(FOLDER);
        if (folder == null) {
            return List.of();
        }
        if (folder.openConnection() instanceof JarURLConnection jar) {
            return jar.getJarFile().stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.startsWith(FOLDER + "/"))
                    .map(name -> name.substring(FOLDER.length() + 1))
                    .toList();
        }
        try (Stream<Path> files = Files.list(Path.of(folder.toURI()))) {
            return files.map(file -> String.valueOf(file.getFileName())).toList();
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }

    private static int checksum(String name) throws IOException {
        var crc = new CRC32();
        try (InputStream script = LOADER.getResourceAsStream(FOLDER + "/" + name)) {
            new String(script.readAllBytes(), UTF_8).lines().forEach(line -> crc.update(line.getBytes(UTF_8)));
        }
        return (int) crc.getValue();
    }
}
