package io.carillon.executor.impl.report;

import io.carillon.executor.impl.Disk;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.protocol.Report;
import io.carillon.protocol.RunResult;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Results on disk, a file for each batch. A file appears whole or not at all, and goes once it has been stored. */
public final class Spool {
    private static final Logger LOG = LoggerFactory.getLogger(Spool.class);
    private static final int FORMAT = 1;

    /** Small files travel together up to this size, which keeps them within one report's item count. */
    private static final long MERGE_BYTES = 64 << 10;

    /** A file of the spool. {@code runIds} are those in it that this instance ran, and so still answers for. */
    record Part(Path file, long bytes, List<Long> runIds) {
        /** One that an earlier instance left. */
        Part(Path file, long bytes) {
            this(file, bytes, List.of());
        }
    }

    private final Disk disk;
    private final Path folder;
    private final String suffix;
    private final long maxBytes;
    private final Deque<Part> parts = new ArrayDeque<>();
    private long bytes;
    private boolean broken;

    public Spool(Disk disk, SpoolFolder folder, String kind, long maxBytes) {
        this.disk = disk;
        this.folder = folder.path();
        this.suffix = "." + kind + SpoolFolder.EXTENSION;
        this.maxBytes = maxBytes;
        folder.found().stream()
                .filter(part -> part.file().toString().endsWith(suffix))
                .forEach(this::remember);
    }

    boolean isEmpty() {
        return parts.isEmpty();
    }

    boolean hasRoom() {
        return bytes < maxBytes;
    }

    Future<Part> write(List<RunResult> results) {
        return disk.call(() -> store(results)).andThen(written -> {
            if (written.succeeded()) {
                remember(written.result());
            } else if (!broken) {
                LOG.error(
                        "Cannot spool results in {}, so they stay in memory: {}",
                        folder,
                        written.cause().toString());
            }
            broken = written.failed();
        });
    }

    /** Gives the results that were delivered. One call at a time. */
    Future<List<RunResult>> deliverOldest(Function<List<RunResult>, Future<Void>> send) {
        List<Part> oldest = new ArrayList<>();
        long size = 0;
        for (Part part : parts) {
            size += part.bytes();
            if (!oldest.isEmpty() && size > MERGE_BYTES) {
                break;
            }
            oldest.add(part);
        }
        return disk.call(() -> load(oldest))
                .compose(results -> results.isEmpty()
                        ? Future.succeededFuture(results)
                        : send.apply(results).map(results))
                .compose(results -> disk.call(() -> delete(oldest)).map(results))
                .onSuccess(results ->
                        oldest.forEach(part -> bytes -= parts.remove().bytes()));
    }

    private void remember(Part part) {
        parts.add(part);
        bytes += part.bytes();
    }

    private Part store(List<RunResult> results) throws IOException {
        byte[] content = new Report(results, List.of(), List.of())
                .toJson()
                .put("format", FORMAT)
                .toBuffer()
                .getBytes();
        String name = results.get(0).endedAt() + "-" + UUID.randomUUID();
        Path draft = folder.resolve(name + SpoolFolder.DRAFT);
        try {
            Files.createDirectories(folder);
            Files.write(
                    draft, content, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            return new Part(
                    Files.move(draft, folder.resolve(name + suffix), StandardCopyOption.ATOMIC_MOVE),
                    content.length,
                    results.stream().map(RunResult::id).toList());
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static List<RunResult> load(List<Part> parts) throws IOException {
        List<RunResult> results = new ArrayList<>();
        for (Part part : parts) {
            try {
                results.addAll(parse(Files.readAllBytes(part.file())));
            } catch (NoSuchFileException e) {
                LOG.debug("{} has gone", part.file(), e);
                results.addAll(inPlaceOf(part));
            } catch (DecodeException | InvalidInput e) {
                Path aside = part.file().resolveSibling(part.file().getFileName() + ".unreadable");
                Files.move(part.file(), aside, StandardCopyOption.REPLACE_EXISTING);
                LOG.error("Cannot read spooled results, and kept them as {}: {}", aside, e.getMessage());
                results.addAll(inPlaceOf(part));
            }
        }
        return results;
    }

    /** Without some result these runs would stay running, and block their jobs, for as long as this instance lives. */
    private static List<RunResult> inPlaceOf(Part part) {
        String reason = "The handler ended, but its result was deleted or damaged in the executor's spool";
        return part.runIds().stream()
                .map(id -> new RunResult(id, RunResult.State.FAILED, reason, 0, 0, null))
                .toList();
    }

    private static List<RunResult> parse(byte[] content) {
        if (Json.decodeValue(Buffer.buffer(content)) instanceof JsonObject json
                && Objects.equals(json.getValue("format"), FORMAT)) {
            return Report.fromJson(json).results();
        }
        throw new InvalidInput("format", Phrase.of("executor.spoolFormat", FORMAT));
    }

    /** A file that stays is only delivered once more after the next start. */
    private static boolean delete(List<Part> parts) {
        for (Part part : parts) {
            try {
                Files.deleteIfExists(part.file());
            } catch (IOException e) {
                LOG.warn("Cannot delete {}: {}", part.file(), e.toString());
            }
        }
        return true;
    }
}
