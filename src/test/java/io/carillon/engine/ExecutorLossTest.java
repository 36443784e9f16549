package io.carillon.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.Lease;
import io.carillon.engine.signal.Signals;
import io.carillon.platform.bus.Bus;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.RunResult;
import io.carillon.testing.ApiClient;
import io.carillon.testing.TestNode;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ExecutorLossTest extends EngineCase {
    @Test
    void aSendWhoseReplyIsLostIsRecalledAndNotRepeated() {
        try (ScriptedExecutor executor = scripted("mute")) {
            executor.conduct = ScriptedExecutor.Conduct.ACCEPT_AND_HANG_UP;
            long run = api.trigger(job("mute", "handler: any"));
            ApiClient.await(() -> executor.recalled, recalled -> !recalled.isEmpty());
            long later = api.trigger(job("mute", "handler: any"));
            ApiClient.await(() -> executor.accepted, accepted -> accepted.size() > 1);
            assertThat(executor.accepted).extracting(RunRequest::id).containsExactly(run, later);
        }
    }

    @Test
    void aSendThatNeverArrivedGoesAgainUnderANewRoute() {
        try (ScriptedExecutor executor = scripted("deaf")) {
            executor.conduct = ScriptedExecutor.Conduct.DROP;
            long run = api.trigger(job("deaf", "handler: any"));
            RunRequest sent = ApiClient.await(() -> executor.accepted, accepted -> !accepted.isEmpty())
                    .get(0);
            assertThat(sent.id()).isEqualTo(run);
            assertThat(sent.route()).isGreaterThan(executor.recalled.get(0).route());
        }
    }

    @Test
    void aRestartOnTheSameAddressLosesItsRunsAndALateResultStartsNothing() {
        try (ScriptedExecutor executor = scripted("restarting")) {
            long child = api.createJob("restarting", "child", "handler: any");
            long job = job("restarting", "handler: any, retry: {max: 1, backoff: 0s}, children: [child]");
            long run = api.trigger(job);
            long queued = api.trigger(job);
            ApiClient.await(() -> executor.accepted, accepted -> accepted.size() == 1);
            executor.restart();
            assertThat(awaitRun(run, "lost").getString("message")).contains("restarted");
            RunRequest retry = ApiClient.await(() -> executor.accepted, accepted -> accepted.size() == 2)
                    .get(1);
            assertThat(retry)
                    .extracting(RunRequest::fireId, RunRequest::attempt)
                    .containsExactly(run, 2);

            executor.report(run, RunResult.State.SUCCEEDED, "done after all");
            assertThat(awaitRun(run, "lost").getJsonObject("lateResult").getString("message"))
                    .isEqualTo("done after all");
            assertThat(api.runs("job=" + child)).isEmpty();
            assertThat(api.get("runs/" + queued).json().getString("state")).isIn("scheduled", "waiting");
        }
    }

    @Test
    void aRunWhoseStoredResultWasLostEndsWithTheResultThatItsExecutorRemembers() {
        long job = job("handler: gate");
        long run = api.trigger(job);
        awaitRun(run, "running");
        node.database().execute("create table before_result as select * from live_run where id = " + run);
        probe.open(run);
        awaitRun(run, "succeeded");
        node.database().execute("delete from run where id = ?", run);
        node.database().execute("insert into live_run select * from before_result");
        CompletableFuture<Lease> lease = new CompletableFuture<>();
        Bus bus = node.node().wiring().backend().bus();
        bus.on(EngineAddresses.LEASE, lease::complete);
        bus.publish(Signals.RELOAD, lease.join().tenure());
        awaitRun(run, "succeeded");
        assertThat(probe.of(job)).hasSize(1);
    }

    @Test
    void aDelayedBeatOfTheOldInstanceDoesNotUnseatTheNewOne() {
        try (ScriptedExecutor executor = scripted("haunted")) {
            Runnable oldBeat = executor.delayedBeat();
            executor.restart();
            String up = "select instance from executor where status = 'up' and address = ?";
            List<Map<String, Object>> restarted = node.database().query(up, executor.address());
            oldBeat.run();
            assertThat(node.database().query(up, executor.address())).hasSize(1).isEqualTo(restarted);
        }
    }

    @Test
    void silenceLosesOnlyTheSilentExecutorsRunsAndDelaysNoOther() {
        long healthy = api.trigger(job("handler: gate"));
        try (ScriptedExecutor executor = scripted("silent")) {
            executor.conduct = ScriptedExecutor.Conduct.NEVER_ANSWER;
            long run = api.trigger(job("silent", "handler: any"));
            awaitRun(api.trigger(job("handler: note")), "succeeded");
            ApiClient.await(
                    () -> node.database()
                            .number("select count(*) from live_run where id = ? and executor is not null", run),
                    routed -> routed == 1);
            node.database()
                    .execute(
                            "update executor set beat_at = now() - interval '1 minute' where address = ?",
                            executor.address());
            awaitRun(run, "lost");
        }
        awaitRun(healthy, "running");
        probe.open(healthy);
    }

    @Test
    void aRunThatCouldNotConnectIsNeverLostAndTheExecutorIsToldWhatToFix() {
        ScriptedExecutor executor = scripted("closed");
        executor.close();
        assertThat(executor.restart().warning()).contains("cannot reach", executor.address(), "\"address\"");
        long run = api.trigger(job("closed", "handler: echo"));
        ApiClient.await(
                () -> awaitRun(run, "waiting").getString("message"), message -> message.contains("unreachable"));
        node.executor("closed");
        assertThat(runsOf(run, "succeeded")).hasSize(1);
    }

    @Test
    void aJobWhoseDispatchesKeepBeingSlowMovesToTheSlowPoolAndStillRuns() {
        AtomicInteger slowJobs = new AtomicInteger();
        node.node().wiring().backend().bus().on(EngineAddresses.BACKLOG, backlog -> slowJobs.set(backlog.slowJobs()));
        try (ScriptedExecutor executor = scripted("dawdling")) {
            executor.conduct = ScriptedExecutor.Conduct.DAWDLE;
            long job = job("dawdling", "handler: any, overlap: allow, schedule: {every: 200ms}");
            ApiClient.await(slowJobs::get, count -> count == 1);
            int before = executor.accepted.size();
            ApiClient.await(executor.accepted::size, count -> count > before + 2);
            pause(job);
        }
    }

    @Test
    void aDrainingExecutorHandsBackWhatItHadNotStarted() {
        TestNode.RunningExecutor leaving = node.executor(
                "draining", options -> options.maxAsyncRuns(1).drainTimeout(Duration.ofMinutes(1)), probe.handlers());
        long job = job("draining", "handler: gate, overlap: allow");
        long running = api.trigger(job);
        awaitRun(running, "running");
        long queued = api.trigger(job);
        ApiClient.await(
                () -> node.database()
                        .number("select count(*) from live_run where id = ? and executor is not null", queued),
                routed -> routed == 1);
        String next = node.executor("draining", probe.handlers()).address();
        Future<Void> drained = node.vertx().undeploy(leaving.deployment());
        assertThat(awaitRun(queued, "running").getString("executor")).isEqualTo(next);
        List.of(running, queued).forEach(probe::open);
        drained.await();
        assertThat(awaitRun(running, "succeeded").getString("executor")).isEqualTo(leaving.address());
    }

    private ScriptedExecutor scripted(String group) {
        return new ScriptedExecutor(node, group, api.createGroup(group));
    }
}
