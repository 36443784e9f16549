package io.carillon.bench;

import static io.carillon.bench.ApiTimings.BULK;
import static io.carillon.bench.ApiTimings.CALL;
import static io.carillon.bench.ApiTimings.LARGE_CALL;

import io.carillon.bench.Stopwatch.Target;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.stream.IntStream;

/** Events, sub-flows, fan-outs and resources through the JSON API. */
final class NightApiTimings {
    /** What the other interfaces look at: a fan-out whose items stand in line for a resource. */
    record Line(String resource, long flowRun, long fire) {}

    private static final int EVENTS = 50;
    private static final int WAITING_RUNS = 100;
    private static final int SUB_FLOWS = 20;
    private static final int ITEMS = 1000;
    private static final int FAILING_ITEMS = 100;
    private static final int RESOURCES = 20;

    private final Estate estate;
    private final Stopwatch watch;
    private final String events;
    private final JsonObject today;

    NightApiTimings(Estate estate, Stopwatch watch) {
        this.estate = estate;
        this.watch = watch;
        events = "groups/" + estate.nightGroup + "/events";
        today = JsonObject.of("businessDate", "" + estate.today);
    }

    Line measure(LibraryTimings.Runs runs) {
        job("item", "nothing");
        events();
        subFlows();
        IntStream.range(0, RESOURCES * estate.scale)
                .forEach(number -> estate.post("resources", JsonObject.of("name", resource(number), "limit", 2)));
        fanOuts();
        resume(runs);
        return line();
    }

    /** Ends the line. Items that have started end only when they are released. */
    void cancel(Line line) {
        watch.once("API: cancel that fan-out, until it ends", BULK, () -> {
            estate.post("flow-runs/" + line.flowRun() + "/cancel", "{}");
            Time.await("the flow run to end", 20, () -> {
                estate.stage.executors.release();
                return estate.get("flow-runs/" + line.flowRun())
                        .getString("state")
                        .equals("cancelled");
            });
        });
    }

    private void events() {
        IntStream.range(0, EVENTS * estate.scale).forEach(number -> post("rates-" + number, "3.45%"));
        watch.repeated(
                "API: post and withdraw an event, or a page of them",
                CALL,
                () -> estate.delete(events + "/" + post("mistaken", "")),
                () -> estate.get(events),
                () -> estate.get(events + "?businessDate=" + estate.today));
        long flow = flow("waits", List.of(waitFor("open")));
        int runs = WAITING_RUNS * estate.scale;
        IntStream.range(0, runs).parallel().forEach(number -> trigger(flow));
        Time.await("the steps to wait", 20, () -> estate.stage.sql.number("select count(*) from flow_wait") == runs);
        watch.repeated(
                "API: a page of waiting flow runs",
                CALL,
                estate.reads("flow-runs?state=running", "flow-runs?flow=" + flow));
        watch.once("API: an event that 100 flow runs wait for, until they end", BULK, () -> {
            post("open", "");
            estate.awaitQuiet();
        });
    }

    private void subFlows() {
        estate.newJob(estate.nightGroup, "settle", JsonObject.of("handler", "nothing", "overlap", "allow"));
        flow("branch", List.of(JsonObject.of("name", "settle", "job", "settle")));
        long flow = flow(
                "branches",
                IntStream.range(0, SUB_FLOWS * estate.scale)
                        .mapToObj(number -> JsonObject.of("name", "branch-" + number, "flow", "branch"))
                        .toList());
        watch.once("API: a flow of 20 sub-flows, until it ends", BULK, () -> run(flow, "succeeded"));
    }

    private void fanOuts() {
        postList("items", ITEMS);
        job("shared", "nothing", resource(0));
        long atOnce = flow("at-once", fanOut("items", JsonObject.of("job", "item")));
        long limited = flow("limited", fanOut("items", JsonObject.of("job", "item", "parallel", 20)));
        long shared = flow("shared", fanOut("items", JsonObject.of("job", "shared")));
        watch.once("API: fan out 1,000 items and join", BULK, () -> run(atOnce, "succeeded"));
        watch.once("API: the same, 20 at a time", BULK, () -> run(limited, "succeeded"));
        // The `resource` workload's 500 a second.
        watch.once("API: the same behind a resource of 2", Target.growing(2000), () -> run(shared, "succeeded"));
    }

    private void resume(LibraryTimings.Runs runs) {
        postList("few", FAILING_ITEMS);
        long run = run(flow("failing", fanOut("few", JsonObject.of("job", runs.group() + "/failing"))), "failed");
        watch.once("API: resume a fan-out of 100 failed items, until they end", BULK, () -> {
            estate.post("flow-runs/" + run + "/resume", "{}");
            estate.awaitQuiet();
        });
    }

    private Line line() {
        String name = resource(1);
        String path = "resources/" + name;
        job("stuck", "hold", name);
        long run = trigger(flow("stuck", fanOut("items", JsonObject.of("job", "stuck"))));
        Time.await("the line", 100, () -> estate.get(path).getInteger("waiting") == ITEMS * estate.scale - 2);
        Time.await("its first items", 20, () -> estate.stage.executors.holding() == 2);
        long fire = estate.get("flow-runs/" + run)
                .getJsonArray("steps")
                .getJsonObject(1)
                .getJsonArray("fireIds")
                .getLong(0);
        watch.repeated(
                "API: edit, list or show resources, with 1,000 in line",
                CALL,
                () -> estate.put(path, JsonObject.of("name", name, "limit", 2, "description", "At " + Time.micros())),
                () -> estate.get("resources"),
                () -> estate.get(path));
        watch.repeated(
                "API: a live fan-out of 1,000, its timeline or its fire",
                LARGE_CALL,
                estate.reads("flow-runs/" + run, "fires/" + fire));
        return new Line(name, run, fire);
    }

    private static List<JsonObject> fanOut(String list, JsonObject work) {
        return List.of(
                waitFor(list),
                work.put("name", "part").put("after", list).put("shardsFrom", list),
                JsonObject.of("name", "join", "job", "item", "after", "part"));
    }

    private static JsonObject waitFor(String event) {
        return JsonObject.of("name", event, "waitFor", JsonObject.of("event", event));
    }

    private void postList(String event, int items) {
        post(event, IntStream.range(0, items * estate.scale).boxed().toList().toString());
    }

    private long post(String event, String message) {
        return estate.post(events, today.copy().put("name", event).put("message", message))
                .getJsonObject("event")
                .getLong("id");
    }

    private String resource(int number) {
        return estate.named("core-" + number);
    }

    private void job(String name, String handler, String... resources) {
        estate.newJob(
                estate.nightGroup,
                name,
                JsonObject.of("handler", handler, "resources", new JsonArray(List.of(resources))));
    }

    private long flow(String name, List<JsonObject> steps) {
        return estate.post(
                        "flows",
                        JsonObject.of("group", estate.nightGroup, "name", name, "overlap", "allow", "steps", steps))
                .getLong("id");
    }

    private long trigger(long flow) {
        return estate.post("flows/" + flow + "/trigger", today).getLong("flowRunId");
    }

    private long run(long flow, String outcome) {
        long run = trigger(flow);
        estate.awaitQuiet();
        JsonObject ended = estate.get("flow-runs/" + run);
        if (!ended.getString("state").equals(outcome)) {
            throw new IllegalStateException("A flow run has not " + outcome + ": " + ended.getString("message"));
        }
        return run;
    }
}
