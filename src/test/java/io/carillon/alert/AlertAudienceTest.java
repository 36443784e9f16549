package io.carillon.alert;

import static io.carillon.testing.ApiClient.await;
import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.job.AlertRules.Event;
import io.carillon.core.trouble.Trouble;
import io.carillon.core.trouble.TroubleStore;
import io.carillon.input.Phrase;
import io.carillon.server.config.Setting;
import io.carillon.testing.ApiClient;
import io.carillon.testing.Receiver;
import io.carillon.testing.TestNode;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Who hears of an alert, and in which words. */
class AlertAudienceTest {
    private static final Receiver RECEIVER = new Receiver();

    private static TestNode node;
    private static ApiClient api;

    @BeforeAll
    static void start() {
        node = TestNode.start(Map.of(Setting.HEARTBEAT_URL, RECEIVER.url("/beat")), AlertsTest.QUICK);
        api = node.api();
        node.executor("g");
    }

    @AfterAll
    static void stop() {
        node.close();
        RECEIVER.close();
    }

    @Test
    void aNodeWithNothingDueStillCallsItsMonitor() {
        await(() -> RECEIVER.at("/beat"), calls -> calls.size() >= 3);
    }

    @Test
    void aChannelAttachedAfterAnAlertOpenedHearsOfItAndNobodyHearsTwice() {
        Inbox first = Inbox.open(api, RECEIVER, "first");
        Inbox second = Inbox.open(api, RECEIVER, "second");
        long job = api.createJob("g", "unheard", "handler: fail");
        api.awaitFire(api.trigger(job), "failed");
        await(
                () -> node.database()
                        .number("select count(*) from alert_told join alert on id = alert_id where job_id = " + job),
                told -> told == 1);

        edit(job, "alerts: {channels: [first]}");
        first.awaitNews("failure opened");
        edit(job, "alerts: {channels: [first, second]}");
        second.awaitNews("failure opened");
        edit(job, "handler: echo");
        api.trigger(job);

        for (Inbox inbox : List.of(first, second)) {
            inbox.awaitNews("failure recovered");
            assertThat(inbox.news())
                    .filteredOn(news -> "unheard".equals(news.getString("job")))
                    .extracting(news -> news.getString("change"))
                    .containsExactly("opened", "recovered");
        }
    }

    @Test
    void eachChannelAndEachReaderGetsItsOwnLanguage() {
        Inbox english = Inbox.open(api, RECEIVER, "english");
        Inbox chinese = Inbox.open(api, RECEIVER, "chinese");
        api.put("alert-channels/chinese", json("type: webhook, language: zh-CN"))
                .expect(200);
        api.put("alert-channels/chinese", json("type: webhook, language: zh-CN, version: 1"))
                .problem(409, "version");
        api.put("alert-channels/chinese", json("type: webhook, language: fr")).problem(400, "language");
        long job = api.createJob(
                "g",
                "twice",
                "handler: fail, param: 锁, retry: {max: 1, backoff: 100ms}, alerts: {channels: [english, chinese]}");
        api.trigger(job);

        assertThat(english.awaitNews("failure opened").getString("reason")).isEqualTo("After 2 attempts: 锁");
        assertThat(chinese.awaitNews("failure opened").getString("reason")).isEqualTo("尝试 2 次后：锁");
        assertThat(chinese.messages())
                .extracting(message -> message.getString("title"))
                .contains("[Carillon] 任务 g/twice 失败");
    }

    @Test
    void troubleOfTheInstallationGoesOnceToEveryChannelThatTakesIt() {
        Inbox all = Inbox.open(api, RECEIVER, "all");
        Inbox team = Inbox.open(api, RECEIVER, "team");
        api.put("alert-channels/team", json("type: webhook, installationAlerts: false"))
                .expect(200);
        keepClockTrouble("a day ahead");
        keepClockTrouble("two days ahead");

        assertThat(all.awaitNews("clock opened").getLong("count")).isOne();
        assertThat(api.get("alerts?kind=clock").items())
                .singleElement()
                .satisfies(alert -> assertThat(alert.getString("reason")).isEqualTo("two days ahead"));
        keepClockTrouble();
        all.awaitNews("clock recovered");
        assertThat(api.get("alert-deliveries?channel=" + team.name()).items()).isEmpty();
    }

    private static void keepClockTrouble(String... reasons) {
        List<Trouble> troubles = Stream.of(reasons)
                .map(reason -> Trouble.ofInstallation(Event.CLOCK, Phrase.verbatim(reason)))
                .toList();
        node.node()
                .wiring()
                .backend()
                .database()
                .transaction(tx -> TroubleStore.keep(tx, Event.CLOCK, troubles))
                .await();
    }

    private static void edit(long job, String fields) {
        api.put("jobs/" + job, api.get("jobs/" + job).json().mergeIn(json(fields)))
                .expect(200);
    }
}
