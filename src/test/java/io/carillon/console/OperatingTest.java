package io.carillon.console;

import static io.carillon.testing.ApiClient.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.executor.RunFailure;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** An operator's day: jobs, runs, logs and flows. */
class OperatingTest extends Journey {
    private static final String MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";
    private static final Semaphore GO_ON = new Semaphore(0);
    private static final AtomicBoolean BANK_IS_UP = new AtomicBoolean();

    @BeforeAll
    static void start() {
        startNode("/");
        node.executor(
                "billing",
                executor -> executor.blockingHandler("settle", run -> {
                            run.log("opened {}", run.jobParam());
                            GO_ON.acquire();
                            run.log("closed 账本");
                        })
                        .blockingHandler("bank", run -> {
                            if (!BANK_IS_UP.get()) {
                                throw new RunFailure("The bank is down");
                            }
                        })
                        .blockingHandler("chatter", run -> {
                            String block = ("账 " + "x".repeat(95) + "\n").repeat(500);
                            run.log("the first line");
                            IntStream.range(0, 2100).forEach(i -> run.log(i == 1500 ? "a Needle (in hay)" : block));
                            run.log("the last line");
                        }));
        signIn("admin");
    }

    @Test
    void createsAJobWatchesItRunAndFollowsItsLog() {
        open("/jobs", "Jobs");
        browser.click("New job");
        browser.type("name", MARKUP);
        browser.awaitText(".hint", "Offered by live executors", "settle");
        browser.type("handler", "settle");
        browser.type("param", MARKUP);
        browser.click("Set times");
        browser.type("schedule.cron", "0 30 2 1 1 ? 2099");
        browser.type("schedule.zone", "Asia/Shanghai");
        browser.awaitText("#preview", "2099-01-01 02:30:00 UTC+8");
        browser.click("Save");
        browser.awaitText("h1", MARKUP);

        browser.click("Trigger");
        browser.confirm("Trigger");
        awaitState("Running");
        browser.awaitText(".log", "opened " + MARKUP);
        assertThat(browser.text(".log")).doesNotContain("closed");
        GO_ON.release();
        browser.awaitText(".log", "opened", "closed 账本");
        awaitState("Succeeded");
        assertThat(browser.count("main img, main b")).isZero();

        browser.click("Download");
        browser.eventually(() -> assertThat(downloads.toFile().listFiles((folder, name) -> name.endsWith(".log")))
                .singleElement()
                .satisfies(log -> assertThat(log).content(UTF_8).contains(MARKUP, "closed 账本")));
    }

    @Test
    void killsARunAfterAskingAndRunsItAgain() {
        long job = api.createJob("billing", "long", "handler: sleep, param: '600000'");
        long fire = api.trigger(job);
        open("/runs/" + api.awaitRuns("state=running&job=" + job, 1).get(0).getLong("id"), "Fire #" + fire);
        browser.click("Kill");
        browser.confirm("Cancel");
        api.awaitFire(fire, "running");

        browser.click("Kill");
        browser.confirm("Kill");
        awaitState("Killed");

        browser.click("Run again");
        browser.confirm("Run again");
        awaitState("Running");
        open("/runs?state=running&job=" + job, "Runs");
        browser.click("Kill all");
        browser.confirm("Kill");
        api.awaitRuns("state=killed&job=" + job, 2);
    }

    @Test
    void resumesAFailedFlowAndApprovesItsLastStep() {
        long first = api.createJob("billing", "cut-off", "handler: echo");
        api.createJob("billing", "transfer", "handler: bank");
        long flow = api.post("flows", json("""
                group: billing, name: end-of-day, steps: [{name: cut-off, job: cut-off},
                 {name: transfer, job: transfer, after: [cut-off]}, {name: sign, approval: true, after: [transfer]}]""")).expect(201).id();
        open("/flows/" + flow, "end-of-day");
        browser.click("Trigger");
        browser.confirm("Trigger");
        awaitState("Failed");
        browser.awaitText("[data-step=sign]", "Blocked");
        browser.awaitText("table", "The bank is down");

        BANK_IS_UP.set(true);
        browser.click("Resume");
        browser.confirm("Resume");
        browser.click("Approve");
        browser.confirm("Approve");
        awaitState("Succeeded");
        assertThat(api.runs("job=" + first)).hasSize(1);

        open("/flows/" + flow, "end-of-day");
        browser.eventually(
                () -> assertThat(browser.count(".step-grid .cell.good")).isEqualTo(3));
    }

    @Test
    void pagesAndSearchesAHundredMegabyteLogWithFewRowsDrawn() {
        long fire = api.trigger(api.createJob("billing", "chatty", "handler: chatter"));
        api.awaitFire(fire, "succeeded");
        open("/fires/" + fire, "Fire #" + fire);
        browser.awaitText(".log", "the last line");
        browser.awaitText(".toolbar", "of 100.");

        browser.type("needle", "needle (IN", Keys.ENTER);
        browser.awaitText(".log-line[aria-current] mark", "Needle (in");
        assertThat(browser.count(".log-line")).isLessThan(100);

        browser.click("Start");
        browser.awaitText(".log", "the first line");
    }

    @Test
    void keepsFiltersInTheUrlAndActsOnEveryJobTheyMatch() {
        api.post(
                        "jobs",
                        IntStream.range(0, 60)
                                .mapToObj(i -> json("group: billing, handler: echo, name: bulk-" + i))
                                .toList())
                .expect(201);
        long other = api.createJob("billing", "untouched", "handler: echo");
        open("/jobs", "Jobs");
        browser.choose("enabled", "true");
        browser.type("q", "bulk-");
        browser.eventually(() -> assertThat(browser.url()).endsWith("#/jobs?enabled=true&q=bulk-"));
        browser.reload();
        browser.awaitText("tbody", "bulk-49");

        browser.clickOn("thead input");
        browser.click("Select all that match");
        browser.click("Pause");
        browser.awaitText("dialog h2", "60 selected");
        browser.confirm("Pause");
        browser.awaitText("main", "Nothing matches these filters");
        browser.choose("enabled", "false");
        browser.click("Next page");
        browser.awaitText("tbody tr:last-child", "bulk-59", "Paused");
        assertThat(api.get("jobs/" + other).json().getBoolean("enabled")).isTrue();
    }

    @Test
    void aDiffOfRandomTextsGivesBothBack() {
        assertThat(browser.script("""
                const { diffLines } = await import(new URL("console/core/diff.js", location.href));
                let seed = 7;
                const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
                const text = () => Array.from({ length: random(12) }, () => "abcd"[random(4)]).join("\\n");
                const without = (lines, mark) => lines.filter((l) => l.mark !== mark).map((l) => l.text).join("\\n");
                return Array.from({ length: 500 }, () => [text(), text()]).filter(([a, b]) =>
                  without(diffLines(a, b), "+") === a && without(diffLines(a, b), "-") === b).length;
                """)).isEqualTo(500L);
    }

    @Test
    void readsTypedTimesInTheChosenZoneOnBothSidesOfAClockChange() {
        assertThat(browser.script("""
                const { instantOfLocal } = await import(new URL("console/core/format.js", location.href));
                const { displayZone } = await import(new URL("console/core/preferences.js", location.href));
                displayZone.set("America/New_York");
                return ["2027-03-14T01:30", "2027-03-14T03:30"].map((local) => instantOfLocal(local)).join();
                """)).isEqualTo("2027-03-14T06:30:00.000Z,2027-03-14T07:30:00.000Z");
    }

    @Test
    void runsEveryMatchingFailureAgain() {
        long job = api.createJob("billing", "broken", "handler: fail, param: no luck");
        api.trigger(job);
        api.trigger(job);
        api.awaitRuns("state=failed&job=" + job, 2);
        open("/", "Overview");
        browser.click("broken");
        browser.click("Run all again");
        browser.awaitText("dialog", "Fires to make: 2.");
        browser.confirm("Run again");
        api.awaitRuns("state=failed&job=" + job, 4);
    }
}
