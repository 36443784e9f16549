package io.carillon.engine.port;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.Shard;
import io.carillon.core.fire.Trigger;
import io.carillon.core.run.LiveRun;
import io.carillon.testing.Samples;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class WriteBatchTest {
    @Test
    void aFanOutIsReadAgainOnceThoughEachItemHasItsOwnParameter() {
        List<LiveRun> items = Shard.all(100).stream()
                .map(shard -> LiveRun.unrouted(
                        7L + shard.index(),
                        new Fire(
                                7,
                                1,
                                1,
                                Trigger.FLOW,
                                Samples.T0,
                                FireDetail.manual("item " + shard.index(), null, "admin")),
                        shard,
                        1,
                        Samples.T0))
                .toList();

        WriteBatch batch = new WriteBatch(HeldSlices.NONE, List.of(), List.of(), List.of(), List.of(), items);

        assertThat(batch.firesToReread(Set.of(), Set.of())).extracting(Fire::id).containsExactly(7L);
    }
}
