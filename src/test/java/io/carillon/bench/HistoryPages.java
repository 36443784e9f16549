package io.carillon.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.json.JsonObject;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times pages of a large history and of a long job list through the API. A row shows the slowest page of its kind. */
final class HistoryPages {
    private static final int GROUPS = 20;
    private static final int WARMUP_CALLS = 20;
    private static final int CALLS = 11;
    private static final String RUNS = "/api/v1/runs?limit=50";
    private static final String JOBS = "/api/v1/jobs?limit=50";

    private HistoryPages() {}

    static List<Row> run(Bench bench) {
        int rows = Math.max(1000, bench.options.rate(10_000_000));
        int jobs = Math.max(GROUPS, rows / 100);
        Stage stage = bench.fresh(1);
        stage.startNodes();
        String group =
                stage.use(new Shape(GROUPS, 0, false, 0, Shape.PLAIN.fields())).get(3);
        JsonObject yearly = JsonObject.of(
                "cron",
                "0 30 2 1 " + LocalDate.now(ZoneOffset.UTC).plusMonths(6).getMonthValue() + " ?");
        long[] ids = stage.create(jobs, number -> stage.job(number).put("schedule", yearly));
        double loading = Time.millisOf(new HistoryLoader(stage, rows, ids[0], jobs)::load);
        Text.progress("loaded %,d runs in %s", rows, Text.time(loading));

        Http api = stage.api();
        try (Profile profile = new Profile(stage, "history")) {
            return List.of(
                    slowest(api, Text.of("Any page of %,d history rows", rows), runPages(api, group, ids)),
                    slowest(api, "The dashboard's totals", totals(group)),
                    slowest(
                            api,
                            Text.of("Any page of %,d jobs", jobs),
                            withNextPages(
                                    api,
                                    Stream.of(JOBS, JOBS + "&group=" + group, JOBS + "&q=999", JOBS + "&recent=32"))));
        }
    }

    /** The last day and the whole month, for all groups and for one. */
    private static List<String> totals(String group) {
        String hours = "/api/v1/overview/hours";
        String month = hours + "?from="
                + Instant.now().minus(Duration.ofDays(HistoryLoader.DAYS)).truncatedTo(ChronoUnit.HOURS);
        return List.of(hours, month, month + "&group=" + group, "/api/v1/overview/attention");
    }

    /** A busy job and a quiet one; common, rare and absent states; and a day in the middle. */
    private static List<String> runPages(Http api, String group, long[] jobs) {
        Instant middle =
                Instant.now().minus(Duration.ofDays(HistoryLoader.DAYS / 2)).truncatedTo(ChronoUnit.SECONDS);
        String day = "&from=" + middle.minus(Duration.ofDays(1)) + "&to=" + middle;
        return withNextPages(
                api,
                Stream.of(
                                "",
                                "&job=" + jobs[1],
                                "&job=" + jobs[jobs.length - 1],
                                "&group=" + group,
                                "&state=succeeded",
                                "&state=failed",
                                "&state=lost",
                                "&state=killed",
                                "&group=" + group + "&state=failed",
                                "&job=" + jobs[1] + "&state=failed",
                                day,
                                day + "&group=" + group)
                        .map(filter -> RUNS + filter));
    }

    private static List<String> withNextPages(Http api, Stream<String> firstPages) {
        return firstPages
                .flatMap(page -> Stream.concat(
                        Stream.of(page),
                        Stream.ofNullable(api.get(page).getString("next"))
                                .map(cursor -> page + "&cursor=" + URLEncoder.encode(cursor, UTF_8))))
                .toList();
    }

    private static Row slowest(Http api, String title, List<String> paths) {
        Map<String, Double> first = new HashMap<>();
        paths.forEach(path -> first.put(path, Time.millisOf(() -> api.read(path))));
        IntStream.range(0, WARMUP_CALLS).forEach(round -> paths.forEach(api::read));
        Map<String, Double> medians = new HashMap<>();
        for (String path : paths) {
            medians.put(
                    path,
                    Text.median(IntStream.range(0, CALLS)
                            .mapToDouble(call -> Time.millisOf(() -> api.read(path)))
                            .toArray()));
            Text.progress(
                    "%s (at first %s), %,d bytes: %s",
                    Text.time(medians.get(path)),
                    Text.time(first.get(path)),
                    api.read(path).length(),
                    path);
        }
        Map.Entry<String, Double> worst = Collections.max(medians.entrySet(), Map.Entry.comparingByValue());
        String page = worst.getKey().replaceFirst("cursor=.*", "cursor=...");
        return Row.of(
                title,
                "20 ms",
                Text.of("%s for the slowest of %d, `%s`", Text.time(worst.getValue()), paths.size(), page),
                worst.getValue() <= 20);
    }
}
