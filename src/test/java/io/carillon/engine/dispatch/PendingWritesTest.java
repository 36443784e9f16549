package io.carillon.engine.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.Shard;
import io.carillon.core.fire.Trigger;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.RunState;
import io.carillon.input.Phrase;
import io.carillon.testing.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PendingWritesTest {
    private final RunTable table = new RunTable(new SetTime(() -> Samples.T0), fault -> {});
    private final Agenda agenda = new Agenda(table, () -> {});

    @Test
    void oneGroupsCancelledBacklogIsWrittenInShortTransactionsAndHoldsUpNoOther() {
        LongStream.rangeClosed(1, 20_000).forEach(id -> cancel(id, 1));
        cancel(20_001, 2);

        List<Long> written = new ArrayList<>(next());
        assertThat(written).hasSize(501).contains(20_001L);

        while (!agenda.writes.isEmpty()) {
            written.addAll(next());
        }
        assertThat(written).hasSize(20_001).doesNotHaveDuplicates();
    }

    private List<Long> next() {
        return agenda.writes.take(5000).ends().map(end -> end.getKey().run.id()).toList();
    }

    private void cancel(long id, int group) {
        Fire fire = new Fire(id, group, group, Trigger.MANUAL, Samples.T0, FireDetail.NONE);
        TrackedRun run = table.add(LiveRun.unrouted(id, fire, Shard.WHOLE, 1, Samples.T0), Samples.job(group, ""));
        agenda.end(run, RunState.CANCELLED, Phrase.of("dispatch.jobDeleted"));
    }
}
