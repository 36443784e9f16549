package io.carillon.flow;

import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.http.Authenticator;
import io.carillon.testing.ApiClient;
import io.carillon.testing.TestNode;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class FlowPermissionTest {
    private static final Map<String, Principal> PEOPLE = new ConcurrentHashMap<>();
    private static TestNode node;
    private static ApiClient admin;

    @BeforeAll
    static void start() {
        node = TestNode.start(
                Map.of(),
                Authenticator.bearer(token -> Future.succeededFuture(Optional.ofNullable(PEOPLE.get(token)))));
        admin = node.api();
        admin.createGroup("bank");
        node.executor("cards");
        admin.createJob("cards", "settle", "handler: echo, param: private");
        admin.createJob("bank", "shell", "handler: command, param: 'ls ${flowParam}'");
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    private static ApiClient with(Map<String, Role> roles) {
        Map<Integer, Role> byId = new HashMap<>();
        roles.forEach((group, role) ->
                byId.put((int) node.database().number("select id from job_group where name = ?", group), role));
        String token = "person-" + PEOPLE.size();
        PEOPLE.put(token, new Principal(token, false, null, byId, false));
        return node.api(token);
    }

    @Test
    void aStepOfAnotherGroupTakesAnOperatorThere() {
        ApiClient local = with(Map.of("bank", Role.EDITOR));
        ApiClient both = with(Map.of("bank", Role.EDITOR, "cards", Role.OPERATOR));
        JsonObject settings = json("group: bank, name: across, steps: [{name: a, job: cards/settle}]");
        local.post("flows", settings).problem(400, "steps[0].job");
        with(Map.of("bank", Role.EDITOR, "cards", Role.VIEWER))
                .post("flows", settings)
                .expect(403);
        long flow = both.post("flows", settings).expect(201).id();

        local.post("flows/" + flow + "/trigger").expect(403);
        local.post("flows/" + flow + "/backfill", json("from: '2024-01-01', to: '2024-01-01'"))
                .expect(403);
        FlowApi allowed = new FlowApi(both, "bank");
        long run = allowed.trigger(flow, "");
        assertThat(allowed.awaitState(run, "succeeded").encode()).contains("private");
        assertThat(local.get("flow-runs/" + run).expect(200).text()).doesNotContain("private");
        local.post("flow-runs/" + run + "/rerun", json("step: a")).expect(403);
        local.post("fires/" + run + "/rerun").expect(403);
        both.post("fires/" + run + "/rerun").expect(202);

        ApiClient stranger = with(Map.of("cards", Role.EDITOR));
        stranger.get("flow-runs/" + run).expect(404);
        stranger.post("flow-runs/" + run + "/cancel").expect(404);
        stranger.put("flows/" + flow, settings.copy().put("group", "cards")).expect(404);
        assertThat(stranger.get("flow-runs").items()).isEmpty();
    }

    @Test
    void aFlowIsNoWayToChangeACommand() {
        ApiClient editor = with(Map.of("bank", Role.EDITOR));
        editor.post("flows", json("group: bank, name: own, steps: [{name: a, job: shell, param: id}]"))
                .expect(403);
        long flow = new FlowApi(admin, "bank").create("command", "steps: [{name: a, job: shell}]");
        editor.post("flows/" + flow + "/trigger", json("param: other")).expect(403);
        editor.post("flows/" + flow + "/trigger").expect(202);
    }

    @Test
    void anOperatorsParameterDoesNotReachACommandThroughAStepsMessage() {
        ApiClient operator = with(Map.of("bank", Role.OPERATOR));
        admin.createJob("bank", "relay", "handler: echo");
        String steps =
                "steps: [{name: a, job: relay, param: '%s'}, {name: b, job: shell, after: a, param: '${message:a}'}]";
        FlowApi flows = new FlowApi(admin, "bank");
        long relaying = flows.create("relaying", steps.formatted("${flowParam}"));
        long fixed = flows.create("fixed", steps.formatted("date"));

        operator.post("flows/" + relaying + "/trigger", json("param: other")).expect(403);
        operator.post("flows/" + relaying + "/trigger").expect(202);
        long earlier = new FlowApi(operator, "bank").trigger(fixed, "param: other");

        admin.post("fires/" + earlier + "/kill").expect(202);
        ApiClient.await(
                () -> admin.get("fires/" + earlier).json().getString("state"), Set.of("cancelled", "killed")::contains);
        admin.put(
                        "flows/" + fixed,
                        json(steps.formatted("${flowParam}"))
                                .put("group", "bank")
                                .put("name", "fixed"))
                .expect(200);
        operator.post("fires/" + earlier + "/rerun").expect(403);
    }

    @Test
    void anOperatorsParameterDoesNotBecomeACommandWhenTheJobDoes() {
        ApiClient operator = with(Map.of("bank", Role.OPERATOR));
        long job = admin.createJob("bank", "turning", "handler: echo");
        long fire = operator.trigger(job, "param: id, at: '2999-01-01T00:00:00Z'");
        JsonObject command = json("group: bank, name: turning, handler: command, param: date");
        admin.put("jobs/" + job, command).problem(409, "handler");
        admin.post("fires/" + fire + "/kill");
        admin.awaitFire(fire, "cancelled");
        admin.put("jobs/" + job, command).expect(200);
        operator.post("fires/" + fire + "/rerun").expect(403);
    }

    @Test
    void changingACalendarTakesAnEditorInEveryGroupThatUsesIt() {
        ApiClient editor = with(Map.of("bank", Role.EDITOR));
        editor.post("calendars", json("name: shared")).expect(201);
        admin.createJob(
                "cards", "daily", "handler: echo, enabled: false, schedule: {cron: '@daily', calendar: shared}");
        assertThat(editor.put("calendars/shared", json("workingWeek: sun-thu")).problem(403, null))
                .contains("a job of another group");
        assertThat(editor.get("calendars/shared").json().getJsonArray("usedBy")).isEmpty();
        with(Map.of("bank", Role.OPERATOR))
                .post("calendars", json("name: other"))
                .expect(403);
    }
}
