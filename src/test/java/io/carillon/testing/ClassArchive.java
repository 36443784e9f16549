package io.carillon.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.FileUtils;

/** The classes that a node loads, as a class-data archive. The tests start the jar about a hundred times, and this halves each start. */
final class ClassArchive {
    private ClassArchive() {}

    /** The JVM flag that uses the jar's archive, which the first of the test JVMs to ask for it writes. */
    static synchronized String flagFor(Path jar) {
        try (FileChannel lock =
                FileChannel.open(Path.of(jar + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            Path archive = Path.of(jar + ".jsa");
            if (!Files.exists(archive) || FileUtils.isFileOlder(archive.toFile(), jar.toFile())) {
                write(jar, archive);
            }
            return "-XX:SharedArchiveFile=" + archive;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void write(Path jar, Path archive) throws IOException {
        Path home = Files.createTempDirectory("carillon-archive");
        try (TestDatabase database = TestDatabase.createEmpty();
                CarillonProcess node = CarillonProcess.jar(jar, "server", "--port", "0", "--data-dir", home.toString())
                        .jvm("-XX:ArchiveClassesAtExit=" + archive)
                        .env("CARILLON_DATABASE", database.url())
                        .start()) {
            node.awaitUrl();
        } finally {
            FileUtils.deleteQuietly(home.toFile());
        }
    }
}
