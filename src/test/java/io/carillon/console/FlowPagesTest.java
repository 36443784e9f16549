package io.carillon.console;

import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.executor.RunFailure;
import io.vertx.core.json.JsonArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class FlowPagesTest extends Journey {
    @BeforeAll
    static void start() {
        startNode("");
        node.executor(
                "bank",
                executor -> executor.blockingHandler("picky", run -> {
                    if (run.jobParam().equals("item-217")) {
                        throw new RunFailure("No such branch");
                    }
                }));
        api.createJob("bank", "echo", "handler: echo");
        signIn("admin");
    }

    @Test
    void drawsALargeFlowWithEachStepAfterTheLastAndALongLinkRoundThem() {
        String steps = IntStream.range(1, 60)
                .mapToObj(step -> "{name: s%d, job: echo, after: s%d}".formatted(step, step - 1))
                .collect(Collectors.joining(", "));
        long flow = api.post(
                        "flows",
                        json("group: bank, name: long, steps: [{name: s0, job: echo}, " + steps
                                + ", {name: end, job: echo, after: [s0, s59]}]"))
                .expect(201)
                .id();
        open("/flows/" + flow, "long");
        browser.awaitText("[data-step=end]", "end");

        assertThat(browser.script("""
                const boxes = [...document.querySelectorAll(".graph .step")];
                const gaps = boxes.slice(1).map((box, i) => parseFloat(box.style.left) - parseFloat(boxes[i].style.left));
                const bends = [...document.querySelectorAll(".graph > svg > path")].map((link) => link.getAttribute("d").split("C").length - 2);
                return `${[...new Set(gaps)]} apart; ${bends.length} links; bends: ${bends.filter(Boolean)}`;
                """)).isEqualTo("204 apart; 61 links; bends: 59");
    }

    @Test
    void editsWaitsAndAFanOutThroughARenameAndRunsThem() {
        long flow = api.post("flows", json("""
                group: bank, name: night, ordered: true, businessDate: {days: -1, zone: Asia/Shanghai},
                steps: [{name: a, job: echo}, {name: b, job: echo, after: a}, {name: c, job: echo, after: b, param: '${message:a} $${message:a}'}]""")).expect(201).id();
        open("/flows/" + flow + "/edit", "night");
        browser.choose("steps[0].kind", "waitFor.event");
        browser.type("steps[0].waitFor.event", "files");
        browser.clickOn("[data-step=b]");
        browser.choose("steps[1].shardsFrom", "a");
        browser.type("steps[1].parallel", "2");
        browser.clickOn("[data-step=a]");
        browser.type("steps[0].name", "b", Keys.TAB);
        browser.awaitText(".field-error", "Another step is named b.");
        browser.type("steps[0].name", "files", Keys.TAB);
        browser.click("Save");
        browser.awaitText("main", "The day of the fire in Asia/Shanghai, -1 in days");
        assertThat(api.get("flows/" + flow).json().getJsonArray("steps"))
                .isEqualTo(json("""
                steps: [{name: files, waitFor: {event: files}, after: []}, {name: b, job: echo, after: [files], shardsFrom: files, parallel: 2},
                {name: c, job: echo, after: [b], param: '${message:files} $${message:a}'}]""").getJsonArray("steps"));

        browser.click("Trigger");
        browser.awaitText("dialog", "It runs for the business date 20");
        browser.confirm("Trigger");
        browser.awaitText("table", "Waits for the event \"files\"", "Critical path");
        browser.click("Post an event");
        browser.type("message", "[\"x\"]");
        browser.confirm("Post");
        awaitState("Succeeded");

        open("/flows/" + flow, "night");
        browser.click("Trigger");
        browser.awaitText("dialog", "has run or is under way", "Run it all the same");
        browser.confirm("Cancel");
        open("/flows?tab=events", "Flows");
        browser.awaitText("table", "files", "[\"x\"]");
    }

    @Test
    void offersOnlyWhatAPausedRunTakes() {
        long flow = api.post(
                        "flows",
                        json(
                                "group: bank, name: gate, steps: [{name: sign, approval: true}, {name: w, waitFor: {event: e}}]"))
                .expect(201)
                .id();
        long run = api.post("flows/" + flow + "/trigger").json().getLong("flowRunId");
        open("/flow-runs/" + run, "gate");
        browser.eventually(() -> assertThat(browser.offers("Approve")).isTrue());

        api.post("flow-runs/" + run + "/pause").expect(200);
        awaitState("Paused");
        assertThat(browser.offers("Approve")).isFalse();

        browser.clickOn("[data-step=w]");
        browser.click("Release");
        browser.type("reason", "came by fax");
        browser.confirm("Release");
        browser.awaitText("table", "Released by admin: came by fax");
    }

    @Test
    void aBackfillIsPreviewedInItsOwnZoneAndNeverSendsNothing() {
        long flow = api.post(
                        "flows",
                        json(
                                "group: bank, name: mondays, schedule: {cron: '0 0 23 ? * MON', zone: Asia/Shanghai}, steps: [{name: a, job: echo}]"))
                .expect(201)
                .id();
        open("/flows/" + flow, "mondays");
        browser.click("Backfill");
        pick("from", "2026-01-05");
        pick("to", "2026-01-06");
        browser.awaitText("dialog", "2026-01-05 23:00:00", "UTC+8");

        pick("from", "2026-01-06");
        browser.awaitText("dialog", "These dates have nothing to run.");
        browser.clickOn("dialog [type=submit]");
        browser.awaitText("dialog [role=alert]", "nothing to run");
    }

    @Test
    void theOverviewLeadsToTheOneItemOfAFanOutThatFailed() {
        String items =
                new JsonArray(IntStream.range(0, 230).mapToObj(i -> "item-" + i).toList()).encode();
        api.createJob("bank", "picky", "handler: picky");
        long flow = api.post("flows", json("""
                group: bank, name: fan, steps: [{name: list, job: echo, param: '%s'}, {name: a, job: echo, after: list},
                {name: b, job: echo, after: a}, {name: c, job: echo, after: b}, {name: d, job: echo, after: c}, {name: e, job: echo, after: d},
                {name: f, job: echo, after: e}, {name: each, job: picky, after: f, shardsFrom: list}]""".formatted(items))).expect(201).id();
        long run = api.post("flows/" + flow + "/trigger").json().getLong("flowRunId");
        api.awaitFire(run, "failed");
        open("/", "Overview");
        browser.clickOn("tr:has([href='#/flows/%d']) td:last-child a".formatted(flow));
        browser.awaitText(".page-head", "fan", "Resume");
        browser.eventually(() ->
                assertThat(browser.shows("[data-step=each][aria-pressed=true]")).isTrue());
        assertThat(browser.shows("tbody .actions a"))
                .as("beside a long message")
                .isTrue();

        browser.click("Shards and log");
        browser.click("Failed 1");
        browser.eventually(() -> assertThat(browser.count(".cells .cell")).isOne());
        browser.awaitText(".facts", "item-217");
        browser.click("Succeeded 229");
        browser.click("Shard 3, attempt 1: Succeeded");
        browser.awaitText(".facts", "item-3");
    }

    @Test
    void aDeclaredFlowSaysSoAndOffersNoApprovalToWhoTriggeredIt() {
        api.post("apply?source=repo", json("""
                flows: [{group: bank, name: pay, steps: [{name: sign, approval: true, secondPerson: true}, {name: late, waitFor: {time: '01:00'}}]}]""")).expect(200);
        long flow = api.get("flows?name=pay").items().get(0).getLong("id");
        open("/flows/" + flow + "/edit", "Edit pay");
        browser.awaitText("main", "It is declared in repo");
        open("/flows/" + flow, "pay");
        browser.awaitText("main", "It is declared in repo", "Alerts go to");
        browser.click("Trigger");
        browser.confirm("Trigger");
        browser.awaitText("main", "Somebody else must approve it", "Waits for the time");
        assertThat(browser.offers("Approve") || browser.offers("Skip")).isFalse();
        assertThat(browser.text("table")).as("in the reader's zone").doesNotContain(":00Z");
        browser.click("Cancel run");
        browser.confirm("Cancel run");

        open("/flow-runs/" + api.post("flows/" + flow + "/trigger").json().getLong("flowRunId"), "pay");
        browser.click("Approve");
        browser.confirm("Approve");
    }

    private static void pick(String field, String date) {
        browser.script(
                "const input = document.getElementsByName(arguments[0])[0]; input.value = arguments[1]; input.dispatchEvent(new Event('input'))",
                field,
                date);
    }
}
