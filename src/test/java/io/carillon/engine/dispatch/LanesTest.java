package io.carillon.engine.dispatch;

import static io.carillon.testing.Samples.T0;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.fire.Shard;
import io.carillon.core.job.Job;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.RunState;
import io.carillon.testing.Samples;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LanesTest {
    private Instant now = T0;
    private final RunTable table = new RunTable(() -> now);
    private final Agenda agenda = new Agenda(table, () -> {});
    private final Lanes lanes = new Lanes(table, agenda, () -> now);
    private long nextId = 1;

    @Test
    void aFullQueueSkipsWholeFires() {
        Job job = Samples.job(1, "'queueLimit': 1");
        List<List<Tracked>> fires = IntStream.range(0, 3)
                .mapToObj(second -> due(job, second, second, 2))
                .toList();
        assertThat(fires.stream().flatMap(List::stream).map(run -> run.phase))
                .containsExactly(Phase.PLACING, Phase.PLACING, Phase.QUEUED, Phase.QUEUED, Phase.ENDING, Phase.ENDING);
    }

    @Test
    void theSchedulersOwnBacklogIsNeitherSkippedNorBounded() {
        Job job = Samples.job(1, "'overlap': 'skip', 'queueLimit': 1");
        List<Tracked> backlog = IntStream.range(0, 5)
                .mapToObj(second -> due(job, second, 10, 1).get(0))
                .toList();
        for (Tracked run : backlog) {
            assertThat(run.phase).isEqualTo(Phase.PLACING);
            table.move(run, Phase.SENT);
            now = now.plusMillis(100);
            lanes.judgeContested();
            end(run);
        }
        assertThat(agenda.writes.ends).isEmpty();
    }

    @Test
    void aLateRunThatTakesLongStillSkipsWhatItWouldHaveOverlapped() {
        Job job = Samples.job(1, "'overlap': 'skip'");
        List<Tracked> backlog = IntStream.range(0, 4)
                .mapToObj(second -> due(job, second, 10, 1).get(0))
                .toList();
        table.move(backlog.get(0), Phase.SENT);
        now = now.plusMillis(2500);
        end(backlog.get(0));
        assertThat(backlog)
                .extracting(run -> run.phase)
                .containsExactly(Phase.GONE, Phase.ENDING, Phase.ENDING, Phase.PLACING);
    }

    @Test
    void aReplacementStartsOnlyWhenTheReplacedRunHasEnded() {
        Job job = Samples.job(1, "'overlap': 'replace'");
        Tracked first = due(job, 0, 0, 1).get(0);
        table.move(first, Phase.SENT);
        Tracked second = due(job, 1, 1, 1).get(0);
        Tracked third = due(job, 2, 2, 1).get(0);
        assertThat(agenda.writes.replaced).containsExactly(first);
        assertThat(agenda.writes.ends.get(second).state()).isEqualTo(RunState.CANCELLED);
        assertThat(third.phase).isEqualTo(Phase.QUEUED);
        end(first);
        assertThat(third.phase).isEqualTo(Phase.PLACING);
    }

    @Test
    void changingAllowToQueueWaitsForEverythingThatIsRunning() {
        Job allowing = Samples.job(1, "'overlap': 'allow'");
        List<Tracked> running =
                List.of(due(allowing, 0, 0, 1).get(0), due(allowing, 1, 1, 1).get(0));
        running.forEach(run -> table.move(run, Phase.SENT));
        running.get(0).owner.job = Samples.job(1, "");
        lanes.regroup(running.get(0).owner);
        Tracked next = due(allowing, 2, 2, 1).get(0);
        end(running.get(1));
        assertThat(next.phase).isEqualTo(Phase.QUEUED);
        end(running.get(0));
        assertThat(next.phase).isEqualTo(Phase.PLACING);
    }

    @Test
    void changingAllowToQueueLinesUpWhatHasNotBeenSent() {
        Job allowing = Samples.job(1, "'overlap': 'allow'");
        List<Tracked> unsent = IntStream.range(0, 3)
                .mapToObj(second -> due(allowing, second, second, 1).get(0))
                .toList();
        unsent.get(0).owner.job = Samples.job(1, "");
        lanes.regroup(unsent.get(0).owner);
        assertThat(unsent).extracting(run -> run.phase).containsExactly(Phase.PLACING, Phase.QUEUED, Phase.QUEUED);
    }

    @Test
    void theRetryOfAFireThatWasLostInATakeoverWaitsForTheFireThatIsRunning() {
        Job job = Samples.job(1, "");
        Tracked running = inherit(job, 1, 1, Shard.WHOLE, Phase.SENT);
        Tracked retry = table.add(
                LiveRun.unrouted(3, Samples.run(2, 2, job, T0, Shard.WHOLE).fire(), Shard.WHOLE, 2, T0), job);
        lanes.seize(retry);
        lanes.arrive(retry);
        assertThat(retry.phase).isEqualTo(Phase.QUEUED);
        end(running);
        assertThat(retry.phase).isEqualTo(Phase.PLACING);
    }

    @Test
    void skipSparesARecalledShardOfTheFireThatIsRunning() {
        Job job = Samples.job(1, "'overlap': 'skip'");
        inherit(job, 1, 1, new Shard(0, 2), Phase.SENT);
        Tracked recalled = inherit(job, 2, 1, new Shard(1, 2), Phase.AHEAD);
        Tracked nextFire = inherit(job, 3, 3, new Shard(0, 2), Phase.UNKNOWN);
        lanes.arrive(recalled);
        assertThat(recalled.phase).isEqualTo(Phase.QUEUED);
        end(nextFire);
        assertThat(recalled.phase).isEqualTo(Phase.PLACING);
    }

    @Property(seed = "13", tries = 100)
    void aQueueRunsEveryFireInOrderAndNeverTwoAtOnce(@ForAll long seed) {
        Random random = new Random(seed);
        Job job = Samples.job(1, "");
        List<Tracked> live = new ArrayList<>();
        List<Long> started = new ArrayList<>();
        int arrived = 0;
        for (int step = 0; step < 60 || !live.isEmpty(); step++) {
            if (step < 60 && random.nextInt(3) == 0) {
                List<Tracked> fire = due(job, step, step, random.nextInt(1, 4));
                arrived += fire.size();
                live.addAll(fire);
            }
            List<Tracked> going =
                    live.stream().filter(run -> run.phase == Phase.PLACING).toList();
            assertThat(going.stream().map(Tracked::fireId).distinct()).hasSize(live.isEmpty() ? 0 : 1);
            if (!going.isEmpty() && random.nextBoolean()) {
                Tracked done = going.get(random.nextInt(going.size()));
                started.add(done.fireId());
                live.remove(done);
                end(done);
            }
        }
        assertThat(started).hasSize(arrived).isSorted();
    }

    private List<Tracked> due(Job job, int second, int arrivesAt, int shards) {
        now = T0.plusSeconds(arrivesAt);
        long fireId = nextId;
        List<Tracked> runs = Shard.all(shards).stream()
                .map(shard -> table.add(Samples.run(nextId++, fireId, job, T0.plusSeconds(second), shard), job))
                .toList();
        runs.forEach(lanes::arrive);
        return runs;
    }

    private Tracked inherit(Job job, long id, long fireId, Shard shard, Phase phase) {
        Tracked run = table.add(Samples.run(id, fireId, job, T0, shard), job);
        table.move(run, phase);
        lanes.seize(run);
        return run;
    }

    private void end(Tracked run) {
        lanes.leave(run);
        table.move(run, Phase.GONE);
    }
}
