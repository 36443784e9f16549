package io.carillon.bench;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import io.carillon.bench.Stopwatch.Target;
import io.carillon.executor.ExecutorOptions;
import io.carillon.executor.ExecutorVerticle;
import io.carillon.executor.RunContext;
import io.carillon.executor.RunFailure;
import io.carillon.executor.StandaloneExecutor;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.util.Map;
import java.util.stream.IntStream;
import org.slf4j.LoggerFactory;

/** The executor library, embedded in the benchmark's own process. It stays up to serve the logs of its runs. */
final class LibraryTimings implements AutoCloseable {
    /** What the other interfaces look at: a run with a long log, and a fire whose shards all failed. */
    record Runs(String group, long logged, long shardedJob, long shardedFire) {}

    private static final int HANDLERS = 20;
    private static final int SHARDS = 100;

    /** About 1 MB. */
    private static final int LINES = 10_000;

    private final Estate estate;
    private final Stopwatch watch;
    private final String group;
    private final StandaloneExecutor executor;

    LibraryTimings(Estate estate, Stopwatch watch) {
        this.estate = estate;
        this.watch = watch;
        // The log goes to standard output, which is for the table.
        ((Logger) LoggerFactory.getLogger(ExecutorVerticle.class.getPackageName())).setLevel(Level.ERROR);
        group = estate.named("library");
        String token = estate.newGroup(group);
        long start = Time.now();
        executor = StandaloneExecutor.start(verticle(token));
        estate.awaitExecutors(group, 1);
        watch.note("Library: start with 20 handlers, until registered", Target.flat(1000), Time.now() - start);
    }

    Runs measure() {
        long logging = create("logging", 1);
        watch.once("Library: a run that logs 1 MB", Target.growing(300), () -> run(logging));
        long sharded = create("failing", SHARDS * estate.scale);
        watch.once("Library: a fire of 100 blocking shards", Target.growing(300), () -> run(sharded));
        long masking = estate.newJob(
                group,
                "masking",
                JsonObject.of(
                        "handler", "logging", "param", "${secret:LEDGER}", "labels", JsonObject.of("zone", "east")));
        watch.once(
                "Library: a run, routed by label, that logs 1 MB and masks a secret",
                Target.growing(300),
                () -> run(masking));
        return new Runs(
                group, lastRun(logging).getLong("id"), sharded, lastRun(sharded).getLong("fireId"));
    }

    @Override
    public void close() {
        watch.once("Library: drain and stop", Target.flat(2000), executor::close);
    }

    private ExecutorVerticle verticle(String token) {
        ExecutorVerticle verticle = new ExecutorVerticle(new ExecutorOptions()
                .scheduler(estate.api.base())
                .group(group)
                .token(token)
                .ip("127.0.0.1")
                .port(0)
                .labels(Map.of("zone", "east"))
                .secrets(name -> "the ledger's password")
                .dataDir(estate.stage.executors.directory().resolve(group)));
        IntStream.range(0, HANDLERS * estate.scale)
                .forEach(number -> verticle.handler("handler-" + number, run -> Future.succeededFuture()));
        return verticle.blockingHandler("logging", this::log).blockingHandler("failing", run -> {
            throw new RunFailure("The ledger is locked");
        });
    }

    private void log(RunContext run) {
        for (int line = 0; line < LINES * estate.scale; line++) {
            run.log("Settled account {} as of {}, with nothing left over", line, run.scheduledAt());
        }
    }

    private long create(String handler, int shards) {
        return estate.newJob(group, handler, JsonObject.of("handler", handler, "shards", shards));
    }

    private void run(long job) {
        estate.post("jobs/" + job + "/trigger", "{}");
        estate.awaitQuiet();
    }

    private JsonObject lastRun(long job) {
        return estate.get("runs?limit=1&job=" + job).getJsonArray("items").getJsonObject(0);
    }
}
