package io.carillon.flow;

import static io.carillon.testing.ApiClient.json;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.stream.Collectors;

/** The calls that tests of flows make again and again. */
record FlowApi(ApiClient api, String group) {
    long create(String name, String settings) {
        return api.post("flows", json(settings).put("group", group).put("name", name))
                .expect(201)
                .id();
    }

    long trigger(long flow, String order) {
        return api.post("flows/" + flow + "/trigger", json(order))
                .expect(202)
                .json()
                .getLong("flowRunId");
    }

    ApiReply order(long run, String verb, String body) {
        return api.post("flow-runs/" + run + "/" + verb, json(body));
    }

    JsonObject get(long run) {
        return api.get("flow-runs/" + run).expect(200).json();
    }

    JsonObject awaitState(long run, String state) {
        return ApiClient.await(() -> get(run), found -> found.getString("state").equals(state));
    }

    /** Waits for states such as {@code "succeeded running waiting"}. */
    JsonObject awaitSteps(long run, String states) {
        return ApiClient.await(() -> get(run), found -> states(found).equals(states));
    }

    static String states(JsonObject run) {
        return steps(run).stream().map(step -> step.getString("state")).collect(Collectors.joining(" "));
    }

    static JsonObject step(JsonObject run, String name) {
        return steps(run).stream()
                .filter(step -> step.getString("name").equals(name))
                .findFirst()
                .orElseThrow();
    }

    static List<JsonObject> steps(JsonObject run) {
        return ApiReply.objects(run.getJsonArray("steps"));
    }
}
