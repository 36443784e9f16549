package io.carillon.engine.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.job.JobChangeStore;
import io.carillon.core.run.LiveRun;
import io.carillon.engine.signal.Room;
import io.carillon.platform.db.Database;
import io.carillon.server.config.Setting;
import io.carillon.testing.Samples;
import io.carillon.testing.TestNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AdoptionStoreTest {
    private static final HeldSlices SLICES =
            HeldSlices.of(Stream.of(1, 2).map(slice -> new HeldSlices.Grant(slice, 1, Samples.T0)));

    @Test
    void aBacklogIsAdoptedInPortionsThatShareTheRoomAndTakeWhatIsRunningFirst() {
        try (TestNode node = TestNode.start(Map.of(Setting.HOLD, "true"))) {
            // Jobs 1 and 2 do not exist, so the node itself leaves these rows alone.
            node.database().execute("""
                    insert into live_run (id, fire_id, job_id, group_id, trigger, scheduled_at, due_at, shard_index, shard_total, attempt, state, detail)
                    select n, n, case when n <= 5000 then 1 else 2 end, 1, 'schedule', at, at, 0, 1, 1,
                        case when n = 4000 then 'running' else 'waiting' end, '{"by": "me"}'
                    from generate_series(1, 5002) n, lateral (select to_timestamp(n) as at) due
                    """);
            Database database = node.node().wiring().backend().database();
            AdoptionStore.Portion first = database.session(tx -> AdoptionStore.first(tx, SLICES, room(6), List.of()))
                    .await();
            assertThat(first.runs()).extracting(LiveRun::id).containsExactly(1L, 2L, 3L, 4000L, 5001L, 5002L);
            assertThat(first.runs()).extracting(run -> run.fire().detail().by()).containsOnly("me");
            assertThat(first.unreadFrom()).isEqualTo(Map.of(1L, Instant.ofEpochSecond(4)));

            List<JobChangeStore.Change> edit = List.of(new JobChangeStore.Change(1, Instant.ofEpochSecond(4998)));
            assertThat(database.session(tx -> AdoptionStore.first(tx, SLICES, room(2), edit))
                            .await()
                            .runs())
                    .extracting(LiveRun::id)
                    .containsExactly(4000L, 5001L, 4999L, 5000L);

            List<Long> known = List.of(1L, 2L, 3L, 4000L);
            AdoptionStore.Portion none = database.session(tx -> AdoptionStore.more(tx, List.of(1L), known, room(0)))
                    .await();
            assertThat(none).isEqualTo(new AdoptionStore.Portion(List.of(), first.unreadFrom()));
            AdoptionStore.Portion rest = database.session(
                            tx -> AdoptionStore.more(tx, List.of(1L), known, room(10_000)))
                    .await();
            assertThat(rest.runs()).extracting(LiveRun::id).hasSize(4996).isSorted();
            assertThat(rest.unreadFrom()).isEmpty();

            node.database().execute("""
                    update live_run set attempt = 2 where id = 5001;
                    update live_run set attempt = 2, route = 1, executor = 'http://a/', instance = 'i' where id = 5002
                    """);
            assertThat(database.session(tx -> AdoptionStore.more(tx, List.of(2L), List.of(), room(1)))
                            .await()
                            .runs())
                    .as("a retry that may be running comes before an earlier one that waits")
                    .extracting(LiveRun::id)
                    .containsExactly(5002L);
        }
    }

    private static Room room(int runs) {
        return new Room(runs, true, List.of());
    }
}
