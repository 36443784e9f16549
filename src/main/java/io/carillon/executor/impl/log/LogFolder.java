package io.carillon.executor.impl.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where logs lie: {@code 2027-01-31/42.log}, by the UTC day of the scheduled instant. All of it blocks. */
public record LogFolder(Path root) {
    private static final Logger LOG = LoggerFactory.getLogger(LogFolder.class);
    private static final String DAY = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]";

    Path file(long id, long scheduledAt) {
        return root.resolve(day(Instant.ofEpochMilli(scheduledAt))).resolve(id + ".log");
    }

    /** The first write replaces a file that another installation's run of that id may have left. */
    void write(long id, long scheduledAt, String text, boolean first) throws IOException {
        Path file = file(id, scheduledAt);
        byte[] bytes = text.getBytes(UTF_8);
        StandardOpenOption mode = first ? StandardOpenOption.TRUNCATE_EXISTING : StandardOpenOption.APPEND;
        try {
            Files.write(file, bytes, StandardOpenOption.CREATE, mode);
        } catch (NoSuchFileException e) {
            Files.createDirectories(file.getParent());
            Files.write(file, bytes, StandardOpenOption.CREATE, mode);
        }
    }

    /** Goes by when a file was last written, because a rerun of an old instant puts a new log in an old folder. */
    public void deleteOlderThan(Instant cutoff) {
        try (DirectoryStream<Path> days = Files.newDirectoryStream(root, DAY)) {
            for (Path day : days) {
                if (Files.isDirectory(day) && day.getFileName().toString().compareTo(day(cutoff)) <= 0) {
                    clean(day, cutoff);
                }
            }
        } catch (IOException e) {
            LOG.warn("Cannot delete old logs in {}: {}", root, e.toString());
        }
    }

    private static void clean(Path day, Instant cutoff) throws IOException {
        boolean empty = true;
        try (DirectoryStream<Path> files = Files.newDirectoryStream(day)) {
            for (Path file : files) {
                if (file.getFileName().toString().matches("-?\\d+\\.log")
                        && Files.getLastModifiedTime(file).toInstant().isBefore(cutoff)) {
                    Files.deleteIfExists(file);
                } else {
                    empty = false;
                }
            }
        }
        if (empty) {
            Files.deleteIfExists(day);
        }
    }

    private static String day(Instant instant) {
        return LocalDate.ofInstant(instant, ZoneOffset.UTC).toString();
    }
}
