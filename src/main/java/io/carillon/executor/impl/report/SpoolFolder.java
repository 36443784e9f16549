package io.carillon.executor.impl.report;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One executor's own part of a spool directory. Each executor locks the first free numbered folder, and takes over the
 * files of every folder whose owner has gone. All of it blocks.
 *
 * @param found what earlier starts left, oldest first
 */
public record SpoolFolder(Path path, FileChannel lock, List<Spool.Part> found) {
    static final String EXTENSION = ".json";
    static final String DRAFT = ".draft";

    private static final Logger LOG = LoggerFactory.getLogger(SpoolFolder.class);

    public static SpoolFolder claim(Path root) throws IOException {
        for (int number = 0; ; number++) {
            Path path = Files.createDirectories(root.resolve(String.valueOf(number)));
            FileChannel lock = tryLock(path);
            if (lock != null) {
                if (number > 0) {
                    LOG.warn("Another executor is using {}, so this one spools in {}", root, path);
                }
                return withLeftovers(root, path, lock);
            }
        }
    }

    private static SpoolFolder withLeftovers(Path root, Path path, FileChannel lock) throws IOException {
        try {
            for (Path other : list(root, "")) {
                if (!other.equals(path) && Files.isDirectory(other)) {
                    adopt(other, path);
                }
            }
            for (Path draft : list(path, DRAFT)) {
                Files.delete(draft);
            }
            List<Spool.Part> found = new ArrayList<>();
            for (Path file : list(path, EXTENSION)) {
                found.add(new Spool.Part(file, Files.size(file)));
            }
            return new SpoolFolder(path, lock, found);
        } catch (IOException e) {
            lock.close();
            throw e;
        }
    }

    private static void adopt(Path other, Path own) throws IOException {
        if (list(other, EXTENSION).isEmpty()) {
            return;
        }
        try (FileChannel lock = tryLock(other)) {
            for (Path file : lock == null ? List.<Path>of() : list(other, EXTENSION)) {
                Files.move(file, own.resolve(file.getFileName()));
            }
        }
    }

    private static @Nullable FileChannel tryLock(Path folder) throws IOException {
        FileChannel channel =
                FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        boolean locked = false;
        try {
            locked = channel.tryLock() != null;
        } catch (OverlappingFileLockException e) {
            LOG.debug("An executor in this JVM holds {}", folder, e);
        } finally {
            if (!locked) {
                channel.close();
            }
        }
        return locked ? channel : null;
    }

    private static List<Path> list(Path folder, String suffix) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }
}
