package io.carillon.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.carillon.protocol.Reply;
import io.carillon.protocol.Wire;
import io.vertx.core.json.JsonObject;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** XXL-JOB's management endpoints, in their form from 3.3.0 and in the one before. Version 3.2.0 mixes the two. */
final class XxlJobAdmin {
    private static final int PAGE = 10_000;
    private static final int CALLERS = 8;

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(new CookieManager())
            .connectTimeout(Duration.ofSeconds(5))
            .build();
    private final String url;
    private final boolean newer;

    XxlJobAdmin(String url, String user, String password) {
        this.url = url;
        Map<String, Object> login = Map.of("userName", user, "password", password);
        HttpResponse<String> response = send("/auth/doLogin", login);
        // An older admin redirects the unknown path to its login page, or does not find it.
        accepted("login", response.statusCode() == 200 ? response : send("/login", login));
        newer = call(
                        "/jobgroup/pageList",
                        Map.of("offset", 0, "pagesize", 1, "start", 0, "length", 1, "appname", "", "title", ""))
                .containsKey("code");
    }

    String form() {
        return newer ? "3.3" : "older";
    }

    /** With a fixed address, which takes effect at once; a registration would take up to 30 s. An admin with one token for all ignores the token. */
    long createGroup(String name, String address, String token) {
        call(
                newer ? "/jobgroup/insert" : "/jobgroup/save",
                Map.of(
                        "appname",
                        name,
                        "title",
                        "Benchmark",
                        "addressType",
                        1,
                        "addressList",
                        address,
                        "accessToken",
                        token));
        return items(page("/jobgroup/pageList", Map.of("appname", name, "title", ""), PAGE))
                .filter(group -> name.equals(group.getString("appname")))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("The admin does not list the new group " + name))
                .getLong("id");
    }

    long createJob(long group, String name, String cron, String handler, String param) {
        Map<String, Object> job = new HashMap<>(Map.of(
                "jobGroup",
                group,
                "jobDesc",
                name,
                "author",
                "benchmark",
                "executorHandler",
                handler,
                "executorParam",
                param));
        job.putAll(
                Map.of("scheduleType", "CRON", "scheduleConf", cron, "jobCron", cron, "misfireStrategy", "DO_NOTHING"));
        job.putAll(Map.of(
                "executorRouteStrategy", "FIRST", "executorBlockStrategy", "SERIAL_EXECUTION", "glueType", "BEAN"));
        job.putAll(Map.of("executorTimeout", 0, "executorFailRetryCount", 0, "glueRemark", "benchmark"));
        return Long.parseLong(
                call(newer ? "/jobinfo/insert" : "/jobinfo/add", job).getString(newer ? "data" : "content"));
    }

    JsonObject start(long job) {
        return byId("/jobinfo/start", job);
    }

    /** By job, since 3.3.2 lists no group's runs, and Carillon counts only the newest 100,000 of a list. */
    long succeededRuns(long group, long job) {
        JsonObject page =
                page("/joblog/pageList", Map.of("jobGroup", group, "jobId", job, "logStatus", 1, "filterTime", ""), 1);
        return page.getLong(newer ? "total" : "recordsFiltered");
    }

    /** Makes the calls from several threads, as each one mostly waits for a commit. */
    static <T, R> List<R> sideBySide(List<T> items, Function<T, R> call) {
        ExecutorService callers = Executors.newFixedThreadPool(CALLERS);
        try {
            return items.stream()
                    .map(item -> CompletableFuture.supplyAsync(() -> call.apply(item), callers))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
        } finally {
            callers.shutdownNow();
        }
    }

    /**
     * Their logs go with them. An older admin searches its whole log table for each job that it removes, so there the
     * jobs are stopped and the group's logs cleared first.
     */
    void removeJobs(long group) {
        if (!newer) {
            untilNoJob(group, 1, "/jobinfo/stop");
            call("/joblog/clearLog", Map.of("jobGroup", group, "jobId", 0, "type", 9));
        }
        untilNoJob(group, -1, newer ? "/jobinfo/delete" : "/jobinfo/remove");
    }

    private void untilNoJob(long group, int status, String path) {
        Map<String, Object> filter =
                Map.of("jobGroup", group, "triggerStatus", status, "jobDesc", "", "executorHandler", "", "author", "");
        for (List<Long> jobs = jobsOf(group, filter); !jobs.isEmpty(); jobs = jobsOf(group, filter)) {
            sideBySide(jobs, job -> byId(path, job));
        }
    }

    void removeGroup(long group) {
        byId(newer ? "/jobgroup/delete" : "/jobgroup/remove", group);
    }

    /** Checks each job's group itself: what is listed here gets deleted. */
    private List<Long> jobsOf(long group, Map<String, Object> filter) {
        return items(page("/jobinfo/pageList", filter, PAGE))
                .filter(job -> job.getLong("jobGroup") == group)
                .map(job -> job.getLong("id"))
                .toList();
    }

    private JsonObject byId(String path, long id) {
        return call(path, Map.of(newer ? "ids[]" : "id", id));
    }

    private JsonObject page(String path, Map<String, Object> filter, int size) {
        Map<String, Object> fields = new HashMap<>(filter);
        fields.putAll(newer ? Map.of("offset", 0, "pagesize", size) : Map.of("start", 0, "length", size));
        JsonObject reply = call(path, fields);
        return newer ? reply.getJsonObject("data") : reply;
    }

    private static Stream<JsonObject> items(JsonObject page) {
        return page.getJsonArray("data").stream().map(JsonObject.class::cast);
    }

    private JsonObject call(String path, Map<String, Object> fields) {
        return accepted(path, send(path, fields));
    }

    private HttpResponse<String> send(String path, Map<String, Object> fields) {
        String form = fields.entrySet().stream()
                .map(field -> URLEncoder.encode(field.getKey(), UTF_8) + "="
                        + URLEncoder.encode(field.getValue().toString(), UTF_8))
                .collect(Collectors.joining("&"));
        return Http.send(
                client,
                HttpRequest.newBuilder(URI.create(Wire.url(url, path)))
                        .timeout(Duration.ofMinutes(1))
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(HttpRequest.BodyPublishers.ofString(form))
                        .build());
    }

    private static JsonObject accepted(String what, HttpResponse<String> response) {
        if (response.statusCode() != 200) {
            throw new IllegalStateException(response.uri() + " gave HTTP " + response.statusCode()
                    + ". Does --url end in the admin's context path?");
        }
        JsonObject reply = new JsonObject(response.body());
        if (reply.getInteger("code", Reply.OK) != Reply.OK) {
            throw new IllegalStateException("The admin refused " + what + ": " + reply.getString("msg"));
        }
        return reply;
    }
}
