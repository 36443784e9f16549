package io.carillon.simulation;

import io.carillon.core.fire.Fire;
import io.carillon.core.group.Maintenance;
import io.carillon.core.job.Job;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.Permit;
import io.carillon.protocol.RunRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** What resources and maintenance windows promise. */
final class SharingPromises {
    private static final long IDLE_PERMIT_MS = 3000;

    private final World world;

    /** By job, the resources that it has named through all its edits. */
    private final Map<Long, Set<String>> alwaysNeeded = new HashMap<>();

    /** By resource, the highest limit that it has had. */
    private final Map<String, Integer> highest = new HashMap<>();

    private final Map<Long, Long> idleSince = new HashMap<>();
    private final Map<Integer, Maintenance> everPlanned = new HashMap<>();

    /** Runs that were more at once than a resource allows, which only a lost one among them excuses. */
    final List<List<Long>> crowds = new ArrayList<>();

    SharingPromises(World world) {
        this.world = world;
    }

    void saved(Job job) {
        List<String> needs = job.spec().sharing().resources();
        alwaysNeeded.computeIfAbsent(job.id(), id -> new TreeSet<>(needs)).retainAll(needs);
    }

    void limited(String resource, int limit) {
        highest.merge(resource, limit, Math::max);
    }

    void planned(int groupId, Maintenance maintenance) {
        everPlanned.put(groupId, maintenance);
    }

    boolean isInWindow(Fire fire) {
        return everPlanned.getOrDefault(fire.groupId(), Maintenance.NONE).covers(fire.scheduledAt());
    }

    /** {@code running} includes the run. */
    void started(RunRequest run, List<RunRequest> running) {
        for (String resource : needs(run.jobId())) {
            List<Long> holders = running.stream()
                    .filter(other -> needs(other.jobId()).contains(resource))
                    .map(RunRequest::id)
                    .toList();
            if (holders.size() > highest.getOrDefault(resource, 0)) {
                crowds.add(holders);
            }
        }
    }

    /** A batch is with a trigger thread for up to 3 ms. */
    void delivered(int groupId) {
        Maintenance windows = world.registry.maintenance(groupId);
        world.promises.require(
                !windows.covers(world.now()) || !windows.covers(world.now().minusMillis(5)),
                "A maintenance window stops sending: runs of group %d went out inside one",
                groupId);
    }

    /** While nothing goes wrong, a run that holds a permit is running, or is bound for an executor. */
    void noPermitIdles(boolean undisturbed) {
        Set<Long> idle = new HashSet<>();
        for (Permit permit : world.permits.held()) {
            LiveRun row = Objects.requireNonNull(world.database.live.get(permit.runId()));
            if (undisturbed
                    && row.executor() == null
                    && !world.database.waitsForRoom.contains(row.id())
                    && world.executors.stream()
                            .noneMatch(executor -> executor.entry().stock())) {
                idle.add(row.id());
                long since = idleSince.computeIfAbsent(row.id(), id -> world.time.millis());
                world.promises.require(
                        world.time.millis() - since < IDLE_PERMIT_MS,
                        "No permit leaks: run %d holds one, and goes nowhere",
                        row.id());
            }
        }
        idleSince.keySet().retainAll(idle);
    }

    private Set<String> needs(long jobId) {
        return alwaysNeeded.getOrDefault(jobId, Set.of());
    }
}
