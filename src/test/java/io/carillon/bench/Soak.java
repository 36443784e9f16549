package io.carillon.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A long steady load, cut into twelfths. A transaction holds a snapshot open through the fourth and fifth, which keeps
 * vacuum from clearing the live tables.
 */
final class Soak {
    private static final int PARTS = 12;
    private static final int OPENS = 3;
    private static final int CLOSES = 5;

    private record Sample(long heapMegabytes, long tableMegabytes) {}

    private Soak() {}

    static Row run(Bench bench) {
        int rate = bench.options.rate(10_000);
        int part = Math.max(1, bench.options.seconds(1800) / PARTS);
        Stage stage = bench.fresh(1, Heap.LOG_FLAG);
        stage.startNodes();
        stage.raiseTo(rate);
        Window window = Window.after(bench.options.warmup(false) + 2, part * PARTS, rate);
        CompletableFuture<List<Sample>> sampling = CompletableFuture.supplyAsync(() -> accompany(stage, window, part));
        Result result = Trial.patient(stage, "soak", () -> window);
        List<Sample> samples = sampling.join();

        double usual = Text.median(Arrays.copyOf(result.count().worstBySecond(), OPENS * part));
        double limit = Math.min(Time.SECOND, Math.max(100, 2 * usual));
        int recovery = result.count().secondsToSettle(CLOSES * part, limit, Math.min(10, part));
        List<Long> heap = samples.stream().map(Sample::heapMegabytes).toList();
        List<Long> tables = samples.stream().map(Sample::tableMegabytes).toList();
        String title = Text.of(
                "%,d s at %,d/s, with a transaction open for %d s", window.seconds(), rate, (CLOSES - OPENS) * part);
        return new Row(title, "none lost", result.summary(), "", result.cpu(), result.complete())
                .and(
                        "lateness recovers within 60 s",
                        (recovery < 0 ? "never" : "after " + recovery + " s") + " back under " + Text.time(limit),
                        recovery >= 0 && recovery <= 60)
                .and(
                        "heap and live tables stop growing",
                        "heap MB " + heap + "; live tables MB " + tables,
                        level(heap) && level(tables));
    }

    /** Opens and closes the transaction, and takes a sample at the end of each part. */
    private static List<Sample> accompany(Stage stage, Window window, int partSeconds) {
        List<Sample> samples = new ArrayList<>();
        try (Sql reader = new Sql(stage.database);
                Sql sizes = new Sql(stage.database)) {
            for (int part = 1; part <= PARTS; part++) {
                Time.sleepUntil(window.first() + part * partSeconds * Time.SECOND - 400);
                if (part == OPENS) {
                    reader.execute(
                            "begin isolation level repeatable read; select txid_current(), count(*) from job_group");
                } else if (part == CLOSES) {
                    reader.execute("commit");
                }
                samples.add(new Sample(Heap.liveMegabytes(stage), sizes.number("""
                        select sum(pg_total_relation_size(name::regclass))::bigint >> 20
                        from unnest(array['live_run', 'live_fire', 'job_schedule', 'job_change']) name
                        """)));
                Text.progress("soak, part %d of %d: %s", part, PARTS, samples.get(part - 1));
            }
        }
        return samples;
    }

    /** Whether the last three samples peak within a tenth, plus 2 MB of rounding, of the three before them. */
    private static boolean level(List<Long> samples) {
        return Collections.max(samples.subList(PARTS - 3, PARTS))
                <= 1.1 * Collections.max(samples.subList(PARTS - 6, PARTS - 3)) + 2;
    }
}
