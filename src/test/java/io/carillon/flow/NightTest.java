package io.carillon.flow;

import static io.carillon.flow.FlowApi.states;
import static io.carillon.flow.FlowApi.step;
import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.ApiClient;
import io.carillon.testing.ApiReply;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Waits, sub-flows, timeouts, second persons and projections. */
class NightTest extends FlowBank {
    @Test
    void anEventIsKeptIfEarlyHarmlessIfRepeatedAndReachesTheNextStep() {
        long flow = flows.create(
                "rates", "steps: [{name: w, waitFor: {event: rates}}, {name: use, job: inputs, after: w}]");
        long late = flows.trigger(flow, "businessDate: '2026-01-01'");
        JsonObject waiting = awaitStep(late, "w", step -> step.getString("waitingFor") != null);
        assertThat(waiting.getString("state")).isEqualTo("waiting");
        assertThat(waiting.getString("waitingFor")).isEqualTo("Waits for the event \"rates\" of 2026-01-01");

        post("rates", "2026-01-02", "early").expect(201);
        assertThat(post("rates", "2026-01-02", "again").expect(200).json().getBoolean("duplicate"))
                .isTrue();
        assertThat(states(flows.get(late))).isEqualTo("waiting waiting");
        post("rates", "2026-01-01", "7.1").expect(201);

        assertThat(step(flows.awaitState(late, "succeeded"), "use").getString("message"))
                .isEqualTo("7.1");
        assertThat(step(flows.awaitState(flows.trigger(flow, "businessDate: '2026-01-02'"), "succeeded"), "use")
                        .getString("message"))
                .isEqualTo("early");
        long id = api.get("groups/bank/events?businessDate=2026-01-02")
                .items()
                .get(0)
                .getLong("id");
        api.delete("groups/bank/events/" + id).expect(204);
        post("rates", "2026-01-02", "corrected").expect(201);
    }

    @Test
    void aWaitFailsAtItsLimitWaitsAfreshOnResumeAndCanBeReleased() {
        long id = flows.trigger(
                flows.create(
                        "limit",
                        "steps: [{name: w, waitFor: {event: never, timeout: 50ms}}, {name: x, waitFor: {event: nor}}]"),
                "");
        assertThat(step(flows.awaitSteps(id, "failed waiting"), "w").getString("message"))
                .startsWith("Waited 50ms in vain for the event \"never\"");

        flows.order(id, "release", "step: x").problem(400, "reason");
        flows.order(id, "release", "step: w, reason: late").problem(409, null);
        JsonObject released = flows.order(id, "release", "step: x, reason: came by fax")
                .expect(200)
                .json();
        assertThat(step(released, "x").getString("note")).isEqualTo("Released by admin-token: came by fax");
        post("never", released.getString("businessDate"), "");
        flows.order(id, "resume", "").expect(200);

        flows.awaitState(id, "succeeded");
        assertThat(node.database().number("select count(*) from flow_wait where flow_run_id = ?", id))
                .isZero();
    }

    @Test
    void aRunThatWaitsForItsTurnSaysWhy() {
        long flow = flows.create("turns", "steps: [{name: w, waitFor: {event: turn}}]");
        long first = flows.trigger(flow, "");
        awaitStep(first, "w", step -> step.getString("waitingFor") != null);
        long second = flows.trigger(flow, "");

        ApiClient.await(() -> flows.get(second).getString("message"), message -> message.endsWith("fire " + first));
        assertThat(api.get("flow-runs?state=waiting&flow=" + flow)
                        .items()
                        .get(0)
                        .getString("message"))
                .endsWith("fire " + first);
        api.post("cluster/hold").expect(200);
        String held = flows.get(second).getString("message");
        api.post("cluster/release").expect(200);
        assertThat(held).startsWith("All firing is held");
    }

    @Test
    void aWaitForAFileCanBeReleased() {
        api.createJob("bank", "arrival", "handler: file, param: '" + inbox + "/${businessDate}.csv'");
        long id = flows.trigger(
                flows.create(
                        "file",
                        "steps: [{name: w, job: arrival}, {name: g, job: gate, param: file}, {name: z, job: echo, after: w}]"),
                "");
        assertThat(step(flows.awaitSteps(id, "running running waiting"), "w").getBoolean("releasable"))
                .isTrue();

        flows.order(id, "release", "step: g, reason: no").problem(409, null);
        flows.order(id, "release", "step: w, reason: none today").expect(200);

        assertThat(step(flows.awaitSteps(id, "skipped running succeeded"), "w").getString("note"))
                .endsWith("none today");
        gate("file").complete();
        flows.awaitState(id, "succeeded");
    }

    @Test
    void aStepWaitsForAnotherFlowsSuccessOnItsDateAndForATime() {
        api.createGroup("cards");
        long cards = new FlowApi(api, "cards").create("close", "steps: [{name: a, job: bank/echo}]");
        String soon = LocalTime.now(ZoneOffset.ofHours(8))
                .plusHours(2)
                .truncatedTo(ChronoUnit.MINUTES)
                .toString();
        long id = flows.trigger(flows.create("after-cards", """
                businessDate: {zone: Asia/Shanghai}, steps: [{name: today, waitFor: {flow: cards/close}},
                {name: before, waitFor: {flow: cards/close, days: -1}}, {name: late, waitFor: {time: '%s'}}]""".formatted(soon)), "businessDate: '2026-03-02'");

        flows.trigger(cards, "businessDate: '2026-03-01'");
        JsonObject run = flows.awaitSteps(id, "waiting succeeded waiting");
        assertThat(step(run, "late").getString("waitingFor")).endsWith("T" + soon + ":00+08:00");
        assertThat(api.delete("flows/" + cards).problem(409, null)).contains("bank/after-cards");
        flows.trigger(cards, "businessDate: '2026-03-02'");
        flows.awaitSteps(id, "succeeded succeeded waiting");

        node.database().execute("update flow_wait set until = now() where flow_run_id = ?", id);
        flows.awaitState(id, "succeeded");
    }

    /** Two operators act at once on a run and its sub-flow. Whatever is accepted, no work succeeds twice. */
    @Test
    void operatorsAtRandomNeverRepeatWorkOrStopANightForGood() {
        long seed = Long.getLong("seed", System.nanoTime());
        flows.create("part", """
                overlap: allow, steps: [{name: list, job: echo, param: '["${flowParam}a", "${flowParam}b", "${flowParam}c"]'},
                {name: each, job: work, after: list, shardsFrom: list, parallel: 2}]""");
        long flow = flows.create("whole", """
                overlap: allow, steps: [{name: sub, flow: part, param: '${flowParam}'}, {name: own, job: work, param: '${flowParam}d'},
                {name: end, job: work, param: '${flowParam}e', after: [sub, own]}]""");
        for (int round = 0; round < Integer.getInteger("rounds", 2); round++) {
            String key = "random" + round;
            List<String> broken = List.of(key + "a", key + "c", key + "d");
            BROKEN.addAll(broken);
            long id = flows.trigger(flow, "param: " + key);
            long sub = step(flows.awaitState(id, "failed"), "sub").getLong("flowRunId");
            Stream.of(seed + round, -seed - round)
                    .map(Random::new)
                    .map(random -> CompletableFuture.runAsync(
                            () -> {
                                for (int turn = 0; turn < 15; turn++) {
                                    if (random.nextInt(8) == 0) {
                                        BROKEN.remove(broken.get(random.nextInt(3)));
                                    }
                                    assertThat(actAtRandom(random, id, sub).status())
                                            .as("seed %s", seed)
                                            .isIn(200, 202, 409);
                                }
                            },
                            work -> new Thread(work).start()))
                    .toList()
                    .forEach(CompletableFuture::join);

            BROKEN.removeAll(broken);
            ApiClient.await(
                    () -> flows.order(id, "resume", "").status() + flows.get(id).getString("state"),
                    "409succeeded"::equals);
            assertThat(Stream.of("a#0", "b#1", "c#2", "d#0", "e#0").map(work -> SUCCESSES.get(key + work)))
                    .as("seed %s", seed)
                    .containsOnly(1);
        }
    }

    private static ApiReply actAtRandom(Random random, long outer, long sub) {
        long run = random.nextBoolean() ? outer : sub;
        if (random.nextInt(3) > 0) {
            return flows.order(run, random.nextInt(3) == 0 ? "pause" : "resume", "");
        }
        long fire = lastFire(flows.get(run), run == outer ? "own" : "each");
        return api.post("fires/" + fire + "/rerun", json("onlyUnsuccessful: true"));
    }

    @Test
    void aSubFlowGoesOnWhereItFailedWhicheverRunIsResumed() {
        flows.create(
                "branch",
                "steps: [{name: a, job: work, param: 'a${flowParam}'}, {name: b, job: work, param: 'b${flowParam}', after: a}]");
        long flow = flows.create(
                "head",
                "steps: [{name: sub, flow: branch, param: '${businessDate:dd}'}, {name: z, job: echo, after: sub}]");
        for (String day : List.of("01", "02")) {
            BROKEN.add("b" + day);
            long id = flows.trigger(flow, "businessDate: '2026-05-" + day + "'");
            long sub = step(flows.awaitState(id, "failed"), "sub").getLong("flowRunId");
            assertThat(flows.get(sub).getString("businessDate")).isEqualTo("2026-05-" + day);
            assertThat(flows.get(sub).getLong("parentRunId")).isEqualTo(id);

            BROKEN.remove("b" + day);
            flows.order(day.equals("01") ? id : sub, "resume", "").expect(200);

            assertThat(step(flows.awaitState(id, "succeeded"), "sub").getLong("flowRunId"))
                    .isEqualTo(sub);
            assertThat(SUCCESSES).containsEntry("a" + day + "#0", 1).containsEntry("b" + day + "#0", 1);
        }
    }

    @Test
    void pauseResumeAndCancelReachIntoASubFlow() {
        flows.create(
                "inner", "steps: [{name: a, job: gate, param: inner}, {name: b, waitFor: {event: none}, after: a}]");
        long id = flows.trigger(flows.create("outer", "steps: [{name: sub, flow: inner}]"), "");
        long sub = step(flows.awaitSteps(id, "running"), "sub").getLong("flowRunId");

        flows.order(id, "pause", "").expect(200);
        gate("inner").complete();
        JsonObject paused = flows.awaitSteps(sub, "succeeded waiting");
        assertThat(paused.getString("state")).isEqualTo("paused");
        assertThat(step(paused, "b").getString("waitingFor")).isNull();
        flows.order(id, "resume", "").expect(200);
        assertThat(step(flows.get(sub), "b").getString("waitingFor")).isNotNull();
        flows.order(id, "cancel", "").expect(200);

        flows.awaitState(id, "cancelled");
        assertThat(states(flows.awaitState(sub, "cancelled"))).isEqualTo("succeeded cancelled");
    }

    @Test
    void aFileMayNameLaterFlowsButFlowsMayNotFormACycle() {
        JsonObject file = json("""
                flows: [{group: bank, name: top, steps: [{name: s, flow: low}, {name: y, waitFor: {flow: top, days: -1}}]},
                {group: bank, name: low, timeout: 1h, steps: [{name: a, waitFor: {flow: top, days: -1}}]}]""");
        api.post("apply", file).expect(200);
        assertThat(api.post("apply", file).expect(200).json().getJsonArray("changes"))
                .isEmpty();
        long low = api.get("flows?name=low").items().get(0).getLong("id");

        for (String other : List.of("top", "low")) {
            assertThat(api.put("flows/" + low, json("group: bank, name: low, steps: [{name: a, flow: " + other + "}]"))
                            .problem(400, "steps[0].flow"))
                    .contains("cycle");
        }
        api.put("flows/" + low, json("group: bank, name: low, steps: [{name: a, waitFor: {flow: low}}]"))
                .problem(400, "steps[0].waitFor.flow");
    }

    @Test
    void aRunThatPassesItsTimeoutFailsAndHasTheWholeTimeAgainOnResume() {
        long id = flows.trigger(
                flows.create("slow", "ordered: true, timeout: 100ms, steps: [{name: w, waitFor: {event: slow}}]"), "");
        JsonObject run = flows.awaitState(id, "failed");
        assertThat(run.getString("message")).endsWith("timeout of 100ms");
        assertThat(run.getBoolean("holding")).isTrue();
        assertThat(states(run)).isEqualTo("cancelled");
        api.awaitFire(
                flows.trigger(flows.create("slower", "timeout: 1ms, steps: [{name: w, approval: true}]"), ""),
                "timed_out");

        post("slow", run.getString("businessDate"), "");
        flows.order(id, "resume", "").expect(200);
        flows.awaitState(id, "succeeded");
    }

    @Test
    void neitherWhoTriggeredNorWhoEditedNorTheirTokensIsASecondPerson() {
        Map<String, FlowApi> people = new HashMap<>();
        for (String name : List.of("ann", "ann2", "bob", "cat")) {
            JsonObject token = api.post("tokens", json("name: " + name + ", role: editor"))
                    .expect(201)
                    .json();
            if (name.length() == 3) {
                api.post("users", json("name: " + name + ", role: editor")).expect(201);
            }
            node.database()
                    .execute(
                            "update api_token set owner_id = (select id from account where name = ?) where name = ?",
                            name.substring(0, 3),
                            name);
            people.put(name, new FlowApi(node.api(token.getString("token")), "bank"));
        }
        long flow = people.get("bob").create("pay", "steps: [{name: sign, approval: true, secondPerson: true}]");
        long id = people.get("ann").trigger(flow, "");
        flows.awaitSteps(id, "awaiting_approval");

        assertThat(people.get("ann2").order(id, "approve", "step: sign").problem(403, null))
                .contains("ann triggered");
        assertThat(people.get("bob").order(id, "approve", "step: sign").problem(403, null))
                .contains("bob last edited");
        people.get("ann").order(id, "skip", "step: sign, reason: hurry").problem(403, null);
        people.get("cat").order(id, "approve", "step: sign").expect(200);
        flows.awaitState(id, "succeeded");

        people.get("cat").order(id, "rerun", "step: sign").expect(200);
        flows.awaitSteps(id, "awaiting_approval");
        assertThat(people.get("cat").order(id, "approve", "step: sign").problem(403, null))
                .contains("cat reran");
        flows.order(id, "approve", "step: sign").expect(200);
        flows.awaitState(id, "succeeded");

        long outer =
                people.get("ann").trigger(people.get("bob").create("payday", "steps: [{name: pay, flow: pay}]"), "");
        people.get("cat")
                .order(subRunAwaitingApproval(outer), "approve", "step: sign")
                .expect(200);
        flows.awaitState(outer, "succeeded");
        people.get("cat").order(outer, "rerun", "step: pay").expect(200);
        long again = subRunAwaitingApproval(outer);
        people.get("cat").order(again, "approve", "step: sign").problem(403, null);
        people.get("ann").order(again, "approve", "step: sign").problem(403, null);
    }

    private long subRunAwaitingApproval(long outer) {
        long id = FlowApi.steps(flows.awaitSteps(outer, "running")).get(0).getLong("flowRunId");
        flows.awaitSteps(id, "awaiting_approval");
        return id;
    }

    @Test
    void pastDurationsGiveAProjectedEndACriticalPathAndAnEarlyAlert() {
        long flow = flows.create("late", """
                alerts: {deadline: 1h}, schedule: {every: 30d}, steps: [{name: go, approval: true}, {name: quick, job: echo, after: go},
                {name: slow, job: echo, after: go}, {name: end, job: echo, after: [quick, slow]}]""");
        long first = flows.trigger(flow, "");
        assertThat(flows.awaitSteps(first, "awaiting_approval waiting waiting waiting")
                        .getInteger("stepsWithoutHistory"))
                .isEqualTo(3);
        flows.order(first, "approve", "step: go").expect(200);
        flows.awaitState(first, "succeeded");
        node.database()
                .execute(
                        "update flow_step set started_at = ended_at - interval '2 hours' where flow_run_id = ? and position = 2",
                        first);

        long id = flows.trigger(flow, "");
        JsonObject run = flows.awaitSteps(id, "awaiting_approval waiting waiting waiting");

        assertThat(FlowApi.steps(run))
                .extracting(step -> step.getBoolean("critical"))
                .containsExactly(true, false, true, true);
        assertThat(Duration.between(run.getInstant("deadlineAt"), run.getInstant("projectedEndAt")))
                .isBetween(Duration.ofMinutes(60), Duration.ofMinutes(63));
        assertThat(ApiClient.await(
                        () -> api.get("alerts").items().stream()
                                .filter(alert -> alert.getString("kind").equals("at_risk"))
                                .toList(),
                        found -> !found.isEmpty()))
                .singleElement()
                .satisfies(alert -> assertThat(alert.getLong("flowRunId")).isEqualTo(id));
    }
}
