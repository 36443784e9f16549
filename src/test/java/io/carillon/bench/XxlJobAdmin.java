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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** XXL-JOB's management endpoints, in their form from 3.3.0 and in the one before. Version 3.2.0 mixes the two. */
final class XxlJobAdmin {
    private static final int PAGE = 100;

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
        return items(page("/jobgroup/pageList", Map.of("appname", name, "title", "")))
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

    void start(long job) {
        byId("/jobinfo/start", job);
    }

    long succeededRuns(long group) {
        JsonObject page =
                page("/joblog/pageList", Map.of("jobGroup", group, "jobId", 0, "logStatus", 1, "filterTime", ""));
        return page.getLong(newer ? "total" : "recordsFiltered");
    }

    /** Their logs go with them. */
    void removeJobs(long group) {
        Map<String, Object> filter =
                Map.of("jobGroup", group, "triggerStatus", -1, "jobDesc", "", "executorHandler", "", "author", "");
        for (List<Long> jobs = jobsOf(group, filter); !jobs.isEmpty(); jobs = jobsOf(group, filter)) {
            jobs.parallelStream().forEach(job -> byId(newer ? "/jobinfo/delete" : "/jobinfo/remove", job));
        }
    }

    void removeGroup(long group) {
        byId(newer ? "/jobgroup/delete" : "/jobgroup/remove", group);
    }

    /** Checks each job's group itself: what is listed here gets deleted. */
    private List<Long> jobsOf(long group, Map<String, Object> filter) {
        return items(page("/jobinfo/pageList", filter))
                .filter(job -> job.getLong("jobGroup") == group)
                .map(job -> job.getLong("id"))
                .toList();
    }

    private void byId(String path, long id) {
        call(path, Map.of(newer ? "ids[]" : "id", id));
    }

    private JsonObject page(String path, Map<String, Object> filter) {
        Map<String, Object> fields = new HashMap<>(filter);
        fields.putAll(newer ? Map.of("offset", 0, "pagesize", PAGE) : Map.of("start", 0, "length", PAGE));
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
