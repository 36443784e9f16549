package io.carillon.engine.dispatch;

import io.carillon.core.cluster.Backlog;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.fire.Fire;
import io.carillon.core.job.Job;
import io.carillon.core.run.LiveRun;
import io.carillon.engine.signal.Room;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every run that the owner tracks. All changes of phase go through here, which keeps the counts true. */
final class RunTable {
    /** At about 450 bytes a run, under a third of the heap. Past it the pre-read stops, and the backlog waits in the schedules. */
    private static final int CAPACITY =
            (int) Math.min(250_000, Runtime.getRuntime().maxMemory() / 1500);

    /** Past this, jobs with a queue of their own get no more runs, which leaves room for the jobs that are well. */
    private static final int CROWD = CAPACITY * 2 / 5;

    /** Characters of the parameters and messages that triggered runs carry. */
    private static final long TEXT_CAPACITY = Runtime.getRuntime().maxMemory() / 10;

    private static final long CROWD_RECOUNT_MS = 500;

    private final InstantSource clock;
    private final Map<Long, Tracked> byId = new HashMap<>();
    private final Map<Long, JobRuns> byJob = new HashMap<>();

    /** By fire, the runs that are not its first: that one has the fire's id. */
    private final Map<Long, Set<Tracked>> further = new HashMap<>();

    private final Set<Tracked> out = new LinkedHashSet<>();
    private final int[] inPhase = new int[Phase.values().length];
    private List<Long> crowded = List.of();
    private long crowdCountedAt;

    /** Runs that wait for their turn, for an executor or for a retry. */
    private int crowd;

    private long text;

    RunTable(InstantSource clock) {
        this.clock = clock;
    }

    long now() {
        return clock.millis();
    }

    @Nullable
    Tracked get(long runId) {
        return byId.get(runId);
    }

    @Nullable
    JobRuns ofJob(long jobId) {
        return byJob.get(jobId);
    }

    /** The tracked runs of a fire. */
    List<Tracked> ofFire(Fire fire) {
        List<Tracked> runs = new ArrayList<>(further.getOrDefault(fire.id(), Set.of()));
        Optional.ofNullable(byId.get(fire.id())).ifPresent(runs::add);
        return runs;
    }

    /** The runs that are with an executor, or may be, oldest first. */
    Set<Tracked> out() {
        return out;
    }

    Tracked add(LiveRun run, Job job) {
        JobRuns owner = byJob.computeIfAbsent(job.id(), id -> new JobRuns(job));
        Tracked tracked = new Tracked(run, owner);
        owner.runs.add(tracked);
        byId.put(run.id(), tracked);
        if (run.id() != run.fire().id()) {
            further.computeIfAbsent(run.fire().id(), id -> new HashSet<>()).add(tracked);
        }
        count(tracked, 1);
        return tracked;
    }

    @SuppressWarnings("EnumOrdinal") // Only an index into this object's own array.
    private void count(Tracked tracked, int change) {
        inPhase[tracked.phase.ordinal()] += change;
        if (tracked.phase.isWaiting() || (tracked.phase == Phase.AHEAD && tracked.run.attempt() > 1)) {
            tracked.owner.waiting += change;
            crowd += change;
        }
        text += (long) change * tracked.run.fire().detail().length();
    }

    void move(Tracked tracked, Phase phase) {
        Phase before = tracked.phase;
        count(tracked, -1);
        tracked.phase = phase;
        tracked.place = null;
        count(tracked, 1);
        if (phase.isOut()) {
            out.add(tracked);
        } else if (before.isOut()) {
            out.remove(tracked);
        }
        if (tracked.station != null) {
            tracked.station.moved(tracked, before);
        }
        if (phase == Phase.GONE) {
            forget(tracked);
        } else if (phase != before) {
            tracked.since = clock.millis();
        }
    }

    /** Forgets the runs of these slices, without any effect on the database. */
    void drop(HeldSlices slices) {
        List<Tracked> dropped = byId.values().stream()
                .filter(tracked -> slices.covers(tracked.run.jobId()))
                .toList();
        dropped.forEach(tracked -> move(tracked, Phase.GONE));
    }

    Room room() {
        long now = clock.millis();
        if (crowd <= CROWD && text <= TEXT_CAPACITY / 2) {
            crowded = List.of();
        } else if (crowded.isEmpty() || Math.abs(now - crowdCountedAt) > CROWD_RECOUNT_MS) {
            crowded = byJob.values().stream()
                    .filter(owner -> owner.waiting > 1)
                    .map(owner -> owner.job.id())
                    .toList();
            crowdCountedAt = now;
        }
        return new Room(CAPACITY - byId.size(), text < TEXT_CAPACITY, crowded);
    }

    Backlog backlog(int slowJobs) {
        return new Backlog(size(Phase.AHEAD), waiting(), size(Phase.SENDING) + out.size(), slowJobs);
    }

    int waiting() {
        return size(Phase.QUEUED) + size(Phase.PLACING);
    }

    @SuppressWarnings("EnumOrdinal")
    private int size(Phase phase) {
        return inPhase[phase.ordinal()];
    }

    private void forget(Tracked tracked) {
        count(tracked, -1);
        byId.remove(tracked.run.id());
        if (tracked.run.id() != tracked.fireId()) {
            further.computeIfPresent(
                    tracked.fireId(), (id, runs) -> runs.remove(tracked) && runs.isEmpty() ? null : runs);
        }
        tracked.owner.runs.remove(tracked);
        if (tracked.owner.runs.isEmpty()) {
            byJob.remove(tracked.run.jobId());
        }
    }
}
