package io.carillon.engine.dispatch;

import io.carillon.core.cluster.Backlog;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.fire.Fire;
import io.carillon.core.job.Job;
import io.carillon.core.run.LiveRun;
import io.carillon.engine.port.Time;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Every run that the owner tracks. All changes of phase go through here, which keeps the counts true. */
final class RunTable {

    private static final Phase[] PHASES = Phase.values();

    private final Time time;

    private final Consumer<RuntimeException> distrust;
    private final Map<Long, TrackedRun> byId = new HashMap<>();
    private final Map<Long, JobRuns> byJob = new HashMap<>();

    /** By fire, the runs that are not its first: that one has the fire's id. */
    private final Map<Long, Set<TrackedRun>> further = new HashMap<>();

    private final Set<TrackedRun> out = new LinkedHashSet<>();
    private final int[] inPhase = new int[PHASES.length];

    private long text;

    /** {@code distrust} is called when a move breaks the table of moves, after which nothing in memory is to be relied on. */
    RunTable(Time time, Consumer<RuntimeException> distrust) {

        this.distrust = distrust;
        this.time = time;
    }

    /** By {@link Time#ticks}. */
    long now() {
        return time.ticks();
    }

    @Nullable
    TrackedRun get(long runId) {
        return byId.get(runId);
    }

    @Nullable
    JobRuns ofJob(long jobId) {
        return byJob.get(jobId);
    }

    /** The tracked runs of a fire. */
    List<TrackedRun> ofFire(Fire fire) {
        List<TrackedRun> runs = new ArrayList<>(further.getOrDefault(fire.id(), Set.of()));
        Optional.ofNullable(byId.get(fire.id())).ifPresent(runs::add);
        return runs;
    }

    /** The runs that are with an executor, or may be, oldest first. */
    Set<TrackedRun> out() {
        return out;
    }

    TrackedRun add(LiveRun run, Job job) {
        JobRuns jobRuns = byJob.computeIfAbsent(job.id(), id -> new JobRuns(job));
        TrackedRun tracked = new TrackedRun(run, jobRuns, time.nanos());
        jobRuns.runs.add(tracked);
        byId.put(run.id(), tracked);
        if (run.id() != run.fire().id()) {
            further.computeIfAbsent(run.fire().id(), id -> new LinkedHashSet<>())
                    .add(tracked);
        }
        count(tracked, 1);
        return tracked;
    }

    @SuppressWarnings("EnumOrdinal") // Only an index into this object's own array.
    private void count(TrackedRun tracked, int change) {
        inPhase[tracked.phase().ordinal()] += change;
        if (tracked.phase().isWaiting() || (tracked.phase() == Phase.AHEAD && tracked.run.attempt() > 1)) {
            tracked.jobRuns.waiting += change;
        }
        tracked.jobRuns.due += tracked.phase() != Phase.AHEAD || tracked.run.attempt() > 1 ? change : 0;
        long characters = (long) change * tracked.run.fire().detail().length();
        tracked.jobRuns.text += characters;
        text += characters;
    }

    void move(TrackedRun tracked, Stage next) {
        Stage before = tracked.stage();
        if (!before.phase().mayBecome(next.phase())) {
            IllegalStateException fault = new IllegalStateException(
                    "Run " + tracked.run.id() + " cannot go from " + before.phase() + " to " + next.phase());
            distrust.accept(fault);
            throw fault;
        }
        count(tracked, -1);
        tracked.enter(next, time.ticks());
        if (next.phase().isOut()) {
            out.add(tracked);
        } else if (before.phase().isOut()) {
            out.remove(tracked);
        }
        if (before.occupied() != null) {
            before.occupied().left(tracked, before.phase());
        }
        if (next.occupied() != null) {
            next.occupied().entered(tracked);
        }
        if (next.phase() == Phase.GONE) {
            forget(tracked);
        } else {
            count(tracked, 1);
        }
    }

    void moveOut(TrackedRun tracked, Phase phase, @Nullable ExecutorQueue executor) {
        move(tracked, new Stage.Out(phase, executor, time.nanos()));
    }

    /** Forgets the runs of these slices, without any effect on the database. */
    void drop(HeldSlices slices) {
        List<TrackedRun> dropped = byId.values().stream()
                .filter(tracked -> slices.covers(tracked.run.jobId()))
                .toList();
        dropped.forEach(tracked -> move(tracked, Stage.Plain.GONE));
    }

    int size() {
        return byId.size();
    }

    /** Characters of the runs' parameters and messages. */
    long text() {
        return text;
    }

    Collection<JobRuns> jobs() {
        return byJob.values();
    }

    Backlog backlog(int slowJobs) {
        return new Backlog(size(Phase.AHEAD::equals), waiting(), leaving() + out.size(), slowJobs);
    }

    int leaving() {
        return size(Phase::isLeaving);
    }

    int claiming() {
        return size(Phase.CLAIMING::equals);
    }

    int waiting() {
        return size(Phase::isWaiting);
    }

    @SuppressWarnings("EnumOrdinal")
    private int size(Predicate<Phase> which) {
        int size = 0;
        for (Phase phase : PHASES) {
            size += which.test(phase) ? inPhase[phase.ordinal()] : 0;
        }
        return size;
    }

    private void forget(TrackedRun tracked) {
        byId.remove(tracked.run.id());
        if (tracked.run.id() != tracked.fireId()) {
            further.computeIfPresent(
                    tracked.fireId(), (id, runs) -> runs.remove(tracked) && runs.isEmpty() ? null : runs);
        }
        tracked.jobRuns.runs.remove(tracked);
        if (tracked.jobRuns.runs.isEmpty()) {
            byJob.remove(tracked.run.jobId());
        }
    }
}
