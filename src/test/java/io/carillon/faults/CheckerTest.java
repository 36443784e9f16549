package io.carillon.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class CheckerTest {
    private static final long JOB = 1;
    private static final long CHILD = 2;

    /** Due at 1000, 2000 and 3000. */
    private static final Timeline THREE = Timeline.NONE.then(0, 10, new Timeline.Grid(1000, 1000, 3000));

    private final List<Plan> plans = new ArrayList<>();
    private final List<Start> starts = new ArrayList<>();
    private final List<Recorded> records = new ArrayList<>();
    private final List<Evidence.Ack> acks = new ArrayList<>();

    @Test
    void aFaultlessJournalPassesAndIsCounted() {
        threeRuns(Plan.Kind.EXCLUSIVE);

        Verdict verdict = check();

        assertThat(verdict.findings()).isEmpty();
        assertThat(List.of(verdict.due, verdict.started, verdict.worstLateness)).containsExactly(3L, 3L, 5L);
    }

    @Test
    void aGapFails() {
        threeRuns(Plan.Kind.EXCLUSIVE);
        starts.remove(1);
        records.remove(1);

        assertThat(rules()).containsExactly(Finding.Rule.LOST);
        assertThat(check().result()).isEqualTo("FAIL (correctness, lost: 1)");
    }

    @Test
    void aGapInTheJournalFailsThoughTheRecordClaimsSuccess() {
        threeRuns(Plan.Kind.EXCLUSIVE);
        starts.remove(1);

        assertThat(rules()).containsExactly(Finding.Rule.LOST);
    }

    @Test
    void aRunWithoutARecordFails() {
        threeRuns(Plan.Kind.EXCLUSIVE);
        records.remove(1);

        assertThat(rules()).containsExactly(Finding.Rule.LOST);
    }

    @Test
    void aRunThatStartsTwiceFails() {
        threeRuns(Plan.Kind.ALLOW);
        starts.add(start(2, 2000, 2500, 2510));

        assertThat(rules()).containsExactly(Finding.Rule.DOUBLED);
    }

    @Test
    void aSecondFireForOneInstantFails() {
        threeRuns(Plan.Kind.ALLOW);
        ran(9, 9, JOB, 2000, 0, 1, Start.NO_KEY, "succeeded");

        assertThat(rules()).containsExactly(Finding.Rule.DOUBLED);
    }

    @Test
    void aStartOneMillisecondEarlyFails() {
        threeRuns(Plan.Kind.ALLOW);
        starts.set(1, start(2, 2000, 1999, 2010));

        assertThat(rules()).containsExactly(Finding.Rule.EARLY);
    }

    @Test
    void anOverlapFailsAnExclusiveJobUnlessTheEarlierRunIsLost() {
        threeRuns(Plan.Kind.EXCLUSIVE);
        starts.set(0, start(1, 1000, 1005, 2006));
        assertThat(rules()).containsExactly(Finding.Rule.OVERLAP);

        records.set(0, lost(true));
        assertThat(rules()).isEmpty();
    }

    @Test
    void aLostRunThatEndedMustHaveItsResultAttached() {
        threeRuns(Plan.Kind.ALLOW);
        records.set(0, lost(false));

        assertThat(rules()).containsExactly(Finding.Rule.LOST);
    }

    @Test
    void aRunThatNeverEndsFails() {
        threeRuns(Plan.Kind.ALLOW);
        records.set(2, record(3, 3, JOB, 3000, 0, 1, "running"));

        assertThat(rules()).containsExactly(Finding.Rule.UNFINISHED);
    }

    @Test
    void aRecordThatContradictsTheJournalFails() {
        threeRuns(Plan.Kind.ALLOW);
        records.set(2, record(3, 3, JOB, 3000, 0, 1, "skipped"));

        assertThat(rules()).containsExactly(Finding.Rule.WRONG_RECORD);
    }

    @Test
    void oneSkippedRecordMayStandForAStretchIfItsCountIsRight() {
        plans.add(new Plan(JOB, "job", Plan.Kind.SHARDED, THREE, 0));
        records.add(new Recorded(1, 1, JOB, "skipped", 1000, 0, 1, 3, 3000, false, 0, "Missed"));
        assertThat(rules()).isEmpty();
        assertThat(check().explained).isEqualTo(3);

        records.set(0, new Recorded(1, 1, JOB, "skipped", 1000, 0, 1, 2, 3000, false, 0, "Missed"));
        assertThat(rules()).containsExactly(Finding.Rule.WRONG_RECORD);
    }

    @Test
    void aPauseAccountsOnlyForInstantsWithinIt() {
        Timeline paused = THREE.then(500, 510, Timeline.Grid.PAUSED).then(2500, 2510, THREE.current());
        plans.add(new Plan(JOB, "job", Plan.Kind.ALLOW, paused, 0));
        records.add(new Recorded(1, 1, JOB, "skipped", 1000, 0, 1, 3, 3000, false, 0, "The job was paused"));
        assertThat(rules()).containsExactly(Finding.Rule.WRONG_RECORD);

        records.set(0, new Recorded(1, 1, JOB, "skipped", 1000, 0, 1, 2, 2000, false, 0, "The job was paused"));
        ran(3, 3, JOB, 3000, 0, 1, Start.NO_KEY, "succeeded");
        assertThat(rules()).isEmpty();
    }

    @Test
    void aFireWhilePausedFailsButOneDuringThePauseCallMayGoEitherWay() {
        threeRuns(Plan.Kind.ALLOW);
        plans.set(0, plans.get(0).changed(1990, 2010, Timeline.Grid.PAUSED));
        assertThat(rules()).containsExactly(Finding.Rule.NOT_DUE);

        for (int kept = 2; kept > 0; kept--) {
            starts.remove(kept);
            records.remove(kept);
            assertThat(rules()).isEmpty();
        }
    }

    @Test
    void anInstantOfBothTheOldAndTheNewScheduleIsDueThroughAnEdit() {
        threeRuns(Plan.Kind.ALLOW);
        plans.set(0, plans.get(0).changed(1990, 2010, new Timeline.Grid(0, 1000, 3000)));
        starts.remove(1);
        records.remove(1);

        assertThat(rules()).containsExactly(Finding.Rule.LOST);
    }

    @Test
    void anAcknowledgedTriggerMustBeStoredOnce() {
        plans.add(new Plan(JOB, "job", Plan.Kind.TRIGGERED, Timeline.NONE, 0));
        acks.add(new Evidence.Ack(JOB, "key", 1));
        assertThat(rules()).containsExactly(Finding.Rule.LOST);

        ran(1, 1, JOB, 1000, 0, 1, "key", "succeeded");
        assertThat(rules()).isEmpty();

        ran(2, 2, JOB, 1500, 0, 1, "key", "succeeded");
        assertThat(rules()).containsExactly(Finding.Rule.DOUBLED);
    }

    @Test
    void aChildFiresOnceAfterAllShardsOfItsParent() {
        plans.add(new Plan(JOB, "parent", Plan.Kind.PARENT, once(), 0));
        plans.add(new Plan(CHILD, "child", Plan.Kind.CHILD, Timeline.NONE, JOB));
        ran(1, 1, JOB, 1000, 0, 1, Start.NO_KEY, "succeeded");
        assertThat(rules()).as("a missing shard").containsExactly(Finding.Rule.LOST);

        ran(2, 1, JOB, 1000, 1, 1, Start.NO_KEY, "succeeded");
        assertThat(rules()).as("a missing child").containsExactly(Finding.Rule.LOST);

        ran(3, 3, CHILD, 1100, 0, 1, "1", "succeeded");
        assertThat(rules()).isEmpty();

        ran(4, 4, CHILD, 1200, 0, 1, "1", "succeeded");
        assertThat(rules()).containsExactly(Finding.Rule.DOUBLED);
    }

    @Test
    void aFailureIsRetriedOnce() {
        plans.add(new Plan(JOB, "job", Plan.Kind.FAILING, once(), 0));
        ran(1, 1, JOB, 1000, 0, 1, Start.NO_KEY, "failed");
        assertThat(rules()).containsExactly(Finding.Rule.LOST);

        ran(2, 1, JOB, 1000, 0, 2, Start.NO_KEY, "succeeded");
        assertThat(rules()).isEmpty();

        ran(3, 1, JOB, 1000, 0, 3, Start.NO_KEY, "succeeded");
        assertThat(rules()).containsExactly(Finding.Rule.DOUBLED);
    }

    @Test
    void aFlowStepMustStartAndNotBeforeItsParentsEnd() {
        var first = new FlowCheck.Step(new Plan(JOB, "first", Plan.Kind.STEP, Timeline.NONE, 0), List.of());
        var second = new FlowCheck.Step(new Plan(CHILD, "second", Plan.Kind.STEP, Timeline.NONE, 0), List.of(first));
        ran(1, 1, JOB, 1000, 0, 1, "early", "succeeded");
        ran(2, 2, CHILD, 1001, 0, 1, "early", "succeeded");
        ran(3, 3, JOB, 1000, 0, 1, "halted", "succeeded");
        ran(4, 4, JOB, 1000, 0, 1, "whole", "succeeded");
        ran(5, 5, CHILD, 1100, 0, 1, "whole", "succeeded");
        Verdict verdict = new Verdict();

        FlowCheck.check(List.of(first, second), Set.of("whole", "vanished"), starts, verdict);

        assertThat(verdict.result()).isEqualTo("FAIL (correctness, lost: 3; correctness, early: 1)");
    }

    @Property(tries = 50, seed = "7")
    void anySingleGapOrDoubleIsFound(
            @ForAll @IntRange(min = 1, max = 40) int count,
            @ForAll @IntRange(max = 1000) int pick,
            @ForAll boolean gap) {
        Stream.of(plans, starts, records).forEach(List::clear);
        plans.add(new Plan(
                JOB,
                "job",
                Plan.Kind.EXCLUSIVE,
                Timeline.NONE.then(0, 10, new Timeline.Grid(100, 100, 100L * count)),
                0));
        IntStream.rangeClosed(1, count).forEach(i -> ran(i, i, JOB, 100L * i, 0, 1, Start.NO_KEY, "succeeded"));
        if (gap) {
            starts.remove(pick % count);
            records.remove(pick % count);
        } else {
            starts.add(starts.get(pick % count));
        }

        assertThat(rules()).containsExactly(gap ? Finding.Rule.LOST : Finding.Rule.DOUBLED);
    }

    private static Timeline once() {
        return Timeline.NONE.then(0, 10, new Timeline.Grid(1000, 1000, 1000));
    }

    private void threeRuns(Plan.Kind kind) {
        plans.add(new Plan(JOB, "job", kind, THREE, 0));
        IntStream.rangeClosed(1, 3).forEach(i -> ran(i, i, JOB, 1000L * i, 0, 1, Start.NO_KEY, "succeeded"));
    }

    private void ran(long id, long fire, long job, long at, int shard, int attempt, String key, String state) {
        starts.add(new Start(id, job, at, shard, attempt, key, at + 5, at + 10, state.equals("succeeded"), true));
        records.add(record(id, fire, job, at, shard, attempt, state));
    }

    private static Start start(long id, long scheduledAt, long startedAt, long endedAt) {
        return new Start(id, JOB, scheduledAt, 0, 1, Start.NO_KEY, startedAt, endedAt, true, true);
    }

    private static Recorded record(long id, long fire, long job, long at, int shard, int attempt, String state) {
        return new Recorded(id, fire, job, state, at, shard, attempt, 1, at, false, at + 10, "A reason");
    }

    private static Recorded lost(boolean lateResult) {
        return new Recorded(1, 1, JOB, "lost", 1000, 0, 1, 1, 1000, lateResult, 1500, "Cut off");
    }

    private Verdict check() {
        return Checker.check(new Evidence(plans, starts, records, acks, 10_000), new Verdict());
    }

    private List<Finding.Rule> rules() {
        return check().findings().stream().map(Finding::rule).distinct().toList();
    }
}
