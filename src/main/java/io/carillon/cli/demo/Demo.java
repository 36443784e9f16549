package io.carillon.cli.demo;

import io.carillon.core.group.GroupSettings;
import io.carillon.core.run.EndedRun;
import io.carillon.executor.ExecutorOptions;
import io.carillon.executor.ExecutorVerticle;
import io.carillon.executor.RunContext;
import io.carillon.executor.RunFailure;
import io.carillon.executor.SampleHandlers;
import io.carillon.group.GroupInput;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.job.JobInput;
import io.carillon.job.JobSave;
import io.carillon.job.JobSaver;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.host.CannotStart;
import io.carillon.server.Lifetime;
import io.carillon.server.Server;
import io.carillon.server.Wiring;
import io.vertx.core.Future;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** Gives a running node its sample groups, executors and jobs. */
record Demo(Server server, Path directory) {
    static final String BILLING = "billing";
    static final String REPORTS = "reports";

    private static final Principal AUTHOR = Principal.administrator("demo");
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);
    private static final int BATCHES = 10;
    private static final long BATCH_MS = 300;

    /** Blocks. */
    void fill(Lifetime lifetime) {
        List.of(BILLING, REPORTS).forEach(group -> startExecutor(lifetime, group));
        List<JobSave> jobs = sampleJobs();
        CannotStart.await(
                "cannot add the sample jobs",
                wiring().backend()
                        .change(AUTHOR, work -> wiring().jobs().saver().save(work, jobs)));
        FlowSample flows = new FlowSample(wiring().backend(), wiring().jobs().saver(), wiring().flows());
        CannotStart.await("cannot add the sample flows", flows.add(AUTHOR));
        try {
            CannotStart.await("cannot add the sample night", new NightSample(wiring(), inbox()).add(AUTHOR));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** From now on, gives a line for each run that ends. */
    void showRuns(Consumer<String> terminal) {
        wiring().backend().ledger().addListener((tx, runs, fires) -> {
            tx.afterCommit(() -> server.vertx().executeBlocking(() -> {
                runs.forEach(ended -> terminal.accept(line(ended)));
                return runs;
            }));
            return Future.succeededFuture();
        });
    }

    private String line(EndedRun ended) {
        return "%s  %-10s %-22s %s"
                .formatted(
                        TIME.format(ended.storedAt().atZone(wiring().backend().zone())),
                        Words.of(ended.state()),
                        ended.job().name(),
                        ended.outcome().message().lines().findFirst().orElse(""));
    }

    private void startExecutor(Lifetime lifetime, String group) {
        String token = CannotStart.await(
                        "cannot add the sample groups",
                        wiring().backend()
                                .change(
                                        AUTHOR,
                                        work -> wiring().groups()
                                                .create(
                                                        work,
                                                        new GroupInput(group, null, GroupSettings.DEFAULT, false))))
                .token();
        ExecutorOptions options = new ExecutorOptions()
                .scheduler(server.node().url())
                .group(group)
                .token(token)
                .port(0)
                .dataDir(directory.resolve("executors"))
                .fileFolders(inbox().toString())
                .drainTimeout(Duration.ofSeconds(1));
        ExecutorVerticle executor = SampleHandlers.addTo(new ExecutorVerticle(options))
                .blockingHandler("batch", Demo::batch)
                .blockingHandler("flaky", Demo::flaky);
        lifetime.open(
                () -> CannotStart.await(
                        "cannot start an executor", server.vertx().deployVerticle(executor)),
                deployment -> server.vertx().undeploy(deployment).await());
    }

    private List<JobSave> sampleJobs() {
        try (InputStream yaml = Demo.class.getResourceAsStream("/conf/demo-jobs.yaml")) {
            return Value.of(new Load(LoadSettings.builder().build()).loadFromInputStream(yaml))
                    .list(
                            JobSaver.MAX_JOBS,
                            job -> JobSave.create(JobInput.read(
                                    JobInput.SHAPE.check(job),
                                    wiring().backend().zone())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path inbox() {
        return directory.resolve("inbox").toAbsolutePath();
    }

    private Wiring wiring() {
        return server.node().wiring();
    }

    private static void batch(RunContext run) throws InterruptedException {
        for (int batch = 1; batch <= BATCHES; batch++) {
            Thread.sleep(BATCH_MS);
            run.log("Shard {} of {}: batch {} of {} is done", run.shardIndex() + 1, run.shardTotal(), batch, BATCHES);
            run.progress(100 * batch / BATCHES, "Batch " + batch + " of " + BATCHES);
        }
        run.result("Shard " + (run.shardIndex() + 1) + " of " + run.shardTotal() + ": " + BATCHES + " batches");
    }

    private static void flaky(RunContext run) {
        if (run.attempt() == 1) {
            throw new RunFailure("The bank did not answer (a sample failure; the retry succeeds)");
        }
        run.result("Fetched at attempt " + run.attempt());
    }
}
