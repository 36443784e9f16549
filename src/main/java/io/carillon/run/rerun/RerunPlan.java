package io.carillon.run.rerun;

import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.NewFire;
import io.carillon.core.fire.Shard;
import io.carillon.core.fire.TextBudget;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Job;
import io.carillon.core.run.Period;
import io.carillon.input.InvalidInput;
import io.carillon.platform.auth.Principal;
import io.carillon.run.RunView;
import io.carillon.schedule.Timetable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The fires that make up for records of what did not succeed. */
final class RerunPlan {
    private final Principal who;
    private final Instant now;
    private final List<NewFire> fires = new ArrayList<>();
    private final List<Long> unexpanded = new ArrayList<>();
    private int runs;
    private long text;

    RerunPlan(Principal who, Instant now) {
        this.who = who;
        this.now = now.truncatedTo(ChronoUnit.MILLIS);
    }

    /**
     * Repeats these shards of one fire. A record of one shard stands for the whole job, which may have several: skipped
     * instants and a broadcast that found no executor are stored so.
     */
    void addShards(Job job, FireDetail detail, List<RunView> shards) {
        RunView first = shards.get(0);
        NewFire whole = whole(job, detail, first.fireId(), first.scheduledAt());
        List<Shard> parts = shards.stream()
                .map(run -> new Shard(run.shardIndex(), run.shardTotal()))
                .distinct()
                .sorted(Comparator.comparingInt(Shard::index))
                .toList();
        add(
                first.shardTotal() <= 1
                        ? whole
                        : new NewFire(job, Trigger.RERUN, whole.scheduledAt(), whole.dueAt(), whole.detail(), parts));
    }

    void addWhole(Job job, FireDetail detail, long fireId, Instant scheduledAt) {
        add(whole(job, detail, fireId, scheduledAt));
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
                addWhole(job, stretch.detail(), stretch.fireId(), at);
            }
        }
    }

    /** Oldest instant first, which is the order in which they take their turns. */
    List<NewFire> fires() {
        return fires.stream().sorted(Comparator.comparing(NewFire::scheduledAt)).toList();
    }

    List<Long> unexpanded() {
        return List.copyOf(unexpanded);
    }

    static InvalidInput tooMany() {
        return new InvalidInput(
                "",
                "one rerun makes at most " + Reruns.MAX_RUNS
                        + " runs, and this would make more; narrow from and to, or name a job");
    }

    static InvalidInput tooMuchText() {
        return new InvalidInput(
                "",
                "with this node's heap, the runs of one rerun hold at most " + TextBudget.WHOLE
                        + " bytes of parameters and inputs, and these would hold more; rerun fewer at a time");
    }

    private NewFire whole(Job job, FireDetail detail, long fireId, Instant scheduledAt) {
        // A run that was cancelled ahead of its instant must still not start early.
        return NewFire.of(job, Trigger.RERUN, scheduledAt, due(scheduledAt), detail.repeated(fireId, who.name()));
    }

    private Instant due(Instant scheduledAt) {
        return scheduledAt.isAfter(now) ? scheduledAt : now;
    }

    private void add(NewFire fire) {
        runs += fire.shards().size();
        if (runs > Reruns.MAX_RUNS) {
            throw tooMany();
        }
        text += TextBudget.of(fire);
        if (text > TextBudget.WHOLE) {
            throw tooMuchText();
        }
        fires.add(fire);
    }
}
