package io.carillon.cli;

import io.carillon.access.Principal;
import io.carillon.cli.feature.Sample;
import io.carillon.cli.host.CannotStart;
import io.carillon.executor.ExecutorOptions;
import io.carillon.executor.ExecutorVerticle;
import io.carillon.executor.RunContext;
import io.carillon.executor.RunFailure;
import io.carillon.executor.SampleHandlers;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.model.EndedRun;
import io.carillon.model.GroupSettings;
import io.carillon.service.Services;
import io.carillon.service.group.GroupInput;
import io.carillon.service.job.JobInput;
import io.carillon.service.job.JobSave;
import io.carillon.service.job.JobSaver;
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
    private static final Principal AUTHOR = Principal.administrator("demo");
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);
    private static final int BATCHES = 10;
    private static final long BATCH_MS = 300;

    /** Blocks. */
    void fill(Lifetime lifetime) {
        List.of(Sample.BILLING, Sample.REPORTS).forEach(group -> startExecutor(lifetime, group));
        List<JobSave> jobs = sampleJobs();
        CannotStart.await(
                "cannot add the sample jobs",
                services().change(AUTHOR, work -> services().jobSaver().save(work, jobs)));
        server.node().samples().forEach(sample -> CannotStart.await("cannot add the sample data", sample.add(AUTHOR)));
    }

    /** From now on, gives a line for each run that ends. */
    void showRuns(Consumer<String> terminal) {
        services().backend().ledger().addListener((tx, runs, fires) -> {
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
                        TIME.format(ended.storedAt().atZone(services().zone())),
                        Words.of(ended.state()),
                        ended.job().name(),
                        ended.outcome().message().lines().findFirst().orElse(""));
    }

    private void startExecutor(Lifetime lifetime, String group) {
        String token = CannotStart.await(
                        "cannot add the sample groups",
                        services()
                                .change(
                                        AUTHOR,
                                        work -> services()
                                                .groups()
                                                .create(work, new GroupInput(group, null, GroupSettings.DEFAULT))))
                .token();
        ExecutorOptions options = new ExecutorOptions()
                .scheduler(server.node().url())
                .group(group)
                .token(token)
                .port(0)
                .dataDir(directory.resolve("executors"))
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
                                    job.object(JobInput.FIELDS), services().zone())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Services services() {
        return server.node().parts().services();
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
