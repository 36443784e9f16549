package io.carillon.bench;

import io.carillon.bench.Stopwatch.Target;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The JSON API. The changes come first, and leave the history that the reads then page through. */
final class ApiTimings {
    record Flow(long id, long run) {}

    private static final Target CALL = Target.flat(100);
    private static final Target LARGE_CALL = Target.growing(100);
    private static final Target BULK = Target.growing(1000);
    private static final int STEPS = 20;
    private static final int STEPS_ABREAST = 4;
    private static final int BACKFILL_DAYS = 30;
    private static final int FLOW_RUNS = 10;

    private final Estate estate;
    private final Stopwatch watch;

    ApiTimings(Estate estate, Stopwatch watch) {
        this.estate = estate;
        this.watch = watch;
    }

    Flow measure(LibraryTimings.Runs runs) {
        edits();
        repeats(runs);
        calendar();
        Flow flow = flow();
        reads(runs);
        return flow;
    }

    private void edits() {
        String job = "jobs/" + estate.jobs[1];
        watch.repeated(
                "API: edit, pause, resume or trigger a job",
                CALL,
                () -> put(job, estate.job(1).put("param", "at " + Time.micros())),
                () -> List.of("/pause", "/resume").forEach(action -> estate.post(job + action, "{}")),
                () -> estate.post(job + "/trigger", "{}"));
        watch.note(
                "API: pause or resume 1,000 jobs",
                BULK,
                Time.millisOf(() -> bulk("pause")),
                Time.millisOf(() -> bulk("resume")));
        watch.once("API: trigger 1,000 jobs, until they end", BULK, () -> {
            bulk("trigger");
            estate.awaitQuiet();
        });
    }

    private void repeats(LibraryTimings.Runs runs) {
        Instant now = Instant.now();
        watch.once("API: rerun 100 failed shards, until they end", BULK, () -> {
            estate.post(
                    "runs/rerun",
                    JsonObject.of("job", runs.shardedJob(), "from", "" + now.minusSeconds(3600), "to", now.toString()));
            estate.awaitQuiet();
        });
        watch.once(
                "API: backfill 30 days, until they end",
                BULK,
                () -> backfill("jobs/" + estate.jobs[1], BACKFILL_DAYS * estate.scale));
    }

    private void calendar() {
        LocalDate first = estate.today.withDayOfYear(1);
        String holidays = first.datesUntil(first.plusYears(estate.scale))
                .filter(day -> day.getDayOfMonth() % 12 == 1)
                .map(day -> day + ",Bank holiday,holiday\n")
                .collect(Collectors.joining());
        watch.once(
                "API: import a year's calendar that 100 jobs follow",
                Target.growing(300),
                () -> call("POST", "calendars/" + estate.calendar + "/import", holidays, "text/plain"));
        JsonObject schedule = JsonObject.of(
                "cron", "0 0 18 * * ?", "zone", "Europe/Berlin", "calendar", estate.calendar, "workingDay", "last");
        watch.repeated(
                "API: preview 12 month ends",
                LARGE_CALL,
                () -> estate.post(
                        "schedules/preview", JsonObject.of("schedule", schedule, "count", 12 * estate.scale)));
    }

    private Flow flow() {
        List<JsonObject> steps = IntStream.range(0, STEPS * estate.scale)
                .mapToObj(ApiTimings::step)
                .toList();
        JsonObject flow = JsonObject.of("group", estate.group, "name", "end-of-day", "steps", steps);
        long id = estate.post("flows", flow).getLong("id");
        String path = "flows/" + id;
        watch.repeated(
                "API: save a flow of 20 steps",
                LARGE_CALL,
                () -> put(path, flow.put("description", "Saved at " + Time.micros())));
        watch.once("API: backfill 10 days of that flow, until they end", BULK, () -> backfill(path, FLOW_RUNS));
        long run = estate.get(path).getJsonObject("lastRun").getLong("id");
        reading("API: a flow, its runs, or one run", LARGE_CALL, path, "flow-runs?flow=" + id, "flow-runs/" + run);
        return new Flow(id, run);
    }

    /** Each follows two steps of the layer before. */
    private static JsonObject step(int number) {
        int layerBefore = (number / STEPS_ABREAST - 1) * STEPS_ABREAST;
        List<String> after = IntStream.of(number, number + 1)
                .filter(each -> layerBefore >= 0)
                .mapToObj(each -> "step-" + (layerBefore + each % STEPS_ABREAST))
                .toList();
        return JsonObject.of("name", "step-" + number, "job", "job-" + number, "after", after);
    }

    private void reads(LibraryTimings.Runs runs) {
        reading("API: a page of jobs", CALL, "jobs", "jobs?q=nowhere", "jobs?recent=20", "jobs?state=failing");
        reading("API: a page of runs or of the audit", CALL, "runs", "runs?state=failed", "audit", "audit?who=nobody");
        reading(
                "API: groups, calendars, alerts or the cluster",
                CALL,
                "groups",
                "calendars/" + estate.calendar,
                "calendars/" + estate.calendar + "/years/" + estate.today.getYear(),
                "alerts",
                "cluster");
        reading("API: the overview", CALL, "overview/hours", "overview/attention", "overview/load");
        reading("API: a fire of 100 shards", LARGE_CALL, "fires/" + runs.shardedFire());
        String log = "runs/" + runs.logged() + "/log";
        watch.repeated(
                "API: a 1 MB log, whole or as events",
                Target.growing(200),
                read(log),
                () -> estate.send(
                        "GET", "/api/v1/" + log, "", "Authorization", bearer(), "Accept", "text/event-stream"));
        watch.repeated("API: `/metrics`", CALL, () -> estate.api.read("/metrics"));
    }

    private void reading(String feature, Target target, String... paths) {
        watch.repeated(feature, target, Arrays.stream(paths).map(this::read).toArray(Runnable[]::new));
    }

    private Runnable read(String path) {
        return () -> estate.api.read("/api/v1/" + path);
    }

    private void bulk(String action) {
        estate.post("jobs/bulk", JsonObject.of("action", action, "filter", JsonObject.of("group", estate.group)));
    }

    private void backfill(String path, int days) {
        LocalDate last = estate.today.minusDays(2);
        estate.post(path + "/backfill", JsonObject.of("from", "" + last.minusDays(days - 1), "to", "" + last));
        estate.awaitQuiet();
    }

    private void put(String path, JsonObject body) {
        call("PUT", path, body, "application/json");
    }

    private void call(String method, String path, Object body, String type) {
        estate.send(method, "/api/v1/" + path, body, "Authorization", bearer(), "Content-Type", type);
    }

    private String bearer() {
        return "Bearer " + estate.api.token();
    }
}
