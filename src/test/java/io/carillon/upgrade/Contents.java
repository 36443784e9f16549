package io.carillon.upgrade;

import static io.carillon.testing.ApiClient.await;
import static io.carillon.testing.ApiClient.json;

import io.carillon.testing.ApiClient;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.List;

/** Stores a bit of everything through the API, and notes the secrets and ids that {@link UpgradeIT} needs. */
final class Contents {
    private static final String DEFINITIONS = """
            groups:
              - {name: billing, title: 结算, alerts: {channels: [ops], summaryEvery: 1s}}
              - {name: reports, allowedRanges: [127.0.0.0/8]}
            calendars:
              - {name: bank, workingWeek: mon-fri, holidays: [2027-01-01, 2027-10-01], workingDays: [2027-02-14]}
            jobs:
              - {group: billing, name: cron, handler: echo, schedule: {cron: "*/2 * * * * ?"}}
              - {group: billing, name: every, handler: echo, schedule: {every: 2s}, misfire: skip, overlap: allow}
              - {group: billing, name: delay, handler: echo, schedule: {delay: 1s}, route: failover}
              - {group: billing, name: at, handler: echo, schedule: {at: "2126-01-31T18:30:00+08:00"}}
              - group: billing
                name: month-end
                handler: echo
                schedule: {cron: "0 18 * * *", zone: Europe/Berlin, calendar: bank, workingDay: last, jitter: 5m}
                misfire: catch_up
                catchUpLimit: 2
                alerts: {deadline: 3h, runningLongerThan: 1h}
              - group: billing
                name: settle
                description: It's "quoted", 中文
                owner: treasury
                handler: echo
                param: 0123
                shards: 2
                children: [report]
              - {group: billing, name: report, handler: echo, param: 报告, route: broadcast}
              - {group: billing, name: broken, handler: fail, param: ledger is locked, retry: {max: 1, backoff: 100ms}}
              - {group: billing, name: retried, handler: fail, retry: {max: 1, backoff: 1h}}
              - {group: billing, name: slow, handler: sleep, param: 60000, timeout: 1s, overlap: skip}
              - {group: billing, name: deleted, handler: echo}
              - {group: billing, name: gated, script: {language: shell, source: "true"}}
              - group: reports
                name: paused
                handler: echo
                enabled: false
                schedule: {cron: "0 0 9 15 * ?", calendar: bank, onDayOff: previous}
            flows:
              - group: billing
                name: end-of-day
                schedule: {cron: "0 0 23 31 12 ? 2126"}
                businessDate: {workingDays: -1, calendar: bank}
                steps:
                  - {name: settle, job: settle, param: "${businessDate:yyyyMMdd}"}
                  - {name: report, job: report, after: [settle], approval: true, param: "${message:settle}"}
              - group: billing
                name: stuck
                ordered: true
                steps:
                  - {name: broken, job: broken}
                  - {name: report, job: report, after: [broken]}
            """;
    private static final String GATED = "echo before; until [ -e \"$GATE\" ]; do sleep 0.1; done; echo after";

    final JsonObject facts = new JsonObject();

    private final Installation installation;
    private final ApiClient api;
    private final List<String> paths = new ArrayList<>(List.of(
            "groups",
            "calendars/bank",
            "jobs",
            "flows",
            "users",
            "tokens",
            "alert-channels",
            "alert-deliveries?state=sent",
            "alerts?kind=failure",
            "audit?limit=1000",
            "runs?limit=1000&state=succeeded,failed,timed_out,killed,skipped,cancelled"));

    Contents(Installation installation, ApiClient api) {
        this.installation = installation;
        this.api = api;
    }

    void define() {
        JsonObject channel = json("name: ops, type: webhook, secret: signing-key, interval: 1s");
        api.post("alert-channels", channel.put("url", installation.receiver.url("/ops")))
                .expect(201);
        facts.put("groupToken", api.createGroup("billing"));
        api.withHeader("Content-Type", "application/yaml")
                .post("apply", DEFINITIONS)
                .expect(200);
        String gated = "jobs/" + job("gated");
        JsonObject script = JsonObject.of("language", "shell", "source", GATED);
        api.put(gated, api.get(gated).json().put("script", script)).expect(200);
        paths.add(gated + "/scripts");

        JsonObject login = json("name: ann, password: a long phrase");
        api.post("users", login.copy().mergeIn(json("roles: {billing: operator}")))
                .expect(201);
        installation.api(null).post("session", login).expect(200);
        facts.put("login", login);
        JsonObject token = json("name: deploy, roles: {billing: editor}, expiresIn: never");
        facts.put("apiToken", api.post("tokens", token).expect(201).json().getString("token"));
    }

    void makeHistory() {
        long settled = api.trigger(job("settle"), "idempotencyKey: first");
        api.awaitFire(settled, "succeeded");
        facts.put("keyedFire", settled);
        facts.put("loggedRun", ended("report", "param: 报告 one", "succeeded"));
        ended("deleted", "", "succeeded");
        api.delete("jobs/" + job("deleted")).expect(204);
        ended("broken", "", "failed");
        ended("slow", "", "timed_out");
        long killed = api.trigger(job("slow"), "at: '2126-01-01T00:00:00Z'");
        api.post("fires/" + killed + "/kill");
        api.awaitFire(killed, "cancelled");

        long approved = flowRun("end-of-day", "2027-01-29", "awaiting_approval");
        api.post("flow-runs/" + approved + "/approve", json("step: report, reason: checked"))
                .expect(200);
        awaitFlowRun(api, approved, "succeeded");
        for (String name : List.of("cron", "every", "delay")) {
            api.awaitRuns("state=succeeded&job=" + job(name), 1);
        }
    }

    /** Leaves work of each kind unfinished. */
    void startWork() {
        facts.put("awaitingFlowRun", flowRun("end-of-day", "2027-02-01", "awaiting_approval"));
        facts.put("failedFlowRun", flowRun("stuck", "2027-02-01", "blocked"));
        paths.add("fires/" + api.trigger(job("at"), "at: '2126-01-01T00:00:00Z', param: later"));
        api.trigger(job("retried"));
        api.awaitRuns("state=failed&job=" + job("retried"), 1);
        long running = api.trigger(job("gated"));
        api.awaitFire(running, "running");
        long queued = api.trigger(job("gated"));
        api.awaitFire(queued, "waiting");
        facts.put("spooledFire", running).put("queuedFire", queued);
        await(() -> api.get("alert-deliveries?state=sent").items(), sent -> !sent.isEmpty());
    }

    /** The calls whose replies are saved. */
    List<String> paths() {
        return paths;
    }

    static long id(ApiClient api, String list, String name) {
        return api.get(list).items().stream()
                .filter(item -> item.getString("name").equals(name))
                .findFirst()
                .orElseThrow()
                .getLong("id");
    }

    static JsonObject awaitFlowRun(ApiClient api, long id, String state) {
        return await(
                () -> api.get("flow-runs/" + id).json(),
                run -> run.getString("state").equals(state));
    }

    private long job(String name) {
        return id(api, "jobs", name);
    }

    private long ended(String job, String order, String state) {
        long fire = api.trigger(job(job), order);
        api.awaitFire(fire, state);
        return fire;
    }

    /** Triggers the flow, and waits until its last step has the state. */
    private long flowRun(String name, String date, String lastStep) {
        String flow = "flows/" + id(api, "flows", name);
        long id = api.post(flow + "/trigger", JsonObject.of("businessDate", date, "param", "north"))
                .expect(202)
                .json()
                .getLong("flowRunId");
        await(
                () -> api.get("flow-runs/" + id).json().getJsonArray("steps").getJsonObject(1),
                step -> step.getString("state").equals(lastStep));
        paths.addAll(List.of(flow, "flow-runs/" + id));
        return id;
    }
}
