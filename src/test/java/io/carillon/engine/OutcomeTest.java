package io.carillon.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.Backend;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.RunState;
import io.carillon.input.Phrase;
import io.carillon.protocol.Messages;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutcomeTest extends EngineCase {
    @Test
    void onlyTheFailedShardIsRetriedAndTheChildFiresOnceWithTheMessages() {
        long child = api.createJob("g", "child", "handler: note");
        long parent = job("handler: flaky, shards: 3, retry: {max: 2, backoff: 100ms}, children: [child]");
        assertThat(runsOf(api.trigger(parent), "succeeded"))
                .extracting(run -> "%d/%d #%d %s"
                        .formatted(
                                run.getInteger("shardIndex"),
                                run.getInteger("shardTotal"),
                                run.getInteger("attempt"),
                                run.getString("state")))
                .containsExactlyInAnyOrder("0/3 #1 succeeded", "1/3 #1 failed", "1/3 #2 succeeded", "2/3 #1 succeeded");
        assertThat(api.runs("job=" + child))
                .as("stored with the parent's result")
                .hasSize(1);
        assertThat(probe.await(child, 1).get(0).parentMessage()).isEqualTo("shard 0\nshard 1\nshard 2");
    }

    @Test
    void retriesBackOffAndRunOutAndAFailedFireHasNoChildren() {
        long child = api.createJob("g", "unborn", "handler: note");
        long job = job("handler: fail, param: no luck, retry: {max: 2, backoff: 200ms}, children: [unborn]");
        List<JsonObject> runs = runsOf(api.trigger(job), "failed");
        assertThat(runs).extracting(run -> run.getInteger("attempt")).containsExactly(1, 2, 3);
        assertThat(Duration.between(
                        runs.get(1).getInstant("endedAt"), runs.get(2).getInstant("startedAt")))
                .isGreaterThan(Duration.ofMillis(398));
        assertThat(api.runs("job=" + child)).isEmpty();
        assertThat(api.get("jobs/" + job).json().getJsonObject("lastResult").getString("state"))
                .isEqualTo("failed");
        assertThat(api.get("jobs/" + job + "/hours").items().stream()
                        .mapToLong(hour -> hour.getLong("failed"))
                        .sum())
                .isEqualTo(3);
    }

    @Test
    void aTimedOutRunIsStoppingUntilItsHandlerEndsAndIsThenRetried() {
        long job = job("handler: stubborn, timeout: 300ms, retry: {max: 1, backoff: 0s}");
        long run = api.trigger(job);
        awaitRun(run, "stopping");
        assertThat(probe.of(job)).hasSize(1);
        probe.open(run);
        awaitRun(run, "timed_out");
        probe.open(probe.await(job, 2).get(1).runId());
    }

    @Test
    void theRetryOfARunThatItsOwnerNeverTookInRuns() {
        long job = job("handler: note, retry: {max: 1, backoff: 0s}");
        long run = api.post(
                        "jobs/" + job + "/trigger",
                        JsonObject.of("at", Instant.now().plusSeconds(3600).toString()))
                .expect(202)
                .json()
                .getLong("fireId");
        // As after a failover that has taken back the run's sending, when its executor reports.
        Backend backend = node.node().wiring().backend();
        Outcome failed = Outcome.of(
                run, api.get("groups/g").json().getInteger("id"), RunState.FAILED, Phrase.verbatim("no luck"));
        backend.database()
                .transaction(tx -> backend.ledger().report(tx, List.of(failed)))
                .await();
        assertThat(runsOf(run, "succeeded"))
                .extracting(each -> each.getString("state"))
                .containsExactly("failed", "succeeded");
    }

    @Test
    void aKillStopsOneRunAndIsNotRetried() {
        long job = job("handler: gate, overlap: allow, route: first, retry: {max: 3, backoff: 0s}");
        long killed = api.trigger(job);
        long spared = api.trigger(job);
        probe.await(job, 2);
        api.post("runs/" + killed + "/kill");
        assertThat(runsOf(killed, "killed")).hasSize(1);
        probe.open(spared);
        awaitRun(spared, "succeeded");
    }

    @Test
    void aHugeMessageWithOddCharactersIsCutAndStored() {
        node.executor(
                "odd", executor -> executor.handler("shout", run -> Future.succeededFuture("🔔\\\0".repeat(300_000))));
        assertThat(awaitRun(api.trigger(job("odd", "handler: shout")), "succeeded")
                        .getString("message"))
                .startsWith("🔔\\")
                .hasSizeLessThanOrEqualTo(Messages.MAX_LENGTH);
    }
}
