package io.carillon.console;

import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.executor.RunFailure;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Putting things right: repairs, forced ends, pauses, and actions on many jobs. */
class RepairingTest extends Journey {
    private static final AtomicBoolean MENDED = new AtomicBoolean();
    private static final CompletableFuture<Void> LET_GO = new CompletableFuture<>();

    @BeforeAll
    static void start() {
        startNode("/");
        node.executor(
                "g",
                executor -> executor.blockingHandler("part", run -> {
                            if (run.shardIndex() > 0 && !MENDED.get()) {
                                throw new RunFailure("No input");
                            }
                        })
                        .blockingHandler("deaf", run -> LET_GO.join()));
        node.executor("quiet");
        api.createJob("quiet", "overdue", "handler: echo, alerts: {successEvery: 1s}");
        signIn("admin");
    }

    @Test
    void followsTheOverviewToAFailedShardAndRepairsItsFire() {
        long job = api.createJob("g", "split", "handler: part, shards: 3");
        long fire = api.trigger(job);
        api.awaitFire(fire, "failed");
        open("/runs?state=succeeded", "Runs");
        browser.awaitText("tbody", "split");
        assertThat(browser.offers("Run all again")).isFalse();
        open("/", "Overview");
        browser.click("See the run");
        browser.awaitText("h1", "Fire #" + fire);
        MENDED.set(true);
        browser.click("Run again");
        browser.awaitText("dialog", "further attempts within this fire");
        browser.confirm("Run again");
        awaitState("Succeeded");
        assertThat(api.runs("state=succeeded&fire=" + fire)).hasSize(3);
        browser.click("Run again");
        browser.awaitText("dialog", "will be done a second time");
        browser.confirm("Run again");
        browser.click("Fire #" + fire);
        browser.awaitText(".facts", "Run again as");
    }

    @Test
    void followsAWaitingFireToTheOneAheadAndEndsThatByForce() {
        long job = api.createJob("g", "stuck", "handler: deaf");
        long first = api.trigger(job);
        api.awaitFire(first, "running");
        long second = api.trigger(job);
        open("/fires/" + second, "Fire #" + second);
        browser.click("Fire #" + first);
        awaitState("Running");
        browser.click("Kill");
        browser.confirm("Kill");
        awaitState("Stopping");
        browser.click("Kill");
        browser.type("reason", "hung");
        browser.confirm("Kill");
        awaitState("Killed");
        browser.awaitText("main", "Ended by force by admin: hung");
        LET_GO.complete(null);
        api.awaitFire(second, "succeeded");
    }

    @Test
    void pausesAJobWithAReason() {
        open("/jobs/" + api.createJob("g", "nightly", "handler: echo, schedule: {cron: '30 2 * * *'}"), "nightly");
        browser.click("Pause");
        browser.type("reason", "ledger upgrade");
        browser.confirm("Pause");
        browser.awaitText(".facts", "admin", "ledger upgrade", "Somebody resumes it");
    }

    @Test
    void aBulkActionReachesExactlyTheConfirmedJobsOnAPhoneToo() {
        api.post(
                        "jobs",
                        IntStream.range(0, 60)
                                .mapToObj(i -> json("group: g, handler: echo, name: many-" + i))
                                .toList())
                .expect(201);
        browser.resize(420, 900);
        open("/jobs?q=many-", "Jobs");
        browser.awaitText("tbody", "many-49");
        browser.clickOn("thead input");
        browser.click("Select all that match");
        browser.clickOn("[aria-label='Select many-3']");
        browser.click("Pause");
        browser.awaitText("dialog h2", "59 selected");
        api.createJob("g", "many-late", "handler: echo");
        browser.confirm("Pause");
        browser.eventually(() -> assertThat(browser.focused()).isEqualTo("main"));
        browser.resize(1360, 1000);
        assertThat(api.get("jobs?q=many-&enabled=true").items())
                .extracting(job -> job.getString("name"))
                .containsExactly("many-3", "many-late");
    }

    @Test
    void allIsNotWellUnderAHoldOverAnOpenAlertOrWithoutAnAnswer() {
        api.createGroup("calm");
        open("/?group=calm", "Overview");
        browser.awaitText(".empty", "All is well");
        browser.click("Hold firing");
        browser.confirm("Hold firing");
        browser.awaitText(".empty", "Firing is on hold");
        browser.click("Release");
        browser.confirm("Release");
        browser.awaitText(".empty", "All is well");

        browser.setOffline(true);
        browser.clickOn(".segments [aria-pressed=false]");
        browser.awaitText("main", "has not answered since", "Offline", "How things stand is not known");
        browser.go("/jobs/new");
        browser.awaitText("main", "cannot be reached");
        browser.setOffline(false);
        browser.awaitText("h1", "New job");
        assertThat(browser.text("main")).doesNotContain("has not answered");
        assertThat(browser.takeErrors()).allMatch(error -> error.contains("DISCONNECTED"));

        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        api.put(
                        "groups/calm",
                        json("maintenance: [{from: '%s', until: '%s'}]"
                                .formatted(now.minusSeconds(60), now.plusSeconds(3600))))
                .expect(200);
        open("/?group=calm", "Overview");
        browser.awaitText("main", "calm is in a maintenance window");
        assertThat(browser.text("main")).doesNotContain("All is well");

        open("/?group=quiet", "Overview");
        browser.click("See the alerts");
        browser.awaitText("tbody", "overdue", "Deadline missed");
    }
}
