package io.carillon.bench;

import io.vertx.core.json.JsonObject;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;

/** Many jobs and a small heap. Different jobs are due each second, so no cache of jobs can hold the working set. */
final class StoredJobs {
    /** Every zone's offset is a multiple of it, so a job's instants are the same in any zone. */
    private static final int PERIOD_SECONDS = 900;

    private static final int JOBS_PER_FIRE = 1000;
    private static final List<String> ZONES = List.of(
            "UTC",
            "Asia/Shanghai",
            "Asia/Kolkata",
            "Asia/Kathmandu",
            "Asia/Tokyo",
            "Europe/London",
            "Europe/Berlin",
            "America/New_York",
            "America/Sao_Paulo",
            "Australia/Adelaide",
            "Africa/Lagos");
    private static final List<String> ANY_DAY = List.of("* * * ?", "0-23 ? * SUN-SAT", "* 1-31 * ?", "*/1 * JAN-DEC ?");

    private StoredJobs() {}

    static Row run(Bench bench) {
        int rate = bench.options.rate(1000);
        int jobs = rate * JOBS_PER_FIRE;
        Stage stage = bench.fresh(1, "-Xmx256m", "-XX:+ExitOnOutOfMemoryError", Heap.LOG_FLAG);
        stage.startNodes();
        stage.use(Shape.PLAIN);
        double creation = Time.millisOf(() -> stage.create(jobs, number -> job(stage, number, rate)));
        Text.progress("created %,d jobs in %s", jobs, Text.time(creation));
        Result result = Trial.steady(stage, "stored", rate, bench.options.warmup(false), bench.options.seconds(30));
        return Row.held(Text.of("%,d stored jobs", jobs), result)
                .and(
                        "p99 25 ms in a 256 MB heap",
                        Heap.liveMegabytes(stage) + " MB live",
                        result.count().p99() <= 25);
    }

    /** Nine jobs in ten fire every quarter of an hour, each at a second of its own; the rest fire months from now. */
    private static JsonObject job(Stage stage, int number, int rate) {
        int slot = number / PERIOD_SECONDS;
        int second = number % 60;
        int minute = number % PERIOD_SECONDS / 60;
        String minutes =
                slot % 2 == 0 ? minute + "/15" : Text.of("%d,%d,%d,%d", minute, minute + 15, minute + 30, minute + 45);
        String cron = slot < rate
                ? second + " " + minutes + " " + ANY_DAY.get(slot / 2 % ANY_DAY.size())
                : Text.of(
                        "%d %d %d %d %d ?",
                        second,
                        minute,
                        slot % 24,
                        1 + number % 28,
                        LocalDate.now(ZoneOffset.UTC).plusMonths(3 + slot % 7).getMonthValue());
        return stage.job(number)
                .put("param", "" + slot)
                .put("schedule", JsonObject.of("cron", cron, "zone", ZONES.get(number % ZONES.size())));
    }
}
