package io.carillon.bench;

import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What a user has at one size: groups, a calendar, and a group of daily jobs with an executor. */
final class Estate {
    private static final int GROUPS = 20;
    private static final int JOBS = 1000;
    private static final List<String> ZONES = List.of("UTC", "Asia/Shanghai", "Europe/Berlin", "America/New_York");

    final Stage stage;
    final Http api;
    final int scale;
    final LocalDate today = LocalDate.now(ZoneOffset.UTC);
    final String calendar;
    final String group;
    final long[] jobs;

    /** Has an executor too, and takes the tasks, waits and fan-outs. */
    final String nightGroup;

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    Estate(Stage stage, int scale) {
        this.stage = stage;
        this.scale = scale;
        api = stage.api();
        calendar = named("bank");
        IntStream.range(0, GROUPS * scale).forEach(number -> newGroup(named("team-" + number)));
        post("calendars", JsonObject.of("name", calendar));
        nightGroup = stage.use(Shape.PLAIN).get(0);
        group = stage.use(Shape.of(JsonObject.of("handler", "nothing"))).get(0);
        jobs = stage.create(JOBS * scale, this::job);
    }

    /** A name that the other size does not use. */
    String named(String name) {
        return name + "-x" + scale;
    }

    /** Every tenth follows the calendar. */
    JsonObject job(int number) {
        JsonObject schedule = JsonObject.of(
                "cron", Text.of("0 %d %d * * ?", number % 60, number % 24), "zone", ZONES.get(number % ZONES.size()));
        return stage.job(number)
                .put("description", "Settles the accounts of branch " + number)
                .put("schedule", number % 10 == 0 ? schedule.put("calendar", calendar) : schedule);
    }

    /** Gives its token. */
    String newGroup(String name) {
        return post("groups", JsonObject.of("name", name)).getString("token");
    }

    JsonObject get(String path) {
        return api.get("/api/v1/" + path);
    }

    JsonObject post(String path, Object body) {
        return new JsonObject(api.post("/api/v1/" + path, body));
    }

    long newJob(String inGroup, String name, JsonObject settings) {
        return post("jobs", settings.copy().put("group", inGroup).put("name", name))
                .getLong("id");
    }

    Runnable[] reads(String... paths) {
        return Arrays.stream(paths)
                .<Runnable>map(path -> () -> api.read("/api/v1/" + path))
                .toArray(Runnable[]::new);
    }

    void put(String path, JsonObject body) {
        call("PUT", path, body, "Content-Type", "application/json");
    }

    void delete(String path) {
        call("DELETE", path, "", "Accept", "application/json");
    }

    void call(String method, String path, Object body, String header, String value) {
        send(method, "/api/v1/" + path, body, "Authorization", "Bearer " + api.token(), header, value);
    }

    /** For the methods and headers that {@link Http} lacks. */
    HttpResponse<String> send(String method, String path, Object body, String... headers) {
        HttpResponse<String> response = Http.send(
                client,
                HttpRequest.newBuilder(URI.create(api.base() + path))
                        .timeout(Duration.ofMinutes(2))
                        .headers(headers)
                        .method(
                                method,
                                body instanceof byte[] bytes
                                        ? BodyPublishers.ofByteArray(bytes)
                                        : BodyPublishers.ofString(body.toString()))
                        .build());
        if (response.statusCode() / 100 != 2) {
            throw new IllegalStateException(path + " gave " + response.statusCode() + " " + response.body());
        }
        return response;
    }

    void awaitExecutors(String name, int count) {
        Time.await(
                "the executors of " + name,
                5,
                () -> get("groups/" + name).getJsonArray("executors").size() == count);
    }

    void awaitHistory(long job, int runs) {
        Time.await(
                "the runs of job " + job,
                20,
                () -> stage.sql.number("select count(*) from run where job_id = %d", job) >= runs);
    }

    /** Until no run is live but those that schedules have written ahead. */
    void awaitQuiet() {
        Time.await(
                "the runs to end",
                10,
                () -> stage.sql
                        .column("select id from live_run where trigger <> 'schedule' limit 1")
                        .isEmpty());
    }
}
