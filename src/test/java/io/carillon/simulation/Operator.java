package io.carillon.simulation;

import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.Trigger;
import io.carillon.core.group.Maintenance;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobChangeStore;
import io.carillon.core.job.Overlap;
import io.carillon.core.job.Route;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.RunState;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.testing.Samples;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What people do: make and edit jobs, trigger and kill runs, and hold all firing. */
final class Operator {
    private static final List<String> OVERLAPS = List.of("queue", "queue", "skip", "replace", "allow");

    /** Counts the edits, which a failover must not lose if the checks are to know what was due. */
    int edits;

    private final World world;
    private final SimulatedDatabase database;
    private final Map<Long, String> fields = new HashMap<>();
    private final Map<Long, String> sharing = new HashMap<>();

    Operator(World world) {
        this.world = world;
        database = world.database;
    }

    static Instant after(Job job, Instant instant) {
        return Objects.requireNonNull(Objects.requireNonNull(job.timetable()).nextStop(instant));
    }

    void createAny(int groupId) {
        Route route = world.pick(List.of(Route.values()));
        create(
                groupId,
                "'schedule': {'every': '%ds'}, 'route': '%s', 'shards': %d, 'retry': {'max': %d, 'backoff': '%dms'}, 'misfire': '%s', 'executorWait': '%s', 'labels': {%s}"
                        .formatted(
                                world.random.nextInt(1, 5),
                                Words.of(route),
                                route == Route.BROADCAST ? 1 : world.pick(List.of(1, 1, 2, 3)),
                                world.random.nextInt(3),
                                world.pick(List.of(0, 700)),
                                world.pick(List.of("skip", "fire_once", "catch_up")),
                                world.pick(List.of("2s", "8s")),
                                world.chance(0.15) ? "'zone': 'east'" : ""),
                anyOverlap());
    }

    long create(int groupId, String settings, String overlap) {
        long id = database.jobs.size() + 1;
        fields.put(id, settings);
        sharing.put(id, anySharing());
        database.leases.addSlice((int) id);
        Job job = save(id, groupId, 1, Job.Status.ENABLED, overlap);
        if (job.timetable() != null) {
            database.nextAt.put(id, after(job, world.now()));
            noteDue(id, after(job, world.now()));
        }
        return id;
    }

    void limit(String resource) {
        int limit = world.random.nextInt(1, 4);
        world.note("limit set", resource, limit);
        world.permits.limits.put(resource, limit);
        world.sharing.limited(resource, limit);
        world.permits.handOut();
    }

    /** One window, which may be ended early, or one that recurs. */
    void planMaintenance(int groupId) {
        Instant from = world.now().plusMillis(world.random.nextLong(1, 10) * 1000 + world.pick(List.of(0, 3, 400)));
        Map<String, String> window = world.chance(0.3)
                ? Map.of("cron", "2/6 * * * * ?", "duration", "2s")
                : Map.of(
                        "from",
                        from.toString(),
                        "until",
                        from.plusMillis(world.random.nextInt(500, 12_000)).toString());
        Maintenance maintenance = Maintenance.stored(Value.of(List.of(window)));
        world.note("maintenance planned", groupId, new TreeMap<>(window));
        world.registry.plan(groupId, maintenance);
        world.sharing.planned(groupId, maintenance);
        if (world.chance(0.3)) {
            world.time.after(world.random.nextInt(3000, 14_000), () -> world.registry.plan(groupId, Maintenance.NONE));
        }
    }

    void act() {
        if (!database.isUp()) {
            return;
        }
        Job job = world.pick(List.copyOf(database.jobs.values()));
        switch (world.random.nextInt(world.permits.limits.isEmpty() ? 12 : 15)) {
            case 0, 1, 2 -> trigger(job.id(), world.chance(0.3) ? world.random.nextInt(4000) : 0);
            case 3, 4 -> kill();
            case 5, 6 -> retime(job, job.status() == Job.Status.PAUSED ? Job.Status.ENABLED : Job.Status.PAUSED);
            case 7, 8 -> retime(job, job.status());
            case 9 -> changeOverlap(job);
            case 10 -> hold(world.random.nextInt(500, 6000));
            case 12, 13 -> {
                sharing.put(job.id(), anySharing());
                edit(job, job.status(), overlapOf(job), null);
            }
            case 14 -> limit(world.pick(List.copyOf(world.permits.limits.keySet())));
            default -> retime(job, world.chance(0.3) ? Job.Status.DELETED : job.status());
        }
    }

    void trigger(long jobId, long inMillis) {
        List<LiveRun> runs =
                database.number(database.job(jobId), Trigger.MANUAL, world.now().plusMillis(inMillis));
        world.note("triggered", runs);
        runs.forEach(run -> database.insert(run, true));
        world.promises.owed(runs.get(0).fire());
    }

    private void kill() {
        if (!database.live.isEmpty()) {
            long runId = world.pick(List.copyOf(database.live.keySet()));
            world.note("kill", runId);
            database.requestStop(runId, Phrase.verbatim("Killed"));
        }
    }

    /** Like a real edit, puts the instants that were never written on record, and starts the schedule again from now. */
    private void retime(Job before, Job.Status status) {
        if (before.status() == Job.Status.DELETED) {
            return;
        }
        for (Instant at = database.nextAt.remove(before.id());
                at != null && !at.isAfter(world.now());
                at = after(before, at)) {
            for (LiveRun run : database.number(before, Trigger.SCHEDULE, at)) {
                database.history.put(
                        run.id(), new SimulatedDatabase.Ended(run, RunState.CANCELLED, Phrase.verbatim("Rescheduled")));
            }
        }

        Job job = edit(before, status, overlapOf(before), world.now());
        if (status == Job.Status.ENABLED) {
            database.nextAt.put(job.id(), after(job, world.now()));
        }
    }

    private void changeOverlap(Job job) {
        world.promises.regrouped(job.id());
        edit(job, job.status(), anyOverlap(), null);
    }

    /** The owner hears of an edit at once, or else at its next look. */
    private Job edit(Job before, Job.Status status, String overlap, @Nullable Instant retimedAt) {
        edits++;
        database.changes.add(new JobChangeStore.Change(before.id(), retimedAt));
        if (world.chance(0.5)) {
            database.tellOwner(before.id(), node -> node.preRead.pass());
        }
        return save(before.id(), before.groupId(), before.version() + 1, status, overlap);
    }

    private void hold(long millis) {
        SimulatedLeases leases = database.leases;
        if (!leases.held) {
            world.note("hold", millis);
            leases.held = true;
            world.promises.held(millis);
            world.time.after(millis, () -> {
                leases.held = false;
                leases.misfireBefore = world.now();
            });
        }
    }

    private Job save(long id, int groupId, int version, Job.Status status, String overlap) {
        Job read = Samples.job(id, fields.get(id) + ", " + sharing.get(id) + ", " + overlap);
        Job job = new Job(
                id,
                groupId,
                read.name(),
                version,
                status,
                read.spec(),
                List.of(),
                read.anchor(),
                0,
                read.timetable(),
                null);
        world.note("job saved", id, groupId, status, fields.get(id), sharing.get(id), overlap);
        world.sharing.saved(job);
        database.jobs.put(id, job);
        return job;
    }

    private void noteDue(long jobId, Instant at) {
        if (at.toEpochMilli() <= World.CALM) {
            world.time.after(at.toEpochMilli() - world.time.millis(), () -> {
                Job job = database.job(jobId);
                if (job.status() == Job.Status.ENABLED) {
                    world.promises.owed(new Fire(0, jobId, job.groupId(), Trigger.SCHEDULE, at, FireDetail.NONE));
                }
                noteDue(jobId, after(job, at));
            });
        }
    }

    private String anySharing() {
        return "'priority': %d, 'resources': [%s]"
                .formatted(
                        world.pick(List.of(0, 5, 5, 9)),
                        world.permits.limits.keySet().stream()
                                .filter(name -> world.chance(0.65))
                                .map(name -> "'" + name + "'")
                                .collect(Collectors.joining(", ")));
    }

    private static String overlapOf(Job job) {
        Overlap overlap = job.spec().overlap();
        return overlap(Words.of(overlap.policy()), Words.of(overlap.scope()), overlap.queueLimit());
    }

    private String anyOverlap() {
        return overlap(world.pick(OVERLAPS), world.chance(0.2) ? "executor" : "group", world.chance(0.2) ? 2 : 1000);
    }

    private static String overlap(String policy, String scope, int queueLimit) {
        return "'overlap': '%s', 'overlapScope': '%s', 'queueLimit': %d".formatted(policy, scope, queueLimit);
    }
}
