package io.carillon.bench;

import io.carillon.bench.TaskSystem.Task;
import io.carillon.client.TaskRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A steady stream of due tasks beside very many that are pending, which are read, moved and cancelled meanwhile. */
final class PendingTasks {
    private static final int PENDING_PER_DUE = 10_000;
    private static final int ROWS_PER_INSERT = 1_000_000;
    private static final int PEER_SECONDS = 10;
    private static final long CALLS_EVERY_MS = 100;

    private final int rate;
    private int rounds;

    private PendingTasks(int rate) {
        this.rate = rate;
    }

    static List<Row> run(Bench bench) {
        PendingTasks trial = new PendingTasks(bench.options.rate(1000));
        List<String> peers = TaskBacklog.onPeers(bench, peer -> trial.alone(peer, bench.options));
        try (CarillonTasks carillon = new CarillonTasks(bench)) {
            return trial.measure(carillon, bench.options, String.join("; ", peers));
        }
    }

    /** A peer has no other pending tasks, since its polling interval decides its lateness. */
    private String alone(TaskSystem peer, Options options) {
        peer.work();
        round(peer, options.warmup(true), () -> {});
        int seconds = Math.min(PEER_SECONDS, options.seconds(PEER_SECONDS));
        Count count = round(peer, seconds, () -> {});
        return Text.of("%s p99 %s%s", peer.name(), Text.time(count.p99()), faults(count));
    }

    private List<Row> measure(CarillonTasks carillon, Options options, String peers) {
        Stage stage = carillon.stage;
        int pending = rate * PENDING_PER_DUE;
        fill(carillon, pending);
        long bytes = stage.sql.number("select pg_total_relation_size('task')") / pending;
        carillon.work();
        round(carillon, options.warmup(false), new Calls(carillon, pending));
        int seconds = options.seconds(30);
        Calls calls = new Calls(carillon, pending);
        try (Profile profile = new Profile(stage, "pending-tasks")) {
            Map<String, Long> before = stage.cpuMicros();
            Count count = round(carillon, seconds, calls);
            String cpu = stage.cpuPerFire(before, count.started());
            String among = Text.of("%,d pending tasks", pending);
            return List.of(
                    new Row(
                            Text.of("%s, %,d due a second", among, rate),
                            "p99 25 ms in a 256 MB heap",
                            Text.of(
                                    "p50 %s, p99 %s%s; %d MB live",
                                    Text.time(count.p50()),
                                    Text.time(count.p99()),
                                    faults(count),
                                    Heap.liveMegabytes(stage)),
                            peers,
                            cpu,
                            count.p99() <= 25 && faults(count).isEmpty()),
                    calls.row("Read, move or cancel one of " + among),
                    Row.of("A pending task with its indexes", "200 bytes", bytes + " bytes", bytes <= 200));
        }
    }

    /** By SQL, through the indexes, as orders that come ten a second and expire a month later. */
    private static void fill(CarillonTasks carillon, int pending) {
        for (int from = 0; from < pending; from += ROWS_PER_INSERT) {
            carillon.stage.sql.execute("""
                    insert into task (job_id, key, at)
                    select %s, 'order-' || n, current_date + interval '30 days' + n * interval '100 ms'
                    from generate_series(%d, %d) n
                    """, carillon.job, from, Math.min(pending, from + ROWS_PER_INSERT) - 1);
        }
        // Tasks that came over days would have been vacuumed and written out long since.
        carillon.stage.sql.execute("vacuum analyze task");
        carillon.stage.sql.execute("checkpoint");
    }

    /** Submits tasks whose instants are spread evenly over the seconds, and waits for their starts. */
    private Count round(TaskSystem system, int seconds, Runnable meanwhile) {
        int tasks = rate * seconds;
        String prefix = "due-" + ++rounds + "-";
        system.watch(tasks);
        long first = Time.secondAfter(1 + tasks / (system instanceof TaskPeer ? 3000 : 10_000));
        for (int from = 0; from < tasks; from += TaskBacklog.BATCH) {
            system.submitAll(IntStream.range(from, Math.min(tasks, from + TaskBacklog.BATCH))
                    .mapToObj(slot -> Task.of(prefix, slot, first + slot * Time.SECOND / rate))
                    .toList());
        }
        for (long at = first; at < first + seconds * Time.SECOND; at = Math.max(Time.now(), at + CALLS_EVERY_MS)) {
            Time.sleepUntil(at);
            meanwhile.run();
        }
        Time.await("the tasks of " + system.name(), 200, () -> system.count().started() == tasks);
        return system.count();
    }

    private static String faults(Count count) {
        return (count.early() > 0 ? Text.of(", %,d early", count.early()) : "")
                + (count.doubled() > 0 ? Text.of(", %,d doubled", count.doubled()) : "");
    }

    /** Each turn reads one pending task at random, moves another and cancels a third. */
    private static final class Calls implements Runnable {
        private final List<Consumer<String>> kinds;
        private final List<List<Double>> millis = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        private final Random random = new Random();
        private final int pending;

        Calls(CarillonTasks carillon, int pending) {
            this.pending = pending;
            kinds = List.of(
                    key -> carillon.client.task(carillon.job, key).orElseThrow(),
                    key -> carillon.client.schedule(carillon.job, TaskRequest.in(key, Duration.ofDays(60))),
                    key -> carillon.client.cancel(carillon.job, key).orElseThrow());
        }

        @Override
        public void run() {
            for (int kind = 0; kind < kinds.size(); kind++) {
                Consumer<String> call = kinds.get(kind);
                millis.get(kind).add(Time.millisOf(() -> call.accept("order-" + random.nextInt(pending))));
            }
        }

        Row row(String workload) {
            List<Double> medians = millis.stream()
                    .map(each -> Text.median(
                            each.stream().mapToDouble(Double::doubleValue).toArray()))
                    .toList();
            return Row.of(
                    workload,
                    "median 5 ms",
                    String.join("; ", medians.stream().map(Text::time).toList()),
                    medians.stream().allMatch(median -> median <= 5));
        }
    }
}
