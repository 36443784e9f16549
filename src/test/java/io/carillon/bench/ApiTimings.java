package io.carillon.bench;

import io.carillon.bench.Stopwatch.Target;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The JSON API. The changes come first, and leave the history that the reads then page through. */
final class ApiTimings {
    record Flow(long id, long run) {}

    static final Target CALL = Target.flat(100);
    static final Target LARGE_CALL = Target.growing(100);
    static final Target BULK = Target.growing(1000);

    private static final int STEPS = 20;
    private static final int STEPS_ABREAST = 4;
    private static final int BACKFILL_DAYS = 30;
    private static final int FLOW_RUNS = 10;
    private static final int HTTP_JOBS = 100;

    private final Estate estate;
    private final Stopwatch watch;

    ApiTimings(Estate estate, Stopwatch watch) {
        this.estate = estate;
        this.watch = watch;
    }

    Flow measure(LibraryTimings.Runs runs) {
        edits();
        repeats(runs);
        maintenance();
        fleet();
        credentials();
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
                () -> estate.put(job, estate.job(1).put("param", "at " + Time.micros())),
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
        watch.once("API: rerun a fire's 100 failed shards, until they end", BULK, () -> {
            estate.post("fires/" + runs.shardedFire() + "/rerun", JsonObject.of("onlyUnsuccessful", true));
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
                () -> importing("", holidays));
        CalendarFiles files = new CalendarFiles(estate);
        watch.repeated(
                "API: preview a year's iCalendar, CSV, JSON or `.xlsx`",
                Target.growing(300),
                Stream.of(files.iCalendar(), files.csv(), files.json(), files.workbook())
                        .<Runnable>map(file -> () -> importing("?dryRun=true&mode=replace", file))
                        .toArray(Runnable[]::new));
        JsonObject schedule = JsonObject.of(
                "cron", "0 0 18 * * ?", "zone", "Europe/Berlin", "calendar", estate.calendar, "workingDay", "last");
        watch.repeated(
                "API: preview 12 month ends",
                LARGE_CALL,
                () -> estate.post(
                        "schedules/preview", JsonObject.of("schedule", schedule, "count", 12 * estate.scale)));
    }

    private void importing(String query, Object file) {
        estate.call("POST", "calendars/" + estate.calendar + "/import" + query, file, "Content-Type", "text/plain");
    }

    /** An edit of the windows has a second to reach the node. */
    private void maintenance() {
        Instant now = Instant.now();
        setWindows(JsonArray.of(JsonObject.of("from", "" + now.minusSeconds(1), "until", "" + now.plusSeconds(3600))));
        Time.sleepUntil(Time.now() + Time.SECOND);
        bulk("trigger");
        Time.await(
                "runs to wait",
                20,
                () -> !estate.get("runs?state=waiting").getJsonArray("items").isEmpty());
        reading(
                "API: why 1,000 runs have not started",
                CALL,
                "runs?state=waiting",
                "runs?job=" + estate.jobs[2] + "&from=" + now.minusSeconds(3600),
                "jobs?state=waiting",
                "groups/" + estate.group,
                "overview/attention");
        watch.once("API: end their maintenance window, until they end", new Target(2000, 10_000), () -> {
            setWindows(JsonArray.of());
            estate.awaitQuiet();
        });
    }

    private void setWindows(JsonArray windows) {
        estate.post(
                "apply",
                JsonObject.of("groups", JsonArray.of(JsonObject.of("name", estate.group, "maintenance", windows))));
    }

    private void fleet() {
        String group = "groups/" + estate.group;
        JsonObject executor = JsonObject.of(
                "address",
                estate.get(group).getJsonArray("executors").getJsonObject(0).getString("address"));
        watch.repeated(
                "API: take an executor out of service and back",
                CALL,
                () -> List.of("/out-of-service", "/in-service")
                        .forEach(action -> estate.post(group + action, executor)));
    }

    /** The jobs are never run. */
    private void credentials() {
        String group = estate.named("team-0");
        String param = JsonObject.of(
                        "url",
                        "http://127.0.0.1/close?token=s3cret",
                        "headers",
                        JsonObject.of("Authorization", "Bearer s3cret"))
                .encode();
        JsonArray jobs = new JsonArray(IntStream.range(0, HTTP_JOBS * estate.scale)
                .mapToObj(number ->
                        JsonObject.of("group", group, "name", "call-" + number, "handler", "http", "param", param))
                .toList());
        watch.note(
                "API: create, list or export 100 jobs with hidden credentials",
                LARGE_CALL,
                Time.millisOf(() -> estate.api.post("/api/v1/jobs", jobs)),
                Time.millisOf(() -> walk("jobs?group=" + group)),
                Time.millisOf(estate.reads("export?group=" + group)[0]));
    }

    private void walk(String list) {
        String next = estate.get(list).getString("next");
        while (next != null) {
            next = estate.get(list + "&cursor=" + URLEncoder.encode(next, StandardCharsets.UTF_8))
                    .getString("next");
        }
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
                () -> estate.put(path, flow.put("description", "Saved at " + Time.micros())));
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
        String ofGroup = "?group=" + estate.group;
        reading("API: search jobs or flows", CALL, "jobs?q=job-99", "jobs" + ofGroup + "&q=nothing", "flows?q=end");
        watch.note(
                "API: every page of 1,000 jobs, or of their runs",
                BULK,
                Time.millisOf(() -> walk("jobs" + ofGroup)),
                Time.millisOf(() -> walk("runs" + ofGroup)));
        watch.repeated(
                "API: a page of runs in Chinese",
                CALL,
                () -> estate.call("GET", "runs?state=failed", "", "Accept-Language", "zh-CN"));
        reading("API: the overview", CALL, "overview/hours", "overview/attention", "overview/load");
        reading("API: a fire of 100 shards", LARGE_CALL, "fires/" + runs.shardedFire());
        String log = "runs/" + runs.logged() + "/log";
        watch.repeated(
                "API: a 1 MB log, whole or as events",
                Target.growing(200),
                estate.reads(log)[0],
                () -> estate.call("GET", log, "", "Accept", "text/event-stream"));
        watch.repeated("API: `/metrics`", CALL, () -> estate.api.read("/metrics"));
    }

    private void reading(String feature, Target target, String... paths) {
        watch.repeated(feature, target, estate.reads(paths));
    }

    private void bulk(String action) {
        estate.post("jobs/bulk", JsonObject.of("action", action, "filter", JsonObject.of("group", estate.group)));
    }

    private void backfill(String path, int days) {
        LocalDate last = estate.today.minusDays(2);
        estate.post(path + "/backfill", JsonObject.of("from", "" + last.minusDays(days - 1), "to", "" + last));
        estate.awaitQuiet();
    }
}
