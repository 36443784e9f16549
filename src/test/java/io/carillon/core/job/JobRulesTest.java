package io.carillon.core.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.fire.Attempt;
import io.carillon.core.run.RunState;
import io.carillon.input.Value;
import io.carillon.testing.Samples;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JobRulesTest {
    @Test
    void settingsSurviveTheirStoredForm() {
        JobSpec spec = Samples.job(1, """
                'param': 'p', 'schedule': {'cron': '0 30 2 * * ?', 'zone': 'Asia/Shanghai'}, 'route': 'lfu', 'shards': 8,
                'overlap': 'replace', 'overlapScope': 'executor', 'queueLimit': 7, 'misfire': 'catch_up', 'catchUpLimit': 3,
                'tooLate': '1h', 'timeout': '90s', 'retry': {'max': 3, 'backoff': '2s'}, 'executorWait': '0s'
                """).spec();
        assertThat(JobSpec.read(Value.of(spec.toMap()).object(JobSpec.SHAPE.names()), ZoneOffset.UTC))
                .isEqualTo(spec);
    }

    @Test
    void theWaitBeforeARetryDoublesUpToItsCeilingAndJitterOnlyLengthensIt() {
        Retry retry = new Retry(1000, Duration.ofSeconds(10), Duration.ofMinutes(1));
        assertThat(IntStream.of(1, 2, 3, 4, 1000)
                        .mapToLong(attempt -> retry.waitAfter(attempt, 0).toSeconds()))
                .containsExactly(10L, 20L, 40L, 60L, 60L);
        assertThat(retry.waitAfter(1, 0.5)).hasSeconds(11);
    }

    @Test
    void aFireTakesTheWorstOfItsShardsLastAttempts() {
        List<Attempt> last = Attempt.lastOfEachShard(List.of(
                new Attempt(4, 0, 2, RunState.SUCCEEDED, ""),
                new Attempt(1, 0, 1, RunState.FAILED, "first try"),
                new Attempt(2, 1, 1, RunState.KILLED, "by hand"),
                new Attempt(3, 2, 1, RunState.SUCCEEDED, "")));
        assertThat(last).extracting(Attempt::runId).containsExactly(4L, 2L, 3L);
        assertThat(Attempt.decisive(last).state()).isEqualTo(RunState.KILLED);
    }

    @Test
    void aFireWithALiveShardHasNotEnded() {
        assertThat(Attempt.decisive(List.of(
                                new Attempt(1, 0, 1, RunState.FAILED, ""), new Attempt(2, 1, 1, RunState.RUNNING, "")))
                        .state())
                .isEqualTo(RunState.RUNNING);
    }
}
