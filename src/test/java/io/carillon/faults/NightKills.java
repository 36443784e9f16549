package io.carillon.faults;

import io.carillon.testing.ApiClient;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** A stream of nights, each with waits, a limited fan-out, a sub-flow and shared resources, while nodes are killed. */
final class NightKills implements Scenario {
    private static final int PARALLEL = 2;
    private static final int CORE_LIMIT = 3;
    private static final int MOST_UNDER_WAY = 20;
    private static final String UNDER_WAY = "select count(*) from live_run where job_id = ?";
    private static final LocalDate FIRST_DATE = LocalDate.of(2020, 1, 1);

    private final Map<String, Long> nights = new ConcurrentHashMap<>();
    private final Map<String, Long> eventSentAt = new ConcurrentHashMap<>();
    private List<Plan> jobs = List.of();

    @Override
    public void inject(Trial trial) {
        Api api = trial.cluster.api;
        jobs = trial.workload.create(List.of(
                Workload.Draft.onDemand("clear", Plan.Kind.STEP),
                Workload.Draft.onDemand("accrue", Plan.Kind.SHARDED_STEP),
                Workload.Draft.onDemand("print", Plan.Kind.STEP),
                Workload.Draft.onDemand("open", Plan.Kind.STEP)));
        api.call("POST", "/resources", JsonObject.of("name", "core", "limit", CORE_LIMIT));
        api.call("POST", "/resources", JsonObject.of("name", "printer", "limit", 1));
        share(api, jobs.get(0), 5, "core");
        share(api, jobs.get(1), 9, "core");
        share(api, jobs.get(2), 1, "printer", "core");
        share(api, jobs.get(3), 5, "printer");
        long cards = create(api, "cards", "{name: clear, job: clear}");
        create(api, "statements", "{name: print, job: print}");
        long night = create(api, "night", """
                {name: items, waitFor: {event: items}}, {name: cards, waitFor: {flow: cards}},
                {name: accrue, job: accrue, after: [items, cards], shardsFrom: items, parallel: %d},
                {name: statements, flow: statements, param: '${flowParam}', after: accrue},
                {name: open, job: open, after: statements}""".formatted(PARALLEL));
        String item = trial.workload.param(Plan.Kind.SHARDED_STEP, Start.NO_KEY);
        String items = new JsonArray(Collections.nCopies(Plan.Kind.SHARDED_STEP.shards, item)).encode();
        try (Ticker stream = new Ticker(2, 300, tick -> {
            // On a busy machine the stream would outrun its own resources, and the cluster could never catch up.
            Cluster.await("nights to end", () -> trial.cluster.database().number(UNDER_WAY, night) < MOST_UNDER_WAY);
            String key = "night-" + tick;
            String date = FIRST_DATE.plusDays(tick).toString();
            JsonObject order = JsonObject.of("param", key, "businessDate", date, "idempotencyKey", key);
            List<Runnable> calls = new ArrayList<>(List.of(
                    () -> nights.put(
                            key,
                            new JsonObject(api.call("POST", "/flows/" + night + "/trigger", order))
                                    .getLong("flowRunId")),
                    () -> api.call("POST", "/flows/" + cards + "/trigger", order),
                    () -> {
                        eventSentAt.put(key, TrueClock.now());
                        api.call(
                                "POST",
                                "/groups/" + Cluster.GROUP + "/events",
                                JsonObject.of("name", "items", "businessDate", date, "message", items));
                    }));
            Collections.rotate(calls, tick);
            calls.forEach(Runnable::run);
        })) {
            NodeKills.kill(trial, trial.size.pick(8, 3));
        }
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence);
        List<FlowCheck.Step> chain = new ArrayList<>();
        jobs.forEach(job -> chain.add(new FlowCheck.Step(job, List.copyOf(chain))));
        FlowCheck.check(chain, nights.keySet(), evidence.starts(), trial.verdict);
        evidence.starts().stream()
                .filter(start -> start.jobId() == jobs.get(1).id())
                .collect(Collectors.groupingBy(Start::key))
                .forEach((key, items) -> checkItems(key, items, trial.verdict));
        checkResource("core", CORE_LIMIT, jobs.subList(0, 3), trial, evidence);
        checkResource("printer", 1, jobs.subList(2, 4), trial, evidence);
        nights.forEach((key, id) -> {
            String state = trial.cluster.api.get("/flow-runs/" + id).getString("state");
            trial.verdict.require(
                    state.equals("succeeded"), Finding.Rule.UNFINISHED, key + " (" + id + ") is " + state);
        });
        trial.verdict.require(!nights.isEmpty(), Finding.Rule.NOT_TESTED, "No night was acknowledged");
        trial.verdict.note(nights.size() + " nights");
    }

    private void checkItems(String key, List<Start> items, Verdict verdict) {
        for (Start item : items) {
            long atOnce = atStartOf(item, items);
            verdict.require(atOnce <= PARALLEL, Finding.Rule.OVERLAP, key + " ran " + atOnce + " items at once");
            verdict.require(
                    item.startedAt() >= eventSentAt.get(key), Finding.Rule.EARLY, key + " went on before its event");
        }
    }

    private static void checkResource(String name, int limit, List<Plan> users, Trial trial, Evidence evidence) {
        List<Start> starts = evidence.starts().stream()
                .filter(start -> users.stream().anyMatch(job -> job.id() == start.jobId()))
                .toList();
        long most = starts.stream()
                .mapToLong(start -> atStartOf(start, starts))
                .max()
                .orElse(0);
        trial.verdict.require(most <= limit, Finding.Rule.OVERLAP, most + " runs held " + name + " at once");
        trial.verdict.require(most >= limit, Finding.Rule.NOT_TESTED, name + " was never full");
        JsonObject resource = trial.cluster.api.get("/resources/" + name);
        trial.verdict.require(
                resource.getLong("held") + resource.getLong("waiting") == 0,
                Finding.Rule.UNFINISHED,
                name + " is still held or awaited");
    }

    private static long atStartOf(Start start, List<Start> all) {
        return all.stream()
                .filter(other -> other.startedAt() <= start.startedAt() && other.endedAt() > start.startedAt())
                .count();
    }

    private static void share(Api api, Plan job, int priority, String... resources) {
        String path = "/jobs/" + job.id();
        api.call("PUT", path, api.get(path).put("resources", List.of(resources)).put("priority", priority));
    }

    private static long create(Api api, String name, String steps) {
        JsonObject flow = ApiClient.json("overlap: allow, steps: [" + steps + "]")
                .put("group", Cluster.GROUP)
                .put("name", name);
        return new JsonObject(api.call("POST", "/flows", flow)).getLong("id");
    }
}
