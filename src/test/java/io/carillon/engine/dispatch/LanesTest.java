package io.carillon.engine.dispatch;

import static io.carillon.testing.Samples.T0;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.carillon.core.fire.Shard;
import io.carillon.core.job.Job;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.RunState;
import io.carillon.engine.port.Time;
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
    private final Time time = new SetTime(() -> this.now);
    private final RunTable table = new RunTable(time, fault -> {});
    private final Agenda agenda = new Agenda(table, () -> {});
    private final Lanes lanes = new Lanes(table, agenda, time);
    private long nextId = 1;

    @Test
    void aFullQueueSkipsWholeFires() {
        Job job = Samples.job(1, "'queueLimit': 1");
        List<List<TrackedRun>> fires = IntStream.range(0, 3)
                .mapToObj(second -> due(job, second, second, 2))
                .toList();
        assertThat(fires.stream().flatMap(List::stream).map(run -> run.phase()))
                .containsExactly(Phase.PLACING, Phase.PLACING, Phase.QUEUED, Phase.QUEUED, Phase.ENDING, Phase.ENDING);
    }

    @Test
    void theSchedulersOwnBacklogIsNeitherSkippedNorBounded() {
        Job job = Samples.job(1, "'overlap': 'skip', 'queueLimit': 1");
        List<TrackedRun> backlog = IntStream.range(0, 5)
                .mapToObj(second -> due(job, second, 10, 1).get(0))
                .toList();
        for (TrackedRun run : backlog) {
            assertThat(run.phase()).isEqualTo(Phase.PLACING);
            send(run);
            now = now.plusMillis(100);
            lanes.judgeContested();
            end(run);
        }
        assertThat(agenda.writes.ends()).isEmpty();
    }

    @Test
    void aLateRunThatTakesLongStillSkipsWhatItWouldHaveOverlapped() {
        Job job = Samples.job(1, "'overlap': 'skip'");
        List<TrackedRun> backlog = IntStream.range(0, 4)
                .mapToObj(second -> due(job, second, 10, 1).get(0))
                .toList();
        send(backlog.get(0));
        now = now.plusMillis(2500);
        end(backlog.get(0));
        assertThat(backlog)
                .extracting(run -> run.phase())
                .containsExactly(Phase.GONE, Phase.ENDING, Phase.ENDING, Phase.PLACING);
    }

    @Test
    void aReplacementStartsOnlyWhenTheReplacedRunHasEnded() {
        Job job = Samples.job(1, "'overlap': 'replace'");
        TrackedRun first = due(job, 0, 0, 1).get(0);
        send(first);
        TrackedRun second = due(job, 1, 1, 1).get(0);
        TrackedRun third = due(job, 2, 2, 1).get(0);
        assertThat(agenda.writes.replaced).containsExactly(first);
        assertThat(agenda.writes.ends())
                .filteredOn(end -> end.getKey() == second)
                .extracting(end -> end.getValue().state())
                .containsExactly(RunState.CANCELLED);
        assertThat(third.phase()).isEqualTo(Phase.QUEUED);
        end(first);
        assertThat(third.phase()).isEqualTo(Phase.PLACING);
    }

    @Test
    void aLateRunThatUsesItsWholeTurnIsReplacedByTheNewestFireAndTheJobIsOnTimeAgain() {
        Job job = Samples.job(1, "'overlap': 'replace'");
        TrackedRun late = due(job, 0, 8, 1).get(0);
        send(late);
        TrackedRun between = due(job, 5, 8, 1).get(0);
        TrackedRun newest = due(job, 10, 10, 1).get(0);
        assertThat(agenda.writes.replaced).isEmpty();

        now = T0.plusSeconds(13);
        lanes.judgeContested();
        assertThat(agenda.writes.replaced).containsExactly(late);
        end(late);
        assertThat(List.of(between.phase(), newest.phase())).containsExactly(Phase.ENDING, Phase.PLACING);

        send(newest);
        due(job, 15, 15, 1);
        assertThat(agenda.writes.replaced).contains(newest);
    }

    @Test
    void changingAllowToQueueWaitsForEverythingThatIsRunning() {
        Job allowing = Samples.job(1, "'overlap': 'allow'");
        List<TrackedRun> running =
                List.of(due(allowing, 0, 0, 1).get(0), due(allowing, 1, 1, 1).get(0));
        running.forEach(run -> send(run));
        running.get(0).jobRuns.job = Samples.job(1, "");
        lanes.regroup(running.get(0).jobRuns);
        TrackedRun next = due(allowing, 2, 2, 1).get(0);
        end(running.get(1));
        assertThat(next.phase()).isEqualTo(Phase.QUEUED);
        end(running.get(0));
        assertThat(next.phase()).isEqualTo(Phase.PLACING);
    }

    @Test
    void changingAllowToQueueLinesUpWhatHasNotBeenSent() {
        Job allowing = Samples.job(1, "'overlap': 'allow'");
        List<TrackedRun> unsent = IntStream.range(0, 3)
                .mapToObj(second -> due(allowing, second, second, 1).get(0))
                .toList();
        unsent.get(0).jobRuns.job = Samples.job(1, "");
        lanes.regroup(unsent.get(0).jobRuns);
        assertThat(unsent).extracting(run -> run.phase()).containsExactly(Phase.PLACING, Phase.QUEUED, Phase.QUEUED);
    }

    @Test
    void theRetryOfAFireThatWasLostInATakeoverWaitsForTheFireThatIsRunning() {
        Job job = Samples.job(1, "");
        TrackedRun running = inherit(job, 1, 1, Shard.WHOLE, Phase.SENT);
        TrackedRun retry = table.add(
                LiveRun.unrouted(3, Samples.run(2, 2, job, T0, Shard.WHOLE).fire(), Shard.WHOLE, 2, T0), job);
        lanes.seize(retry);
        lanes.arrive(retry);
        assertThat(retry.phase()).isEqualTo(Phase.QUEUED);
        end(running);
        assertThat(retry.phase()).isEqualTo(Phase.PLACING);
    }

    @Test
    void skipSparesARecalledShardOfTheFireThatIsRunning() {
        Job job = Samples.job(1, "'overlap': 'skip'");
        inherit(job, 1, 1, new Shard(0, 2), Phase.SENT);
        TrackedRun recalled = inherit(job, 2, 1, new Shard(1, 2), Phase.AHEAD);
        TrackedRun nextFire = inherit(job, 3, 3, new Shard(0, 2), Phase.IN_DOUBT);
        lanes.arrive(recalled);
        assertThat(recalled.phase()).isEqualTo(Phase.QUEUED);
        end(nextFire);
        assertThat(recalled.phase()).isEqualTo(Phase.PLACING);
    }

    @Test
    void aMoveThatIsNotInTheTableIsRefusedAndChangesNothing() {
        TrackedRun run = due(Samples.job(1, ""), 0, 0, 1).get(0);
        assertThatIllegalStateException().isThrownBy(() -> table.moveOut(run, Phase.SENT, null));
        assertThat(run.phase()).isEqualTo(Phase.PLACING);
        assertThat(table.waiting()).isOne();
    }

    @Property(seed = "13", tries = 100)
    void aQueueRunsEveryFireInOrderAndNeverTwoAtOnce(@ForAll long seed) {
        Random random = new Random(seed);
        Job job = Samples.job(1, "");
        List<TrackedRun> live = new ArrayList<>();
        List<Long> started = new ArrayList<>();
        int arrived = 0;
        for (int step = 0; step < 60 || !live.isEmpty(); step++) {
            if (step < 60 && random.nextInt(3) == 0) {
                List<TrackedRun> fire = due(job, step, step, random.nextInt(1, 4));
                arrived += fire.size();
                live.addAll(fire);
            }
            List<TrackedRun> going =
                    live.stream().filter(run -> run.phase() == Phase.PLACING).toList();
            assertThat(going.stream().map(TrackedRun::fireId).distinct()).hasSize(live.isEmpty() ? 0 : 1);
            if (!going.isEmpty() && random.nextBoolean()) {
                TrackedRun done = going.get(random.nextInt(going.size()));
                started.add(done.fireId());
                live.remove(done);
                end(done);
            }
        }
        assertThat(started).hasSize(arrived).isSorted();
    }

    private List<TrackedRun> due(Job job, int second, int arrivesAt, int shards) {
        now = T0.plusSeconds(arrivesAt);
        long fireId = nextId;
        List<TrackedRun> runs = Shard.all(shards).stream()
                .map(shard -> table.add(Samples.run(nextId++, fireId, job, T0.plusSeconds(second), shard), job))
                .toList();
        runs.forEach(lanes::arrive);
        return runs;
    }

    private TrackedRun inherit(Job job, long id, long fireId, Shard shard, Phase phase) {
        TrackedRun run = table.add(Samples.run(id, fireId, job, T0, shard), job);
        if (phase.isOut()) {
            table.moveOut(run, phase, null);
        }
        lanes.seize(run);
        return run;
    }

    private void end(TrackedRun run) {
        lanes.leave(run);
        table.move(run, Stage.Plain.GONE);
    }

    private void send(TrackedRun run) {
        table.move(run, Stage.Plain.BEGINNING_FLOW);
        table.moveOut(run, Phase.SENT, null);
    }
}
