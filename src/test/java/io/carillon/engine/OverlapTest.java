package io.carillon.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OverlapTest extends EngineCase {
    @Test
    void aQueueKeepsOrderAcrossExecutorsAndRefusesTriggersPastItsBound() {
        long job = job("handler: gate, queueLimit: 2");
        List<Long> runs = Stream.generate(() -> api.trigger(job)).limit(3).toList();
        assertThat(awaitRun(runs.get(2), "waiting").getString("message")).contains("earlier fire");
        api.post("jobs/" + job + "/trigger").expect(429);
        assertThat(probe.await(job, 1)).hasSize(1);
        runs.forEach(probe::open);
        assertThat(probe.await(job, 3)).extracting(Probe.Start::runId).containsExactlyElementsOf(runs);
    }

    @Test
    void aScheduledFirePastTheBoundIsSkippedOnRecord() {
        long job = job("handler: gate, queueLimit: 1, schedule: {every: 200ms}");
        assertThat(api.awaitRuns("state=skipped&job=" + job, 1).get(0).getString("message"))
                .contains("queue was full");
        assertThat(probe.await(job, 1)).hasSize(1);
        api.delete("jobs/" + job).expect(204);
        assertThat(api.awaitRuns("state=cancelled&job=" + job, 1).get(0).getString("message"))
                .isEqualTo("The job was deleted");
        probe.open(probe.of(job).get(0).runId());
        awaitRun(probe.of(job).get(0).runId(), "succeeded");
    }

    @Test
    void aChildsQueueHasTheSameBound() {
        long child = api.createJob("g", "slow-child", "handler: gate, queueLimit: 1");
        long parent = job("handler: note, schedule: {every: 200ms}, children: [slow-child]");
        assertThat(api.awaitRuns("state=skipped&job=" + child, 1).get(0).getString("message"))
                .contains("queue was full");
        pause(parent);
        api.delete("jobs/" + child).expect(204);
        probe.open(probe.await(child, 1).get(0).runId());
    }

    @Test
    void skipRecordsTheFireAndIsNotRetried() {
        long job = job("handler: gate, overlap: skip, retry: {max: 2, backoff: 0s}");
        long first = api.trigger(job);
        awaitRun(first, "running");
        assertThat(runsOf(api.trigger(job), "skipped"))
                .singleElement()
                .matches(run -> run.getString("message").contains("overlap is skip"));
        probe.open(first);
        awaitRun(first, "succeeded");
        assertThat(probe.of(job)).hasSize(1);
    }

    @Test
    void replaceWaitsForAHandlerThatIgnoresItsKill() {
        long job = job("handler: stubborn, overlap: replace");
        long first = api.trigger(job);
        awaitRun(first, "running");
        long second = api.trigger(job);
        awaitRun(first, "stopping");
        awaitRun(second, "waiting");
        assertThat(probe.of(job)).hasSize(1);
        List.of(first, second).forEach(probe::open);
        assertThat(awaitRun(first, "killed").getString("message")).contains("Replaced");
        awaitRun(second, "succeeded");
    }

    @Test
    void allowRunsFiresSideBySideOnOneExecutor() {
        long job = job("handler: gate, overlap: allow, route: first");
        List<Long> runs = Stream.generate(() -> api.trigger(job)).limit(3).toList();
        assertThat(probe.await(job, 3)).extracting(Probe.Start::executor).containsOnly(addresses.get(0));
        runs.forEach(probe::open);
    }

    @Test
    void executorScopeQueuesOnEachExecutorByItself() {
        long job = job("handler: gate, overlapScope: executor");
        List<Long> runs = Stream.generate(() -> api.trigger(job)).limit(3).toList();
        awaitRun(runs.get(2), "waiting");
        assertThat(probe.await(job, 2))
                .hasSize(2)
                .extracting(Probe.Start::executor)
                .doesNotHaveDuplicates();
        runs.forEach(probe::open);
        awaitRun(runs.get(2), "succeeded");
    }

    @Test
    void aFireKeepsItsTurnThroughItsRetry() {
        long job = job("handler: flaky, shards: 2, retry: {max: 1, backoff: 700ms}");
        long first = api.trigger(job);
        long second = api.trigger(job);
        api.awaitFire(first, "succeeded");
        api.awaitFire(second, "succeeded");
        assertThat(probe.of(job)).extracting(Probe.Start::attempt).containsExactly(1, 1, 2, 1, 1, 2);
    }
}
