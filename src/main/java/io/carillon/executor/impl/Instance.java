package io.carillon.executor.impl;

import io.carillon.executor.ExecutorStatus;
import io.carillon.executor.ExecutorVerticle;
import io.carillon.executor.impl.builtin.FileWaitHandler;
import io.carillon.executor.impl.builtin.HttpHandler;
import io.carillon.executor.impl.builtin.ScriptCommands;
import io.carillon.executor.impl.http.BatchCalls;
import io.carillon.executor.impl.http.CallListener;
import io.carillon.executor.impl.http.ExecutorEndpoint;
import io.carillon.executor.impl.http.Rehearsals;
import io.carillon.executor.impl.http.StockCalls;
import io.carillon.executor.impl.log.LogFiles;
import io.carillon.executor.impl.log.LogFolder;
import io.carillon.executor.impl.report.Outbox;
import io.carillon.executor.impl.report.Outboxes;
import io.carillon.executor.impl.report.ReportSender;
import io.carillon.executor.impl.report.Spool;
import io.carillon.executor.impl.run.HandlerWork;
import io.carillon.executor.impl.run.Handlers;
import io.carillon.executor.impl.run.RunLifecycle;
import io.carillon.executor.impl.run.SeenRuns;
import io.carillon.executor.impl.run.Workers;
import io.carillon.executor.impl.secret.OfferedSecrets;
import io.carillon.input.Durations;
import io.carillon.input.Phrase;
import io.carillon.protocol.Ask;
import io.carillon.protocol.HandBack;
import io.carillon.protocol.JobRef;
import io.carillon.protocol.LogRequest;
import io.carillon.protocol.Recall;
import io.carillon.protocol.Recent;
import io.carillon.protocol.Registration;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunBatch;
import io.carillon.protocol.StockLogRequest;
import io.carillon.protocol.StockRun;
import io.carillon.protocol.Stop;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One start of an executor: wires its parts, opens it, and drains it. */
public final class Instance {
    private static final Logger LOG = LoggerFactory.getLogger(ExecutorVerticle.class);
    private static final Duration CANCEL_GRACE = Duration.ofSeconds(5);
    private static final Duration DELIVERY_GRACE = Duration.ofSeconds(5);
    private static final long SAVE_ID_EVERY_MS = 2000;
    private static final int MIN_RETENTION_DAYS = 3;
    private static final @Nullable String VERSION = Instance.class.getPackage().getImplementationVersion();

    private final String id = UUID.randomUUID().toString();
    private final VerticleLoop loop;
    private final Settings settings;
    private final ExecutorLocation location;
    private final CallListener listener;
    private final Disk disk;
    private final Workers workers;
    private final SeenRuns seen;
    private final LogFolder logFolder;
    private final LogFiles logs;
    private final ScriptCommands scripts;
    private final Handlers handlers;
    private final Outboxes outboxes;
    private final RunLifecycle runs;
    private final StockCalls stock;
    private final RegistrationKeeper heartbeat;
    private volatile String address = "";
    private long savedId;

    Instance(
            VerticleLoop loop,
            Settings settings,
            ExecutorLocation location,
            CallListener listener,
            Map<String, HandlerWork> own) {
        this.loop = loop;
        this.settings = settings;
        this.location = location;
        this.listener = listener;
        Schedulers schedulers = new Schedulers(loop, settings);
        ReportSender sender = new ReportSender(schedulers);
        disk = new Disk(loop, threads(settings, "disk"));
        workers = new Workers(settings.workers, threads(settings, "worker"));
        seen = new SeenRuns(loop.monotonicMillis());
        seen.restoreHighestId(location.highestId().get());
        logFolder = new LogFolder(settings.logPath);
        logs = new LogFiles(loop, disk, logFolder);
        scripts = new ScriptCommands(
                settings, settings.home.resolve("scripts"), System.getenv(), threads(settings, "output"));
        handlers = new Handlers(
                own,
                settings,
                scripts,
                new HttpHandler(loop.vertx(), settings.httpHosts),
                new FileWaitHandler(loop.vertx(), settings.fileFolders),
                new OfferedSecrets(loop.vertx(), settings.secrets, System.getenv(), settings.secretsDir));
        outboxes = new Outboxes(
                new Outbox(
                        loop,
                        sender::report,
                        new Spool(disk, location.spool(), "report", settings.maxSpoolBytes),
                        seen),
                new Outbox(
                        loop,
                        sender::callback,
                        new Spool(disk, location.spool(), "callback", settings.maxSpoolBytes),
                        seen));
        runs = new RunLifecycle(loop, settings, seen, workers, logs, outboxes);
        stock = new StockCalls(seen, runs, handlers);
        heartbeat = new RegistrationKeeper(loop, schedulers, runs, this::registration, outboxes::areSettled);
    }

    /** Gives the advertised address once calls are served. Registration follows by itself. */
    public Future<String> open() {
        return Future.succeededFuture()
                .compose(ready -> listener.open(loop.vertx(), settings, location, calls()))
                .recover(error -> release().transform(released -> Future.failedFuture(error)))
                .onSuccess(this::opened);
    }

    public String address() {
        return address;
    }

    public ExecutorStatus status() {
        return heartbeat.status();
    }

    Future<Void> drain() {
        runs.drain();
        // An XXL-JOB admin knows nothing of draining, and stops sending only after the removal.
        Future<Void> announced = stock.used() ? heartbeat.leave(false) : heartbeat.announceDrain();
        return loop.until(() -> runs.count() == 0, settings.drainTimeout)
                .compose(waited -> cancelRemaining())
                .compose(cancelled ->
                        loop.until(() -> outboxes.areEmpty() || settings.schedulers.isEmpty(), DELIVERY_GRACE))
                .compose(delivered -> outboxes.close())
                .compose(spooled -> announced)
                .compose(heard -> heartbeat.leave(seen.open() == 0))
                .eventually(this::release);
    }

    private Router calls() {
        BatchCalls batch = new BatchCalls(id, seen, runs, handlers::find);
        ExecutorEndpoint endpoint = new ExecutorEndpoint(loop, settings.tokens);
        Rehearsals rehearsals = new Rehearsals(loop, Wire.rehearsing(id), this::standIn);
        endpoint.serve(
                Wire.RUNS,
                RunBatch::fromJson,
                sent -> (rehearsals.includes(sent) ? rehearsals.calls() : batch).run(sent));
        endpoint.serve(Wire.RECALL, Recall::fromJson, batch::recall);
        endpoint.serve(Wire.ASK, Ask::fromJson, batch::ask);
        endpoint.serve(Wire.RECENT, Recent::fromJson, seen::recent);
        endpoint.serve(Wire.STOP, Stop::fromJson, batch::stop);
        endpoint.serve(Wire.HAND_BACK, HandBack::fromJson, batch::handBack);
        endpoint.serveLater(
                Wire.LOG_PAGE,
                LogRequest::fromJson,
                request -> logs.page(request, runs.holds(request.id())).map(page -> Reply.ok(page.toJson())));
        endpoint.serveWithoutBody(Wire.BEAT, () -> Reply.ok(registration().toJson()));
        endpoint.serve(Wire.IDLE_BEAT, JobRef::fromJson, stock::idleBeat);
        endpoint.serve(Wire.RUN, StockRun::fromJson, stock::run);
        endpoint.serve(Wire.TRIGGER, StockRun::fromJson, stock::run);
        endpoint.serve(Wire.KILL, JobRef::fromJson, stock::kill);
        endpoint.serveLater(
                Wire.LOG,
                StockLogRequest::fromJson,
                request ->
                        logs.lines(request, runs.holds(request.id())).map(page -> Reply.okWithPayload(page.toJson())));
        return endpoint.router();
    }

    /** The same parts as real runs go through, with handlers that do nothing and results that go nowhere. */
    private BatchCalls standIn(String instance) {
        SeenRuns rehearsed = new SeenRuns(loop.monotonicMillis());
        Outbox nowhere = new Outbox(
                loop,
                report -> Future.succeededFuture(report.toJson().toBuffer()).mapEmpty(),
                new Spool(disk, location.spool(), "rehearsal", 0),
                rehearsed);
        return new BatchCalls(
                instance,
                rehearsed,
                new RunLifecycle(loop, settings, rehearsed, workers, logs, new Outboxes(nowhere, nowhere)),
                request -> handlers.find(request).emptied());
    }

    private void opened(String advertised) {
        address = advertised;
        saveHighestId();
        LOG.info(
                "Executor of group {} is serving at {} with the handlers {}",
                settings.group,
                address,
                handlers.names());
        if (settings.logRetentionDays >= MIN_RETENTION_DAYS) {
            deleteOldLogs();
        }
        if (settings.schedulers.isEmpty()) {
            LOG.warn("No scheduler address is set, so this executor does not register and cannot report results");
        } else {
            outboxes.flush();
            heartbeat.beat();
        }
    }

    private void saveHighestId() {
        long highest = seen.highestId();
        if (highest > savedId) {
            savedId = highest;
            disk.execute(() -> location.highestId().raise(highest));
        }
        loop.after(SAVE_ID_EVERY_MS, this::saveHighestId);
    }

    private void deleteOldLogs() {
        Instant cutoff = loop.clock().instant().minus(Duration.ofDays(settings.logRetentionDays));
        disk.execute(() -> logFolder.deleteOlderThan(cutoff));
        loop.after(Duration.ofHours(1).toMillis(), this::deleteOldLogs);
    }

    private Registration registration() {
        return new Registration(
                settings.group,
                address,
                id,
                List.of(Wire.BATCH_FEATURE, Wire.MEMORY_FEATURE, Wire.SECRETS_FEATURE, Wire.REHEARSAL_FEATURE),
                handlers.names(),
                settings.scripts,
                runs.isDraining(),
                false,
                new Registration.Details(settings.labels, VERSION, runs.count(), List.of()));
    }

    private Future<Void> cancelRemaining() {
        runs.failAll(Phrase.of("executor.outlastedDrain", Durations.format(settings.drainTimeout)));
        return loop.until(() -> runs.count() == 0, CANCEL_GRACE).onSuccess(waited -> {
            if (runs.count() > 0) {
                LOG.warn("{} handlers ignored their cancellation; their runs will show as lost", runs.count());
            }
        });
    }

    private Future<Void> release() {
        workers.close();
        long highest = seen.highestId();
        return listener.close()
                .eventually(() -> disk.call(() -> {
                    location.highestId().raise(highest);
                    scripts.close();
                    logs.writeAll();
                    location.spool().lock().close();
                    return true;
                }))
                .andThen(released -> disk.close());
    }

    /** Daemons, so that a handler that never ends cannot keep the JVM from exiting. */
    private static ThreadFactory threads(Settings settings, String role) {
        AtomicInteger count = new AtomicInteger();
        return task -> {
            Thread thread = new Thread(task, "carillon-" + settings.group + "-" + role + "-" + count.incrementAndGet());
            thread.setDaemon(true);
            return thread;
        };
    }
}
