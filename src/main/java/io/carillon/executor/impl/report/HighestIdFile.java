package io.carillon.executor.impl.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the highest run id across restarts, so that a scheduler restored from a backup does not use it again. Blocks. */
public final class HighestIdFile {
    private static final Logger LOG = LoggerFactory.getLogger(HighestIdFile.class);

    private final Path file;
    private long stored;

    public HighestIdFile(Path folder) {
        file = folder.resolve("highest-run-id");
        try {
            stored = Files.exists(file) ? Long.parseLong(Files.readString(file).strip()) : 0;
        } catch (IOException | NumberFormatException e) {
            LOG.warn("Cannot read {}: {}", file, e.toString());
        }
    }

    public synchronized long get() {
        return stored;
    }

    /** The text only ever grows, so writing over it leaves no moment at which the file is empty. */
    public synchronized void raise(long id) {
        if (id > stored) {
            try {
                Files.writeString(file, id + "\n", StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                stored = id;
            } catch (IOException e) {
                LOG.debug("Cannot write {}", file, e);
            }
        }
    }
}
