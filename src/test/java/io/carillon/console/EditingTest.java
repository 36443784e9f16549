package io.carillon.console;

import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.executor.RunFailure;
import io.carillon.platform.host.FreePort;
import io.carillon.server.database.DatabaseUrl;
import io.vertx.core.json.JsonObject;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

/** Nothing that people enter is lost or changed, and no edit silences an alert by accident. */
class EditingTest extends Journey {
    @BeforeAll
    static void start() {
        startNode("/");
        api.post(
                        "alert-channels",
                        json("name: ops, type: webhook, url: 'http://127.0.0.1:%d/', secret: s3cret"
                                .formatted(FreePort.find())))
                .expect(201);
        api.post("groups", json("name: g, alerts: {channels: [ops], events: [failure], summaryEvery: 2h}"))
                .expect(201);
        api.createGroup("h");
        api.post("calendars", json("name: bank")).expect(201);
        signIn("admin");
    }

    @Test
    void aScheduleKeepsItsSettingsAndItsTimeOfDayThroughChangesOfKindAndPattern() {
        long job = edit(
                "kinds",
                "schedule: {cron: '30 14 * * *', zone: Asia/Tokyo, calendar: bank, jitter: 50s, start: '2031-01-01T00:00:00Z', end: '2032-01-01T00:00:00Z'}");
        JsonObject before = stored(job).getJsonObject("schedule");

        browser.eventually(() -> assertThat(browser.script("return document.querySelector('#preview time')?.dateTime"))
                .isEqualTo(stored(job).getString("nextFireAt")));

        browser.clickOn("[aria-label=Repeat] [value=hourly]");
        browser.clickOn("[aria-label=Repeat] [value=weekdays]");
        assertThat(browser.value("schedule.cron")).isEqualTo("0 30 14 ? * MON-FRI");
        List.of("Once", "On demand", "Interval").forEach(browser::click);
        save("kinds");

        before.remove("cron");
        assertThat(stored(job).getJsonObject("schedule")).isEqualTo(before.put("every", "1m"));
    }

    @ParameterizedTest
    @CsvSource({"Asia/Kolkata, 2031-05-06T03:30:00Z", "+08:00:30, 2031-05-06T00:59:30Z"})
    void onceIsReadInTheZoneBesideIt(String zone, String instant) {
        long job = edit("once" + zone.length(), "");
        browser.click("Once");
        browser.fill("schedule.at", "2031-05-06T09:00");
        browser.type("schedule.zone", zone);
        browser.awaitText("#preview", "2031-05-06 09:00:00");
        save("once");

        assertThat(stored(job).getString("nextFireAt")).isEqualTo(instant);
        browser.takeErrors()
                .forEach(error ->
                        assertThat(error).as("previews of a half-typed zone").contains("status of 400"));
    }

    @Test
    void alertRulesShowWhatIsInheritedAndFollowTheGroupAgainWhenEmptied() {
        long job = edit("ruled", "");
        browser.clickOn(".editor > details:last-of-type h2");
        browser.eventually(
                () -> assertThat(browser.count("[placeholder=\"The group's: ops\"], [placeholder=\"The group's: 2h\"]"))
                        .isEqualTo(2));
        assertThat(browser.texts(".checks label:has(:checked)"))
                .map(String::strip)
                .containsExactly("Failure");
        browser.type("alerts.channels", "ops", Keys.ENTER);
        browser.click("Remove ops");
        browser.type("alerts.emails", "Ann Lee <a@example.com>; b@example.com，c@example.com", Keys.ENTER);
        browser.awaitText(".editor [role=alert]", "no mail until an administrator adds an e-mail channel");
        save("ruled");

        assertThat(stored(job).getJsonObject("alerts"))
                .isEqualTo(json("emails: [a@example.com, b@example.com, c@example.com]"));
        browser.awaitText(".facts", "ops, a@example.com");
        open("/groups/g", "g");
        browser.awaitText("main", "ops", "Failure", "2h");
    }

    @Test
    void aChannelsSecretIsRemovedOverAnotherEditOnlyByChoiceAndTheAuditSaysWhichChanged() {
        open("/alerts?tab=channels", "Alerts");
        browser.click("Edit");
        browser.clickOn("[name=removeSecret]");
        api.put("alert-channels/ops", json("type: webhook, interval: 7m")).expect(200);
        browser.click("Save");
        browser.awaitText("dialog [data-mark='+']", "7m");
        browser.expectRefusal(409);
        assertThat(api.get("alert-channels/ops").json().getBoolean("signed")).isTrue();
        browser.confirm("Save mine anyway");
        assertThat(api.get("alert-channels/ops").json().getBoolean("signed")).isFalse();

        browser.click("Send a test");
        browser.click("Send");
        browser.awaitText("dialog [role=alert]", "refused");
        browser.confirm("Cancel");

        api.put("alert-channels/ops", json("type: webhook, url: 'http://127.0.0.1:%d/'".formatted(FreePort.find())))
                .expect(200);
        open("/audit", "Audit");
        browser.click("Details");
        browser.awaitText("dialog", "URL changed");
        browser.confirm("Close");
    }

    @Test
    void aSlowSaveCannotBeCancelledAndArrowKeysAddNoGroup() throws SQLException {
        open("/users", "Users");
        browser.click("New user");
        browser.type("name", "slow");
        browser.type("password", PASSWORD);
        browser.eventually(
                () -> assertThat(browser.count("[name=group-to-add] option")).isGreaterThan(2));
        browser.script("document.querySelector('[name=group-to-add]').focus()");
        browser.keys(Keys.DOWN, Keys.DOWN, Keys.TAB, Keys.ENTER);

        DatabaseUrl url = node.database().databaseUrl();
        try (Connection connection = DriverManager.getConnection(url.jdbcUrl(), url.jdbcProperties());
                java.sql.Statement statement = connection.createStatement()) {
            statement.execute("begin; lock table group_role in share mode");
            browser.click("Save");
            browser.awaitText("dialog button:disabled", "Cancel");
            browser.keys(Keys.ESCAPE);
            browser.eventually(() -> assertThat(browser.count("dialog[open]")).isOne());
        }

        browser.awaitText(".toasts", "Saved slow");
        assertThat(api.get("users").items())
                .filteredOn(user -> user.getString("name").equals("slow"))
                .singleElement()
                .satisfies(user -> {
                    assertThat(user.getJsonObject("roles")).isEqualTo(json("h: viewer"));
                    assertThat(user.getString("role")).isNull();
                });
    }

    @Test
    void anyTwoVersionsOfAScriptCanBeComparedByLanguageToo() {
        long job = api.createJob("g", "script", "script: {language: shell, source: one}");
        for (String script : List.of("{language: python, source: one}", "{language: python, source: two}")) {
            api.put("jobs/" + job, stored(job).mergeIn(json("script: " + script)))
                    .expect(200);
        }
        open("/jobs/" + job + "?tab=script", "script");
        browser.clickOn("tbody tr:nth-child(2) button");
        browser.clickOn("[name=from] option:last-child");

        browser.eventually(() -> assertThat(browser.texts("dialog [data-mark]"))
                .containsExactly("- Language: Shell", "+ Language: Python 3", "  one"));
        browser.confirm("Cancel");
    }

    @Test
    void theLogNamesItsShardAndStaysOnItWhenAnotherFails() {
        CountDownLatch end = new CountDownLatch(1);
        node.executor(
                "sharded",
                executor -> executor.blockingHandler("shard", run -> {
                    run.log("I am " + run.shardIndex());
                    end.await();
                    if (run.shardIndex() == 0) {
                        throw new RunFailure("no luck");
                    }
                }));
        long job = api.createJob("sharded", "two", "handler: shard, shards: 2");
        long fire = api.trigger(job);
        api.awaitRuns("state=running&job=" + job, 2);
        open("/fires/" + fire, "Fire #" + fire);
        browser.awaitText(".log", "I am 1");

        end.countDown();
        awaitState("Failed");
        assertThat(browser.text("h2, .log")).contains("Log of shard 1, attempt 1", "I am 1");
    }

    @Test
    void aSavedFormThatIsDrawnAgainDoesNotAskBeforeItIsLeft() {
        long job = edit("redrawn", "owner: ann");
        browser.script("const router = await import(new URL('console/core/router.js', location.href));"
                + "router.navigate('#/jobs/" + job + "'); router.unsavedWork.set('Leave?')");
        browser.awaitText(".tabs", "Runs");
    }

    @Test
    void aCountOfOneIsSingular() {
        assertThat(
                        browser.script(
                                "const { t } = await import(new URL('console/core/i18n.js', location.href)); return [1, 2].map((count) => t('{count} steps', { count })).join()"))
                .isEqualTo("1 step,2 steps");
    }

    @Test
    void aMonthlyScheduleMovesToAWorkingDayAtTheSameTime() {
        long job = edit("closing", "schedule: {cron: '0 30 22 L * ?', zone: UTC}");
        browser.clickOn("[aria-label=Repeat] [value=workingDay]");
        browser.choose("schedule.calendar", "bank");
        browser.awaitText("#preview", "At 22:30 on the last working day of every month");
        browser.choose("schedule.workingDay", "3");
        save("closing");
        assertThat(stored(job).getJsonObject("schedule").getInteger("workingDay"))
                .isEqualTo(3);

        open("/jobs/" + job + "/edit", "Edit closing");
        browser.clickOn("[aria-label=Repeat] [value=weekdays]");
        browser.awaitText("#preview", "At 22:30 every Monday to Friday");
        save("closing");
        assertThat(browser.takeErrors())
                .as("previews without a calendar")
                .allMatch(error -> error.contains("status of 400"));
    }

    @Test
    void somebodyElsesPauseIsNoConflictAndStays() {
        long job = edit("paused", "");
        browser.type("param", "mine");
        api.post("jobs/" + job + "/pause", json("reason: upgrade")).expect(200);
        save("paused");
        browser.expectRefusal(409);
        browser.awaitText(".facts", "mine", "upgrade");
    }

    @Test
    void aCalendarShowsAnotherEditAndIsWalkedByArrowKeys() {
        api.post("calendars", json("name: shared")).expect(201);
        open("/calendars/shared?year=2031", "shared");
        browser.click("Edit");
        api.put("calendars/shared", json("name: shared, completeThrough: '2040-01-20', holidays: ['2031-01-09']"))
                .expect(200);
        browser.click("Save");
        browser.awaitText("dialog [data-mark='+']", "2040-01-20");
        browser.expectRefusal(409);
        browser.confirm("Save mine anyway");

        browser.eventually(
                () -> assertThat(browser.offers("2031-01-09 Holiday")).isTrue());
        browser.script("document.querySelector('.year .day').focus()");
        browser.keys(Keys.DOWN, Keys.RIGHT);
        assertThat(browser.focused()).isEqualTo("2031-01-09 Holiday");
        browser.keys(Keys.TAB);
        assertThat(browser.focused()).isEqualTo("2031-02-01 Weekend");
    }

    @Test
    void anImportTakesAnOptionThatItDidNotAskFor() {
        api.post("calendars", json("name: read")).expect(201);
        open("/calendars/read", "read");
        browser.click("Import dates");
        browser.type("dates", "date,is_holiday\n2031-01-01,1\n2031-01-02,0");
        browser.awaitText("#rehearsal", "New days off: 1.");
        browser.click("Read it another way");
        browser.type("value", "none", Keys.ENTER);
        browser.awaitText("#rehearsal", "New days off: 2.");
        assertThat(browser.shows("dialog [type=submit]")).isTrue();
        browser.confirm("Import dates");
        assertThat(api.get("calendars/read").json().getJsonArray("holidays"))
                .containsExactly("2031-01-01", "2031-01-02");
        assertThat(browser.takeErrors())
                .as("previews of half a text")
                .allMatch(error -> error.contains("status of 400"));
    }

    private static long edit(String name, String settings) {
        long job = api.createJob("g", name, "handler: echo, " + settings);
        open("/jobs/" + job + "/edit", "Edit " + name);
        return job;
    }

    private static void save(String name) {
        browser.click("Save");
        browser.awaitText(".toasts", "Saved " + name);
        browser.awaitText(".tabs", "Runs");
    }

    private static JsonObject stored(long job) {
        return api.get("jobs/" + job).json();
    }
}
