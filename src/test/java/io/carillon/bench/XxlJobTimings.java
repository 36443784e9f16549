package io.carillon.bench;

import io.carillon.bench.Stopwatch.Target;
import io.carillon.protocol.Registration;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunResult;
import io.carillon.protocol.StockCallback;
import io.carillon.protocol.StockRun;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;

/** The endpoints that stock XXL-JOB executors and management scripts call. */
final class XxlJobTimings {
    private static final Target CALL = Target.flat(100);
    private static final int EXECUTORS = 10;
    private static final int RESULTS = 100;
    private static final String PAGE = "start=0&length=100&";

    private final Estate estate;
    private final Stopwatch watch;
    private final String group;
    private final String token;
    private final Queue<RunResult> results = new ConcurrentLinkedQueue<>();
    private String cookie = "none=";

    XxlJobTimings(Estate estate, Stopwatch watch) {
        this.estate = estate;
        this.watch = watch;
        group = estate.named("stock");
        token = estate.newGroup(group);
    }

    void measure(LibraryTimings.Runs runs) {
        Vertx vertx = Vertx.vertx();
        try {
            int port = vertx.createHttpServer()
                    .requestHandler(this::accept)
                    .listen(0, "127.0.0.1")
                    .await()
                    .actualPort();
            watch.once(
                    "XXL-JOB: 10 executors register in turn", Target.growing(200), () -> register(Wire.REGISTRY, port));
            estate.awaitExecutors(group, EXECUTORS * estate.scale);
            callback();
            register(Wire.REGISTRY_REMOVE, port);
        } finally {
            vertx.close().await();
        }
        management(runs);
    }

    /** All the executors are paths of one server, which accepts every call and keeps each run's result for later. */
    private void accept(HttpServerRequest request) {
        request.body()
                .compose(body -> {
                    if (request.path().endsWith(Wire.RUN)) {
                        long id = StockRun.fromJson(body.toJsonObject()).run().id();
                        results.add(new RunResult(id, RunResult.State.SUCCEEDED, "done", 0, 0, null));
                    }
                    return Future.succeededFuture(Reply.ok().toJson().encode());
                })
                .onComplete(
                        request.response()::end, failure -> request.response().reset());
    }

    private void register(String path, int port) {
        for (int number = 0; number < EXECUTORS * estate.scale; number++) {
            String address = Text.of("http://127.0.0.1:%d/%d/", port, number);
            asExecutor(
                    path,
                    new Registration(group, address, null, List.of(), List.of(), List.of(), false, false).toJson());
        }
    }

    private void callback() {
        int count = RESULTS * estate.scale;
        estate.api.post(
                "/api/v1/jobs",
                new JsonArray(IntStream.range(0, count)
                        .mapToObj(number -> JsonObject.of("group", group, "name", "job-" + number, "handler", "settle"))
                        .toList()));
        watch.once("XXL-JOB: 100 triggered runs reach them", Target.growing(300), () -> {
            estate.post("jobs/bulk", JsonObject.of("action", "trigger", "filter", JsonObject.of("group", group)));
            Time.await("the stock executors' runs", 5, () -> results.size() >= count);
        });
        watch.once(
                "XXL-JOB: a callback of 100 results",
                Target.growing(100),
                () -> asExecutor(Wire.CALLBACK, new StockCallback(List.copyOf(results)).toJson()));
        estate.awaitQuiet();
    }

    private void management(LibraryTimings.Runs runs) {
        String user = estate.named("script");
        String password = UUID.randomUUID().toString();
        estate.post("users", JsonObject.of("name", user, "password", password, "administrator", true));
        cookie = form("login", "userName=" + user + "&password=" + password)
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow()
                .split(";", 2)[0];
        long groupId = estate.stage.sql.number("select id from job_group where name = '%s'", estate.group);
        String jobs = PAGE + "triggerStatus=-1&jobGroup=" + groupId;
        watch.repeated(
                "XXL-JOB: a page of jobs, groups or logs",
                CALL,
                () -> form("jobinfo/pageList", jobs),
                () -> form("jobinfo/pageList", jobs + "&jobDesc=nowhere"),
                () -> form("jobgroup/pageList", PAGE + "appname="),
                () -> form("joblog/pageList", PAGE + "jobId=0&logStatus=-1&jobGroup=" + groupId));
        String job = "id=" + estate.jobs[2];
        watch.repeated(
                "XXL-JOB: stop and start, or trigger a job",
                CALL,
                () -> List.of("jobinfo/stop", "jobinfo/start").forEach(path -> form(path, job)),
                () -> form("jobinfo/trigger", job));
        watch.repeated(
                "XXL-JOB: a group's 1,000 jobs, or a 1 MB log",
                Target.growing(200),
                () -> form("joblog/getJobsByGroup", "jobGroup=" + groupId),
                () -> form("joblog/logDetailCat", "fromLineNum=1&logId=" + runs.logged()));
    }

    private void asExecutor(String path, Object body) {
        accepted(estate.send("POST", path, body, Wire.TOKEN_HEADER, token, "Content-Type", Wire.CONTENT_TYPE));
    }

    private HttpResponse<String> form(String path, String fields) {
        return accepted(estate.send(
                "POST", "/" + path, fields, "Cookie", cookie, "Content-Type", "application/x-www-form-urlencoded"));
    }

    /** A refusal comes as HTTP 200. */
    private static HttpResponse<String> accepted(HttpResponse<String> response) {
        if (new JsonObject(response.body()).getInteger("code", Reply.OK) != Reply.OK) {
            throw new IllegalStateException(response.uri() + " was refused: " + response.body());
        }
        return response;
    }
}
