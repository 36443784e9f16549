package io.carillon.executor.impl.builtin;

import io.carillon.executor.AsyncHandler;
import io.carillon.executor.RunContext;
import io.carillon.executor.impl.run.BuiltInFailure;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The {@code file} handler: waits until a file is there and has stopped changing. It looks only inside the allowed
 * folders, and holds no thread between its looks.
 */
public final class FileWaitHandler implements AsyncHandler {
    private static final Duration USUAL_QUIET = Duration.ofSeconds(5);
    private static final long LOOK_EVERY_MS = 1000;

    /** A change of either starts the quiet time again. */
    private record Sight(long size, FileTime modified) {}

    private final Vertx vertx;
    private final List<Path> folders;

    public FileWaitHandler(Vertx vertx, List<String> folders) {
        this.vertx = vertx;
        this.folders =
                folders.stream().map(folder -> Path.of(folder).normalize()).toList();
    }

    @Override
    public Future<String> handle(RunContext run) {
        String param = run.jobParam().strip();
        Value order = new Value("param", param.startsWith("{") ? object(param) : Map.of("path", param))
                .object("path", "quietFor");
        Path file = path(order.get("path"));
        Duration quiet =
                order.get("quietFor").or(USUAL_QUIET, time -> time.duration(Duration.ZERO, Duration.ofDays(1)));
        if (folders.stream().noneMatch(file::startsWith)) {
            throw notAllowed(file);
        }
        run.log("Waiting for {}", file);
        Watch watch = new Watch(run, file, quiet);
        run.onCancel(() -> watch.end.tryFail("cancelled"));
        watch.look();
        return watch.end.future();
    }

    /** Blocks. A link counts as the file that it leads to, which must be in an allowed folder too. */
    private Optional<Sight> see(Path file) throws IOException {
        try {
            Path real = file.toRealPath();
            boolean allowed = false;
            for (Path folder : folders) {
                allowed |= Files.isDirectory(folder) && real.startsWith(folder.toRealPath());
            }
            if (!allowed) {
                throw notAllowed(file);
            }
            BasicFileAttributes found = Files.readAttributes(real, BasicFileAttributes.class);
            if (!found.isRegularFile()) {
                throw new BuiltInFailure(Phrase.of("executor.notAFile", file));
            }
            return Optional.of(new Sight(found.size(), found.lastModifiedTime()));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    private static Map<String, Object> object(String json) {
        try {
            return new JsonObject(json).getMap();
        } catch (DecodeException e) {
            throw new Value("param", json).expected(Phrase.of("executor.aFileParam"));
        }
    }

    private static Path path(Value given) {
        try {
            Path path = Path.of(given.line(4096));
            if (path.isAbsolute()) {
                return path.normalize();
            }
        } catch (InvalidPathException e) {
            throw given.expected(Phrase.of("executor.aFileParam"));
        }
        throw given.expected(Phrase.of("executor.aFileParam"));
    }

    private static BuiltInFailure notAllowed(Path file) {
        return new BuiltInFailure(Phrase.of("executor.folderNotAllowed", file));
    }

    /** One run's wait. The quiet time is measured here, because the clock of a shared folder's server may be wrong. */
    private final class Watch {
        final Promise<String> end = Promise.promise();
        private final RunContext run;
        private final Path file;
        private final Duration quiet;
        private Optional<Sight> last = Optional.empty();
        private long sameSince;

        Watch(RunContext run, Path file, Duration quiet) {
            this.run = run;
            this.file = file;
            this.quiet = quiet;
        }

        void look() {
            if (!end.future().isComplete()) {
                vertx.executeBlocking(() -> see(file), false).onComplete(this::judge, end::tryFail);
            }
        }

        private void judge(Optional<Sight> sight) {
            if (!sight.equals(last)) {
                last = sight;
                sameSince = System.nanoTime();
                sight.ifPresent(seen -> run.log("It has {} bytes", seen.size()));
            }
            long leftMs = sight.isEmpty()
                    ? LOOK_EVERY_MS
                    : quiet.minusNanos(System.nanoTime() - sameSince).toMillis();
            if (leftMs <= 0) {
                end.tryComplete(file.toString());
            } else {
                vertx.setTimer(Math.min(leftMs, LOOK_EVERY_MS), id -> look());
            }
        }
    }
}
