package io.carillon.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.testing.TestNode;
import io.vertx.core.json.JsonObject;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Signing in, roles and editors, all under a path prefix. */
class ManagingTest extends Journey {
    @BeforeAll
    static void start() {
        startNode("/ops/carillon");
        api.createGroup("billing");
    }

    @BeforeEach
    void asAdministrator() {
        if (browser.count("[href='#/users']") == 0) {
            signIn("admin");
        }
    }

    @Test
    void refusesAWrongPasswordKeepsATokenForTheTabAndSignsOut() {
        browser.clickOn("[name=sign-out]");
        browser.type("name", "admin");
        browser.type("password", "not the password", Keys.ENTER);
        browser.awaitText("[role=alert]", "password");
        browser.expectRefusal(401);

        browser.click("Use an API token instead");
        browser.type("token", TestNode.ADMIN_TOKEN, Keys.ENTER);
        browser.awaitText("h1", "Overview");
        browser.reload();
        browser.awaitText("h1", "Overview");
        assertThat(browser.url()).startsWith(node.url() + "/").contains("/ops/carillon/");
        assertThat(browser.script("return JSON.stringify(localStorage) + document.cookie")
                        .toString())
                .doesNotContain(TestNode.ADMIN_TOKEN);

        browser.clickOn("[name=sign-out]");
        browser.awaitText("h1", "Sign in");
        assertThat(browser.script("return sessionStorage.length")).isEqualTo(0L);
    }

    @Test
    void offersAViewerNoControlsAndRefusesTheirOtherPages() {
        long job = api.createJob("billing", "watched", "handler: echo");
        open("/users", "Users");
        browser.click("New user");
        browser.type("name", "vera");
        browser.type("password", PASSWORD);
        assertThat(browser.value("role")).isEmpty();
        browser.choose("role", "viewer");
        browser.confirm("Save");

        signIn("vera");
        open("/jobs/" + job, "watched");
        assertThat(List.of("Trigger", "Pause", "Edit", "Delete", "Backfill", "Users", "Audit"))
                .noneMatch(browser::offers);
        browser.go("/jobs/" + job + "/edit");
        browser.awaitText("main", "Your role does not allow this", "editor role");
        open("/users", "Users");
        browser.awaitText("main", "Your role does not allow this", "vera");
        open("/groups/billing", "billing");
        browser.expectRefusal(403);
    }

    @Test
    void showsARefusalAtItsFieldEvenInAFoldedSection() {
        long job =
                api.createJob("billing", "strict", "handler: echo, retry: {max: 2}, schedule: {every: 1d}, shards: 3");
        JsonObject before = api.get("jobs/" + job).json();
        open("/jobs/" + job + "/edit", "Edit strict");
        browser.click("Timeout and retries");
        browser.type("timeout", "soon");
        browser.click("Timeout and retries");
        browser.click("Save");
        browser.awaitText(".field:has([name=timeout]:focus) .field-error", "soon");
        browser.expectRefusal(400);

        browser.type("timeout", "45m", Keys.ENTER);
        browser.awaitText(".facts", "45m");
        JsonObject after = api.get("jobs/" + job).json();
        assertThat(List.of("retry", "schedule", "shards", "nextFireAt"))
                .allSatisfy(field -> assertThat(after.getValue(field)).isEqualTo(before.getValue(field)));
    }

    @Test
    void showsAnotherPersonsEditBeforeReplacingItAndKeepsTheirPause() {
        long job = api.createJob("billing", "shared", "handler: echo");
        open("/jobs/" + job + "/edit", "Edit shared");
        browser.type("param", "mine");
        api.put(
                        "jobs/" + job,
                        api.get("jobs/" + job).json().put("param", "theirs").put("enabled", false))
                .expect(200);
        browser.click("Save");
        browser.awaitText("dialog [data-mark='+']", "theirs");
        browser.expectRefusal(409);
        assertThat(api.get("jobs/" + job).json().getString("param")).isEqualTo("theirs");

        browser.confirm("Save mine anyway");
        browser.awaitText(".facts", "mine");
        awaitState("Paused");
    }

    @Test
    void editsAScriptComparesItAndRollsItBack() {
        long job = api.createJob("billing", "scripted", "script: {language: shell, source: echo one}");
        open("/jobs/" + job + "/edit", "Edit scripted");
        browser.awaitText(".CodeMirror", "echo one");
        browser.clickOn(".CodeMirror");
        browser.keys(Keys.END, Keys.ENTER, "echo two");
        browser.click("Save");
        browser.clickOn(".tabs [href$=script]");
        browser.click("Compare");
        browser.awaitText("dialog [data-mark='-']", "echo two");
        browser.confirm("Restore the second");
        browser.awaitText("tbody tr:first-child", "Version 3", "Restored version 1");
        assertThat(api.get("jobs/" + job).json().getJsonObject("script").getString("source"))
                .isEqualTo("echo one");
    }

    @Test
    void buildsAFlowWhoseLinksFollowARenamedStep() {
        api.createJob("billing", "part", "handler: echo");
        open("/flows/new?group=billing", "New flow");
        browser.type("name", "built");
        browser.type("steps[0].job", "part");
        browser.click("Add a step after it");
        browser.type("steps[1].job", "absent");
        browser.clickOn("[data-step=step-1]");
        browser.type("steps[0].name", "first", Keys.TAB);
        browser.click("Save");
        browser.awaitText(".field:has([name='steps[1].job']) .field-error", "absent");
        browser.expectRefusal(400);

        browser.type("steps[1].job", "part", Keys.ENTER);
        browser.awaitText("h1", "built");
        JsonObject stored = api.get(
                        "flows/" + api.get("flows?name=built").items().get(0).getLong("id"))
                .json();
        assertThat(stored.getJsonArray("steps").getJsonObject(1).getJsonArray("after"))
                .containsExactly("first");
    }

    @Test
    void makesAGroupAndACalendar() {
        open("/groups", "Groups");
        browser.click("New group");
        browser.type("name", "reports", Keys.ENTER);
        browser.awaitText("dialog", "Copy the token now", "--scheduler " + node.url() + " --group reports");
        browser.confirm("Close");

        open("/calendars", "Calendars");
        browser.click("New calendar");
        browser.type("name", "银行 100%", Keys.ENTER);
        browser.awaitText("h1", "银行 100%");
        browser.click("Import dates");
        browser.type("dates", "2031-01-01,r\n2031-01-05,w");
        browser.clickOn("[role=group][aria-label=w] button:nth-child(2)");
        browser.awaitText("#rehearsal", "New days off: 1. New working days: 1.", "Complete through 2031-12-31");
        assertThat(browser.texts(".year .changed")).containsExactly("1", "5");
        browser.expectRefusal(400);
        browser.confirm("Import dates");
        browser.go(browser.url().split("#", -1)[1] + "?year=2031");
        browser.click("2031-01-04 Weekend");
        browser.confirm("Save");
        browser.eventually(() -> assertThat(List.of("2031-01-01 Holiday", "2031-01-04 Make-up working day"))
                .allMatch(browser::offers));
    }

    @Test
    void showsEveryListInChineseOnAPhoneWithoutSidewaysScrolling() {
        api.createJob("billing", "daily", "handler: echo, schedule: {cron: '0 0 2 * * ?'}");
        browser.click("Preferences");
        browser.click("Dark");
        browser.click("简体中文");
        browser.awaitText("[href='#/jobs']", "任务");
        assertThat(browser.script("return document.documentElement.dataset.theme"))
                .isEqualTo("dark");
        browser.resize(390, 800);
        try {
            for (String page :
                    "/=概览 /runs=运行记录 /flows=流程 /alerts=告警 /groups=分组 /calendars=日历 /users=用户 /tokens=令牌 /audit=审计 /jobs?q=daily=任务"
                            .split(" ", -1)) {
                open(page.substring(0, page.lastIndexOf('=')), page.substring(page.lastIndexOf('=') + 1));
                browser.eventually(() -> assertThat(browser.count(".loading")).isZero());
                assertThat(browser.script("return document.documentElement.scrollWidth <= innerWidth"))
                        .as(page)
                        .isEqualTo(true);
            }
            browser.awaitText("tbody", "每天");
            assertThat(
                            browser.script(
                                    "const { formatMillis } = await import(new URL('console/core/format.js', location.href)); return formatMillis(61000)"))
                    .isEqualTo("1 分 1 秒");
            browser.clickOn(".side-top button");
            browser.clickOn(".menu [aria-current]");
            browser.eventually(() -> assertThat(browser.count(".menu.open")).isZero());
        } finally {
            browser.resize(1360, 1000);
            browser.visitAfresh(node.url());
        }
    }
}
