package io.carillon.faults;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** A stream of flow runs, each a fork and a join with a sharded step, while nodes are killed. */
final class FlowKills implements Scenario {
    private static final int FLOWS = 12;

    private final Map<String, Long> acknowledged = new ConcurrentHashMap<>();
    private List<FlowCheck.Step> steps = List.of();

    @Override
    public void inject(Trial trial) {
        Api api = trial.cluster.api;
        steps = createSteps(trial.workload);
        List<Long> flows = IntStream.range(0, FLOWS)
                .mapToObj(i -> new JsonObject(api.call("POST", "/flows", flow("flow-" + i))).getLong("id"))
                .toList();
        try (Ticker stream = new Ticker(2, 300, tick -> trigger(api, flows.get(tick % FLOWS), "flow-run-" + tick))) {
            NodeKills.kill(trial, trial.size.pick(8, 3));
        }
    }

    @Override
    public void judge(Trial trial, Evidence evidence) {
        trial.demandAllRan(evidence);
        FlowCheck.check(steps, acknowledged.keySet(), evidence.starts(), trial.verdict);
        acknowledged.forEach((key, id) -> {
            String state = trial.cluster.api.get("/flow-runs/" + id).getString("state");
            trial.verdict.require(
                    state.equals("succeeded"), Finding.Rule.UNFINISHED, key + " (" + id + ") is " + state);
        });
        trial.verdict.require(!acknowledged.isEmpty(), Finding.Rule.NOT_TESTED, "No flow run was acknowledged");
        trial.verdict.note(acknowledged.size() + " flow runs of " + steps.size() + " steps");
    }

    /** Sent once: without a key, a repeat would be a second flow run. */
    private void trigger(Api api, long flow, String key) {
        api.attempt(api.nextNode(), "POST", "/flows/" + flow + "/trigger", new JsonObject().put("param", key), 2000)
                .ifPresent(reply -> acknowledged.put(key, new JsonObject(reply).getLong("flowRunId")));
    }

    private static List<FlowCheck.Step> createSteps(Workload workload) {
        List<Plan> jobs = workload.create(List.of(
                Workload.Draft.onDemand("cut-off", Plan.Kind.STEP),
                Workload.Draft.onDemand("interest", Plan.Kind.SHARDED_STEP),
                Workload.Draft.onDemand("fees", Plan.Kind.STEP),
                Workload.Draft.onDemand("ledger", Plan.Kind.STEP)));
        var cutOff = new FlowCheck.Step(jobs.get(0), List.of());
        var interest = new FlowCheck.Step(jobs.get(1), List.of(cutOff));
        var fees = new FlowCheck.Step(jobs.get(2), List.of(cutOff));
        return List.of(cutOff, interest, fees, new FlowCheck.Step(jobs.get(3), List.of(interest, fees)));
    }

    private JsonObject flow(String name) {
        JsonArray list = new JsonArray();
        for (FlowCheck.Step step : steps) {
            List<String> after =
                    step.after().stream().map(before -> before.job().name()).toList();
            list.add(new JsonObject()
                    .put("name", step.job().name())
                    .put("job", step.job().name())
                    .put("after", new JsonArray(after)));
        }
        return new JsonObject().put("group", Cluster.GROUP).put("name", name).put("steps", list);
    }
}
