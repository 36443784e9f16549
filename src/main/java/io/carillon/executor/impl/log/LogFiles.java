package io.carillon.executor.impl.log;

import io.carillon.executor.impl.Disk;
import io.carillon.executor.impl.VerticleLoop;
import io.carillon.protocol.LogPage;
import io.carillon.protocol.LogRequest;
import io.carillon.protocol.StockLogPage;
import io.carillon.protocol.StockLogRequest;
import io.carillon.protocol.Wire;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes each run's log behind its back. Logging appends to memory; a pass a few times a second moves that to the
 * files. Thread-safe.
 */
public final class LogFiles {
    private static final Logger LOG = LoggerFactory.getLogger(LogFiles.class);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z' ", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final long PASS_DELAY_MS = 250;

    /** Past this a thread that may block writes its own log, which slows it to the disk's pace. */
    private static final int WRITE_THROUGH_LENGTH = 256 << 10;

    /** Past this in all, an event loop's lines are dropped, except from logs that are still short. */
    private static final long MAX_PENDING = 32 << 20;

    private static final int SHORT_LENGTH = 1 << 10;

    /** Files for logs that went whole with their result: this many at once, then one each millisecond. */
    private static final long FILE_BURST = 10_000;

    private record Stamp(long millis, String text) {}

    private final VerticleLoop loop;
    private final Disk disk;
    private final LogFolder folder;
    private final Map<Long, RunLog> dirty = new ConcurrentHashMap<>();
    private final AtomicLong pending = new AtomicLong();
    private final AtomicLong fileBudgetUsedThrough = new AtomicLong(Long.MIN_VALUE);
    private final AtomicBoolean passPending = new AtomicBoolean();
    private final AtomicBoolean broken = new AtomicBoolean();
    private volatile Stamp stamp = new Stamp(-1, "");

    public LogFiles(VerticleLoop loop, Disk disk, LogFolder folder) {
        this.loop = loop;
        this.disk = disk;
        this.folder = folder;
    }

    public void appendLine(RunLog log, String line) {
        long now = loop.clock().millis();
        Stamp latest = stamp;
        if (latest.millis() != now) {
            latest = new Stamp(now, TIME.format(Instant.ofEpochMilli(now)));
            stamp = latest;
        }
        append(log, latest.text() + line + "\n");
    }

    public void append(RunLog log, String text) {
        boolean mayBlock = !Context.isOnEventLoopThread();
        boolean crowded = pending.get() > MAX_PENDING;
        int length;
        synchronized (log) {
            int before = log.pendingLength();
            if (crowded && !mayBlock && before > SHORT_LENGTH) {
                log.drop();
                return;
            }
            log.append(text);
            length = log.pendingLength();
            pending.addAndGet(length - before);
            dirty.put(log.id, log);
        }
        if (mayBlock && length > (crowded ? SHORT_LENGTH : WRITE_THROUGH_LENGTH)) {
            write(log, true);
        } else {
            requestPass();
        }
    }

    /** Gives the end of an ended run's log: at once if it is short, else later on another thread. */
    public void tail(RunLog log, Consumer<String> receiver) {
        String whole = log.carryWhole();
        if (whole != null) {
            receiver.accept(whole);
        } else {
            disk.execute(() -> receiver.accept(readTail(log)));
        }
    }

    public Future<LogPage> page(LogRequest request, boolean running) {
        return disk.call(() -> LogReader.page(
                upToDate(request.id(), request.scheduledAt()), request.offset(), request.limit(), running));
    }

    public Future<StockLogPage> lines(StockLogRequest request, boolean running) {
        return disk.call(
                () -> LogReader.lines(upToDate(request.id(), request.scheduledAt()), request.fromLine(), running));
    }

    /** Blocks until all that was logged so far is written. */
    public void writeAll() {
        dirty.values().forEach(log -> write(log, !log.isCarried() || takeFromFileBudget()));
    }

    private void requestPass() {
        if (!passPending.get() && passPending.compareAndSet(false, true)) {
            loop.execute(() -> loop.after(PASS_DELAY_MS, () -> disk.execute(this::pass)));
        }
    }

    private void pass() {
        try {
            writeAll();
        } finally {
            passPending.set(false);
        }
        if (!dirty.isEmpty()) {
            requestPass();
        }
    }

    private boolean takeFromFileBudget() {
        long now = loop.ticks();
        return fileBudgetUsedThrough.getAndUpdate(used -> Math.min(now, Math.max(used, now - FILE_BURST) + 1)) < now;
    }

    private Path upToDate(long id, long scheduledAt) {
        RunLog log = dirty.get(id);
        if (log != null) {
            write(log, true);
        }
        return folder.file(id, scheduledAt);
    }

    private String readTail(RunLog log) {
        write(log, true);
        String written = "";
        try {
            written = LogReader.page(
                            folder.file(log.id, log.scheduledAt), -Wire.LOG_TAIL_BYTES, Wire.LOG_TAIL_BYTES, false)
                    .text();
        } catch (IOException e) {
            complain(e);
        }
        return written + log.unwritten();
    }

    private void write(RunLog log, boolean toFile) {
        synchronized (log.writing) {
            boolean first = !log.wasTaken();
            String text;
            synchronized (log) {
                pending.addAndGet(-log.pendingLength());
                text = log.take();
            }
            if (toFile && !text.isEmpty()) {
                store(log, text, first);
            }
            // It stays listed until now, so that a reader waits for this write.
            synchronized (log) {
                if (log.pendingLength() == 0) {
                    dirty.remove(log.id, log);
                }
            }
        }
    }

    private void store(RunLog log, String text, boolean first) {
        try {
            folder.write(log.id, log.scheduledAt, text, first);
            broken.set(false);
        } catch (IOException e) {
            log.keepUnwritten(text);
            complain(e);
        }
    }

    private void complain(IOException e) {
        if (!broken.getAndSet(true)) {
            LOG.error("Cannot use run logs on disk, so only their ends are kept, with the results: {}", e.toString());
        }
    }
}
