package io.carillon.bench;

import io.carillon.input.Value;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/** Loads any running admin, XXL-JOB's or Carillon's, through XXL-JOB's own interfaces, and removes what it made. */
@Command(
        name = "xxl-job",
        description = "Measure a running XXL-JOB admin, or a Carillon node, through XXL-JOB's endpoints.")
final class XxlJobDriver implements Callable<Integer> {

    private static final int JOBS_CHECKED = 50;

    @Option(names = "--url", required = true, description = "The admin's address, with its context path.")
    private String url;

    @Option(names = "--user", required = true, description = "A user with the administrator's role.")
    private String user;

    @Option(names = "--password", required = true, description = "That user's password.")
    private String password;

    @Option(names = "--token", required = true, description = "The access token that the admin shares with executors.")
    private String token;

    @Option(
            names = "--rate",
            split = ",",
            defaultValue = "250,500,1000,2000,4000",
            showDefaultValue = Visibility.ALWAYS,
            description = "The ladder, in fires a second.")
    private List<Integer> rates;

    @Option(names = "--seconds", showDefaultValue = Visibility.ALWAYS, description = "The length of each step.")
    private int seconds = 30;

    @Option(
            names = "--warmup",
            showDefaultValue = Visibility.ALWAYS,
            description = "Seconds before each step. XXL-JOB takes up to 10 to start a job.")
    private int warmup = 15;

    @Option(
            names = "--host",
            showDefaultValue = Visibility.ALWAYS,
            description = "This machine's address, as the admin reaches it.")
    private String host = "127.0.0.1";

    @Option(
            names = "--period",
            showDefaultValue = Visibility.ALWAYS,
            description = "Seconds between a job's fires, 2 to 5. A shorter one needs fewer jobs.")
    private int period = 5;

    @Option(names = "--keep", description = "Leave the jobs running, for an installation that is thrown away.")
    private boolean keep;

    private volatile Tally tally = new Tally(new Window(0, 1, 1));
    private volatile boolean ending;
    private final List<Long> jobs = new ArrayList<>();

    @Override
    public Integer call() {
        Options.checkLoad(rates, seconds, warmup);
        new Value("--period", period).integer(2, 5);
        XxlJobAdmin admin = new XxlJobAdmin(url, user, password);
        String name = "bench-" + UUID.randomUUID().toString().substring(0, 8);
        StockStandIn executor = new StockStandIn(url, name, token, host, () -> tally);
        List<Row> rows = new ArrayList<>();
        try (Cleanup cleanup = new Cleanup()) {
            Vertx vertx = Vertx.vertx();
            cleanup.add(() -> vertx.close().await());
            String deployment = vertx.deployVerticle(executor).await();
            long group = admin.createGroup(name, executor.address(), token);
            cleanup.add(() -> {
                ending = true;
                if (keep) {
                    return;
                }
                Text.progress("removing the group %s and its jobs", name);
                admin.removeJobs(group);
                vertx.undeploy(deployment).await();
                admin.removeGroup(group);
            });
            Text.progress("group %s, through the %s form of the endpoints", name, admin.form());
            for (int rate : rates) {
                addJobs(admin, group, rate);
                Result step = measure(admin, group, executor, rate);
                rows.add(Row.held("Through XXL-JOB's endpoints", step));
                Text.progress("%s %s", step.summary(), executor.refusal());
                if (!step.held()) {
                    break;
                }
            }
        }
        System.out.print(Row.table(rows));
        return 0;
    }

    /** All are made before any starts, while the admin is least busy. */
    private void addJobs(XxlJobAdmin admin, long group, int rate) {
        long began = Time.now();
        List<Long> made = XxlJobAdmin.sideBySide(
                IntStream.range(jobs.size(), rate * period).boxed().toList(), number -> {
                    PhasedJob job = PhasedJob.numbered(number, period);
                    return unlessEnding(admin)
                            .createJob(group, "job-" + number, job.cron(), PhasedJob.HANDLER, job.param());
                });
        XxlJobAdmin.sideBySide(made, job -> unlessEnding(admin).start(job));
        jobs.addAll(made);
        Text.progress("%,d jobs made and started in %s", made.size(), Text.time((double) Time.now() - began));
    }

    private XxlJobAdmin unlessEnding(XxlJobAdmin admin) {
        if (ending) {
            throw new CancellationException("interrupted");
        }
        return admin;
    }

    private Result measure(XxlJobAdmin admin, long group, StockStandIn executor, int rate) {
        Window window = Window.after(warmup, seconds, rate);
        tally = new Tally(window);
        Count count = Trial.follow(() -> tally.count(Time.now()), window, window.end() + period * Time.SECOND, true);
        if (count.hopeless(window) && count.started() < window.fires()) {
            return new Result(window, count, true, 0, "");
        }
        Map<Long, Long> arrived = IntStream.range(0, JOBS_CHECKED)
                .mapToObj(place -> jobs.get((int) ((long) place * (jobs.size() - 1) / (JOBS_CHECKED - 1))))
                .distinct()
                .collect(Collectors.toMap(job -> job, executor::runs));
        Time.sleepUntil(Time.now() + Trial.STORE_WITHIN);
        long unstored = XxlJobAdmin.sideBySide(
                        List.copyOf(arrived.keySet()),
                        job -> Math.max(0, arrived.get(job) - admin.succeededRuns(group, job)))
                .stream()
                .mapToLong(Long::longValue)
                .sum();
        return new Result(window, tally.count(Time.now()), false, unstored, "");
    }
}
