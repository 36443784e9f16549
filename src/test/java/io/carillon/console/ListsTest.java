package io.carillon.console;

import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** What is drawn is what the API gives, on more than a page of data. */
class ListsTest extends Journey {
    private static final Semaphore GO_ON = new Semaphore(0);

    @BeforeAll
    static void start() {
        startNode("/");
        node.executor(
                "g",
                executor -> executor.blockingHandler("talk", run -> {
                    IntStream.range(0, 70).forEach(i -> run.log("line " + i));
                    GO_ON.acquire();
                    IntStream.range(70, 150).forEach(i -> run.log("line " + i));
                    run.log("10%\r55%\r100% \033[31mdone\033[0m");
                    run.log("x".repeat(600) + " the error");
                }));
        api.post(
                        "jobs",
                        IntStream.range(0, 130)
                                .mapToObj(i -> json("group: g, name: job-%03d-%s, handler: %s, param: %s"
                                        .formatted(
                                                i,
                                                i % 3 == 0 ? "red" : "blue",
                                                i % 11 == 0 ? "fail" : "echo",
                                                "long".repeat(50))))
                                .toList())
                .expect(201);
        api.post("jobs/bulk", json("action: trigger, filter: {group: g}")).expect(200);
        api.awaitRuns("state=failed", 12);
        browser.resize(1280, 1000);
        signIn("admin");
    }

    @Test
    void everyFilterAndPageOfJobsShowsAllThatTheApiGives() {
        open("/jobs", "Jobs");
        assertDrawn(".name", "jobs?group=g", "name", 50);
        browser.click("Next page");
        assertDrawn(".name", "jobs?cursor=" + api.get("jobs?limit=50").json().getString("next"), "name", 50);
        assertThat(browser.focused()).isEqualTo("paged");
        assertThat(browser.shows("tbody .name")).as("the page's first row").isTrue();
        browser.type("q", "RED");
        assertDrawn(".name", "jobs?q=red", "name", 44);
        browser.clickOn("thead input");
        assertThat(browser.count("tbody input:checked")).isEqualTo(44);
        browser.awaitText(".selection", "44 selected");
        browser.type("q", Keys.BACK_SPACE);
        browser.choose("state", "failing");
        assertDrawn(".name", "jobs?state=failing", "name", 12);
    }

    @Test
    void filteredRunsAlertsAndAuditLinesAreAllDrawn() {
        open("/runs", "Runs");
        browser.eventually(() -> assertThat(browser.count("tbody tr")).isEqualTo(50));
        browser.choose("state", "failed");
        assertDrawn(".name", "runs?state=failed", "jobName", 12);

        open("/alerts", "Alerts");
        assertDrawn(".name", "alerts?group=g", "job", 12);
        assertThat(
                        browser.script(
                                "return document.querySelector('.scroll').scrollWidth <= document.querySelector('.scroll').clientWidth"))
                .as("its buttons are in view")
                .isEqualTo(true);

        open("/audit", "Audit");
        assertDrawn(".name", "audit?q=", "name", 50);
        browser.choose("action", "create");
        browser.type("q", "-Red");
        assertDrawn(".name", "audit?action=create&q=-red", "name", 44);
        assertThat(browser.texts("tbody .name + small")).allMatch(object -> object.matches("Job #\\d+"));
        browser.click("Details");
        browser.awaitText("dialog .diff", "\"group\": \"g\"");
        assertThat(browser.text("dialog .diff")).doesNotContain("groupId");
        browser.confirm("Close");
        browser.fill("to", "2020-01-01T00:00");
        browser.awaitText("main", "Nothing matches these filters");
    }

    @Test
    void aFollowedLogKeepsEveryLineAndShowsItAsATerminalWould() {
        long fire = api.trigger(api.createJob("g", "talker", "handler: talk"));
        open("/fires/" + fire, "Fire #" + fire);
        browser.awaitText(".log", "line 69");
        GO_ON.release();
        browser.awaitText(".log", "the error");

        List<String> logged = api.withHeader("Accept", "text/plain")
                .get("runs/"
                        + api.awaitFire(fire, "succeeded")
                                .getJsonArray("runs")
                                .getJsonObject(0)
                                .getLong("id") + "/log")
                .text()
                .replaceAll("[^\n]*\r|\\e\\[\\d+m", "")
                .lines()
                .toList();
        browser.eventually(() ->
                assertThat(browser.texts(".log-line")).isEqualTo(logged.subList(logged.size() - 80, logged.size())));
        assertThat(
                        browser.script(
                                "const log = document.querySelector('.log'); return log.scrollHeight - log.scrollTop - log.clientHeight < 2"))
                .as("followed to its very end")
                .isEqualTo(true);
        assertThat(browser.texts(".log-line span[style*=color]")).containsExactly("done");

        browser.type("needle", "the error", Keys.ENTER);
        browser.eventually(() -> assertThat(browser.shows(".log mark")).isTrue());
    }

    private static void assertDrawn(String cell, String query, String field, int count) {
        browser.eventually(() -> assertThat(browser.texts("tbody " + cell))
                .hasSize(count)
                .isEqualTo(api.get(query + "&limit=50").items().stream()
                        .map(item -> item.getString(field))
                        .toList()));
    }
}
