package io.carillon.access;

import static io.carillon.testing.ApiClient.await;
import static io.carillon.testing.ApiClient.json;

import io.carillon.testing.ApiClient;
import io.carillon.testing.TestNode;
import io.vertx.core.http.HttpServer;
import io.vertx.core.json.JsonObject;
import java.util.Optional;
import java.util.regex.Pattern;

/** Real objects of every kind. Those of the group {@code payroll} have its name in all their text. */
final class Estate {
    static final String GROUP = "payroll";
    static final String HOOK_SECRET = "hook-signing-secret";
    static final String HOOK_PATH = "/hook-path-secret";

    private final TestNode node;
    private final ApiClient api;
    private final String hook;
    private final long endedRun;
    private int names;

    Estate(TestNode node) {
        this.node = node;
        api = node.api();
        HttpServer receiver = node.vertx()
                .createHttpServer()
                .requestHandler(request -> request.response().end())
                .listen(0, "127.0.0.1")
                .await();
        hook = "http://127.0.0.1:" + receiver.actualPort() + HOOK_PATH;
        node.executor(GROUP);
        api.createGroup("other");
        api.post("alert-channels", json(fill("name: ops, $channel"))).expect(201);
        api.put("groups/" + GROUP, json("alerts: {channels: [ops]}")).expect(200);
        api.post("calendars", json("name: shared")).expect(201);
        api.post("resources", json("name: shared, limit: 1")).expect(201);
        api.createJob(GROUP, "payroll-dated", "handler: echo, schedule: {cron: '0 0 0 * 1 ? 2090', calendar: shared}");
        endedRun = failedRun();
    }

    /** Replaces each {@code $kind} with an object of that kind, made for the purpose unless it cannot be used up. */
    String fill(String template) {
        return Pattern.compile("\\$(\\w+)")
                .matcher(template)
                .replaceAll(kind -> make(kind.group(1)).toString());
    }

    private Object make(String kind) {
        return switch (kind) {
            case "name" -> "n" + names++;
            case "job" -> job("handler: echo, param: payroll");
            case "dated" -> job("handler: echo, schedule: {cron: '0 0 0 1 1 ? 2020,2090'}");
            case "script" -> job("script: {language: shell, source: echo payroll}");
            case "version" -> node.database().number("select version from job_script order by job_id desc limit 1");
            case "command" -> job("handler: command, param: echo payroll");
            case "jobWithTask" -> {
                long job = job("handler: echo");
                api.put("jobs/" + job + "/tasks/payroll", json("in: 300d")).expect(200);
                yield job;
            }
            case "ended" -> endedRun;
            case "failed" -> failedRun();
            case "live" -> api.trigger(job("handler: echo"), "at: '2090-01-01T00:00:00Z'");
            case "steps" -> "steps: [{name: gate, approval: true}]";
            case "flow" -> flow();
            case "flowRun" -> flowRun();
            case "event" ->
                named("groups/payroll/events", "businessDate: '2020-01-01'")
                        .getJsonObject("event")
                        .getLong("id");
            case "alert" -> alert();
            case "channel" -> "type: webhook, url: '" + hook + "', secret: " + HOOK_SECRET;
            case "aChannel" -> named("alert-channels", "$channel").getString("name");
            case "calendar" -> named("calendars", "workingWeek: mon-fri").getString("name");
            case "resource" -> named("resources", "limit: 1").getString("name");
            case "group" -> named("groups", "title: spare").getString("name");
            case "user" -> named("users", "role: viewer").getLong("id");
            case "token" -> named("tokens", "role: viewer").getLong("id");
            case "session" ->
                People.createAndLogIn(node, fill("$name"), "")
                        .get("sessions")
                        .items()
                        .get(0)
                        .getLong("id");
            default -> throw new IllegalArgumentException(kind);
        };
    }

    private JsonObject named(String path, String fields) {
        return api.post(path, json(fill("name: $name, " + fields))).expect(201).json();
    }

    private long job(String settings) {
        return api.createJob(GROUP, fill("payroll-$name"), settings);
    }

    private long failedRun() {
        long fire = api.trigger(job("handler: fail, param: payroll"));
        api.awaitFire(fire, "failed");
        return fire;
    }

    private long flow() {
        return api.post(
                        "flows",
                        json(
                                fill(
                                        "group: payroll, name: payroll-$name, $steps, schedule: {cron: '0 0 0 1 1 ? 2020,2090'}")))
                .expect(201)
                .id();
    }

    private long flowRun() {
        long id = api.post("flows/" + flow() + "/trigger").expect(202).json().getLong("flowRunId");
        await(() -> api.get("flow-runs/" + id).text(), text -> text.contains("awaiting_approval"));
        return id;
    }

    private long alert() {
        Long run = failedRun();
        return await(
                        () -> api.get("alerts").items().stream()
                                .filter(alert -> run.equals(alert.getLong("runId")))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow()
                .getLong("id");
    }
}
