package io.carillon.core.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.fire.Shard;
import io.carillon.core.job.Job;
import io.carillon.input.Phrase;
import io.carillon.testing.Samples;
import org.junit.jupiter.api.Test;

class EndedRunTest {
    @Test
    void theRetryOfARunThatWasLostAheadOfItsInstantIsNotEarly() {
        Job job = Samples.job(1, "'retry': {'max': 1, 'backoff': '100ms'}");
        LiveRun run = Samples.run(1, 1, job, Samples.T0, Shard.WHOLE);
        Outcome lost = Outcome.of(run, RunState.LOST, Phrase.verbatim("gone"));

        LiveRun retry = new EndedRun(run, job, RunState.LOST, lost, Samples.T0.minusSeconds(2)).retry(2, 0.5);

        assertThat(retry.dueAt()).isAfter(Samples.T0);
    }
}
