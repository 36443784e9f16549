package io.carillon.run.rerun;

import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.NewFire;
import io.carillon.core.fire.TextBudget;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Job;
import io.carillon.core.job.Route;
import io.carillon.core.run.Period;
import io.carillon.core.run.RunState;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.platform.auth.Principal;
import io.carillon.run.RunView;
import io.carillon.schedule.Timetable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** The new fires, and the further attempts within earlier ones, that make up for what did not succeed. */
final class RerunPlan {
    /** Shards of one fire, each to get a further attempt. */
    record Repair(Job job, FireDetail detail, List<RunView> shards) {}

    private final Principal who;
    private final Instant now;
    private final List<NewFire> fires = new ArrayList<>();
    private final List<Repair> repairs = new ArrayList<>();
    private final List<Long> unexpanded = new ArrayList<>();
    private int runs;
    private long text;

    RerunPlan(Principal who, Instant now) {
        this.who = who;
        this.now = now.truncatedTo(ChronoUnit.MILLIS);
    }

    /**
     * Makes up for these last attempts of one fire. A record of a single shard gets a new fire: it stands for the whole
     * job, which may have several shards, since skipped instants and a broadcast that found no executor are stored so.
     */
    void addShards(Job job, FireDetail detail, List<RunView> shards) {
        RunView first = shards.get(0);
        // A task keeps its one fire, whose state is the task's.
        boolean task = first.trigger() == Trigger.TASK
                && first.state() != RunState.SUCCEEDED
                && job.spec().routing().route() != Route.BROADCAST;
        if (first.shardTotal() <= 1 && !task) {
            addWhole(job, detail, first.fireId(), first.scheduledAt(), first.state());
        } else {
            count(shards.size());
            repairs.add(new Repair(job, detail, shards));
        }
    }

    /** The fire of a flow's step that did not succeed is repeated as that step, so that its flow run goes on. */
    void addWhole(Job job, FireDetail detail, long fireId, Instant scheduledAt, RunState outcome) {
        // A run that was cancelled ahead of its instant must still not start early.
        Instant due = scheduledAt.isAfter(now) ? scheduledAt : now;
        NewFire fire = detail.step() != null && outcome != RunState.SUCCEEDED
                ? NewFire.of(job, Trigger.FLOW, scheduledAt, due, detail.repeatedInFlow(fireId, who.name()))
                : NewFire.of(job, Trigger.RERUN, scheduledAt, due, detail.repeated(fireId, who.name()));
        count(fire.shards().size());
        text += TextBudget.of(fire);
        if (text > TextBudget.WHOLE) {
            throw tooMuchText();
        }
        fires.add(fire);
    }

    /** Repeats the instants of a stretch that lie in the period and are not done, if the job's schedule still tells them. */
    void addStretch(Job job, RunView stretch, Period period, Set<RerunStore.Repeat> done) {
        Timetable timetable = job.timetable();
        Instant first = stretch.scheduledAt();
        Instant last = Objects.requireNonNull(stretch.lastInstant());
        if (timetable == null
                || job.spec().followsEnd()
                || !first.equals(timetable.next(first.minusMillis(1)))
                || timetable.count(first, last.plusMillis(1)) != stretch.instants()) {
            unexpanded.add(stretch.id());
            return;
        }
        Instant start = period.from().isAfter(first) ? period.from() : first;
        for (Instant at = timetable.next(start.minusMillis(1));
                at != null && !at.isAfter(last) && period.contains(at);
                at = timetable.next(at)) {
            if (!done.contains(new RerunStore.Repeat(stretch.fireId(), at))) {
                addWhole(job, stretch.detail(), stretch.fireId(), at, stretch.state());
            }
        }
    }

    /** Oldest instant first, which is the order in which they take their turns. */
    List<NewFire> fires() {
        return fires.stream().sorted(Comparator.comparing(NewFire::scheduledAt)).toList();
    }

    List<Repair> repairs() {
        return List.copyOf(repairs);
    }

    /** The instants of the new and the repaired fires of each job, oldest first. */
    Map<Job, List<Instant>> instants() {
        Map<Job, List<Instant>> byJob = new TreeMap<>(Comparator.comparing(Job::id));
        fires.forEach(fire ->
                byJob.computeIfAbsent(fire.job(), job -> new ArrayList<>()).add(fire.scheduledAt()));
        repairs.forEach(repair -> byJob.computeIfAbsent(repair.job(), job -> new ArrayList<>())
                .add(repair.shards().get(0).scheduledAt()));
        byJob.values().forEach(Collections::sort);
        return byJob;
    }

    Instant now() {
        return now;
    }

    List<Long> unexpanded() {
        return List.copyOf(unexpanded);
    }

    static InvalidInput tooMany() {
        return new InvalidInput("", Phrase.of("run.rerunTooMany", PeriodReruns.MAX_RUNS));
    }

    static InvalidInput tooMuchText() {
        return new InvalidInput("", Phrase.of("run.rerunTooMuchText", TextBudget.WHOLE));
    }

    private void count(int more) {
        runs += more;
        if (runs > PeriodReruns.MAX_RUNS) {
            throw tooMany();
        }
    }
}
