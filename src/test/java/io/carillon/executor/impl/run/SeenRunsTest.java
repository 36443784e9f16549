package io.carillon.executor.impl.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.protocol.RunRef;
import io.carillon.protocol.RunResult;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SeenRunsTest {
    private final AtomicLong now = new AtomicLong(-5000);
    private final SeenRuns ledger = new SeenRuns(now::get);

    private SeenRuns.Verdict judge(long id, int route, long sentAt) {
        ledger.heard(sentAt);
        return ledger.judge(id, route, sentAt);
    }

    private void acknowledge(long id) {
        ledger.acknowledge(List.of(new RunResult(id, RunResult.State.SUCCEEDED, null, 0, 0, null)));
    }

    @Test
    void anIdIsKeptUntilLongAfterItsAcknowledgementAndOlderSendsAreThenStale() {
        judge(1, 0, 1000);
        ledger.accept(1);
        now.addAndGet(3_600_000);
        assertThat(ledger.judge(1, 0, 1000)).isEqualTo(SeenRuns.Verdict.KNOWN);
        acknowledge(1);
        now.addAndGet(29_000);
        assertThat(judge(1, 0, 999)).isEqualTo(SeenRuns.Verdict.KNOWN);

        now.addAndGet(1000);
        assertThat(judge(1, 0, 3_600_500))
                .as("a resend from just before the acknowledgement")
                .isEqualTo(SeenRuns.Verdict.STALE);
        assertThat(ledger.recall(new RunRef(1, 0), 3_600_500)).isFalse();
        assertThat(judge(2, 0, 3_631_000)).isEqualTo(SeenRuns.Verdict.NEW);
    }

    /** Sends are made while their run is live, and arrive in any order and up to two minutes late. */
    @Property(tries = 200, seed = "1")
    void noRunStartsTwiceOrAfterItsRecall(@ForAll long seed) {
        record Send(long id, long sentAt) {}
        Random random = new Random(seed);
        AtomicLong time = new AtomicLong();
        SeenRuns memory = new SeenRuns(() -> time.get() - 77_777);
        List<Send> travelling = new ArrayList<>();
        Set<Long> promised = new HashSet<>();
        Set<Long> over = new HashSet<>();
        for (int step = 0; step < 400; step++) {
            long at = time.addAndGet(random.nextInt(4000));
            long id = step / 8 + random.nextInt(5) * 63L;
            if (!over.contains(id)) {
                travelling.add(new Send(id, at));
            }
            memory.heard(at);
            if (random.nextInt(10) == 0 && !over.contains(id) && memory.recall(new RunRef(id, 0), at)) {
                assertThat(promised.add(id)).isTrue();
                over.add(id);
            } else if (random.nextBoolean() && promised.contains(id) && over.add(id)) {
                memory.acknowledge(List.of(new RunResult(id, RunResult.State.SUCCEEDED, null, 0, 0, null)));
            } else if (random.nextBoolean() && !travelling.isEmpty()) {
                Send send = travelling.remove(random.nextInt(travelling.size()));
                if (memory.judge(send.id(), 0, send.sentAt()) == SeenRuns.Verdict.NEW) {
                    assertThat(promised.add(send.id())).isTrue();
                    memory.accept(send.id());
                }
            }
        }
        assertThat(promised).isNotEmpty();
    }
}
