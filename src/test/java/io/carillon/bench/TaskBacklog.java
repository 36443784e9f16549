package io.carillon.bench;

import io.carillon.bench.TaskSystem.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Submits tasks in batches and one at a time, and then lets the batches, which are all due, be worked off. */
final class TaskBacklog {
    static final int BATCH = 1000;

    private static final int BATCH_THREADS = 4;
    private static final int SINGLE_THREADS = 64;
    private static final long LATER = Duration.ofDays(1).toMillis();
    private static final long PEER_SUBMITS = 15 * Time.SECOND;
    private static final long PEER_WORKS = 20 * Time.SECOND;
    private static final long OWN_LIMIT = 240 * Time.SECOND;

    /** Rates are tasks a second. */
    private record Figures(String system, double batched, double single, double worked, int backlog, Count count) {}

    private final Options options;
    private final int size;
    private int waiting;
    private long stored;
    private String cpu = "";

    private TaskBacklog(Options options) {
        this.options = options;
        size = options.rate(1_000_000);
    }

    /** Measures each chosen peer in turn, with nothing else running. */
    static <T> List<T> onPeers(Bench bench, Function<TaskSystem, T> measure) {
        bench.close();
        List<T> figures = new ArrayList<>();
        for (String name : List.of(DbSchedulerPeer.NAME, JobRunrTasks.NAME)) {
            if (bench.options.systems.contains(name)) {
                try (TaskSystem peer = name.equals(JobRunrTasks.NAME)
                        ? new JobRunrTasks(bench.postgres)
                        : new DbSchedulerTasks(bench.postgres)) {
                    figures.add(measure.apply(peer));
                }
            }
        }
        return figures;
    }

    static List<Row> run(Bench bench) {
        TaskBacklog trial = new TaskBacklog(bench.options);
        List<Figures> peers = onPeers(bench, peer -> trial.measure(peer, PEER_SUBMITS, () -> trial.workOff(peer)));
        try (CarillonTasks carillon = new CarillonTasks(bench)) {
            return trial.rows(trial.measure(carillon, OWN_LIMIT, () -> trial.workOffAll(carillon)), peers);
        }
    }

    private Figures measure(TaskSystem system, long submitMillis, DoubleSupplier working) {
        long due = Time.now();
        AtomicInteger batches = new AtomicInteger();
        AtomicInteger backlog = new AtomicInteger();
        double millis = together(BATCH_THREADS, submitMillis, () -> {
            int from = batches.getAndIncrement() * BATCH;
            List<Task> batch = IntStream.range(from, Math.min(size, from + BATCH))
                    .mapToObj(slot -> Task.of("order-", slot, due))
                    .toList();
            if (!batch.isEmpty()) {
                system.submitAll(batch);
            }
            return backlog.addAndGet(batch.size()) < size && !batch.isEmpty();
        });
        AtomicInteger singles = new AtomicInteger();
        BooleanSupplier one = () -> {
            system.submit(Task.of("later-", singles.incrementAndGet(), due + LATER));
            return true;
        };
        together(SINGLE_THREADS, options.warmup(true) * Time.SECOND, one);
        int warm = singles.get();
        double singleMillis = together(SINGLE_THREADS, options.seconds(10) * Time.SECOND, one);
        waiting = backlog.get();
        system.watch(size);
        Figures figures = new Figures(
                system.name(),
                backlog.get() * 1000.0 / millis,
                (singles.get() - warm) * 1000.0 / singleMillis,
                working.getAsDouble(),
                backlog.get(),
                system.count());
        Text.progress(
                "%s: %,.0f/s in batches, %,.0f/s singly; %,d of %,d started at %,.0f/s",
                system.name(),
                figures.batched(),
                figures.single(),
                figures.count().started(),
                figures.backlog(),
                figures.worked());
        return figures;
    }

    /** A peer is timed from its first start, and for a while only. */
    private double workOff(TaskSystem peer) {
        peer.work();
        Time.await("a first task of " + peer.name(), 10, () -> peer.count().started() > 0);
        long begin = Time.now();
        Time.within(PEER_WORKS, 50, () -> peer.count().started() == waiting);
        long millis = Math.max(1, Time.now() - begin);
        return peer.finished() * 1000.0 / millis;
    }

    /** Carillon is timed from the call that resumes the job until the last result is in history. */
    private double workOffAll(CarillonTasks carillon) {
        Stage stage = carillon.stage;
        try (Profile profile = new Profile(stage, "tasks")) {
            Map<String, Long> before = stage.cpuMicros();
            double millis = Time.millisOf(() -> {
                carillon.work();
                Time.within(
                        OWN_LIMIT,
                        100,
                        () -> carillon.count().started() == waiting
                                && stage.sql
                                        .column("select id from live_run limit 1")
                                        .isEmpty());
            });
            cpu = stage.cpuPerFire(before, waiting);
            stored = carillon.finished();
            return stored * 1000.0 / millis;
        }
    }

    private List<Row> rows(Figures own, List<Figures> peers) {
        double best = peers.stream().mapToDouble(Figures::worked).max().orElse(0);
        return List.of(
                submitting(Text.of("Submitting tasks in batches of %,d", BATCH), 50_000, own, peers, Figures::batched),
                submitting(
                        Text.of("Submitting tasks one at a time from %d threads", SINGLE_THREADS),
                        15_000,
                        own,
                        peers,
                        Figures::single),
                new Row(
                        Text.of("%,d tasks due at once, until their results are stored", size),
                        "25,000/s, and 3x the better peer",
                        Text.of(
                                "%,.0f/s; %,d stored, %,d doubled",
                                own.worked(), stored, own.count().doubled()),
                        beside(own, peers, Figures::worked),
                        cpu,
                        own.worked() >= Math.max(25_000, 3 * best)
                                && stored == size
                                && own.count().doubled() == 0));
    }

    private static Row submitting(
            String workload, int target, Figures own, List<Figures> peers, ToDoubleFunction<Figures> rate) {
        return new Row(
                workload,
                Text.of("%,d/s", target),
                Text.of("%,.0f/s", rate.applyAsDouble(own)),
                beside(own, peers, rate),
                "",
                rate.applyAsDouble(own) >= target);
    }

    private static String beside(Figures own, List<Figures> peers, ToDoubleFunction<Figures> rate) {
        return peers.stream()
                .map(peer -> Text.of(
                        "%s %,.0f/s (%.1fx)",
                        peer.system(), rate.applyAsDouble(peer), rate.applyAsDouble(own) / rate.applyAsDouble(peer)))
                .collect(Collectors.joining("; "));
    }

    /** Repeats the step on each thread until it gives false or the time is up, and gives the milliseconds that took. */
    private static double together(int threads, long limitMillis, BooleanSupplier step) {
        long end = Time.now() + limitMillis;
        Runnable repeating = () -> {
            boolean more = true;
            while (more && Time.now() < end) {
                more = step.getAsBoolean();
            }
        };
        return Time.millisOf(() -> Stream.generate(
                        () -> CompletableFuture.runAsync(repeating, work -> new Thread(work).start()))
                .limit(threads)
                .toList()
                .forEach(CompletableFuture::join));
    }
}
