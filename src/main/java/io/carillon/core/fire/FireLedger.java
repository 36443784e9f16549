package io.carillon.core.fire;

import io.carillon.core.job.Job;
import io.carillon.core.job.JobStore;
import io.carillon.core.job.ScheduleStore;
import io.carillon.core.run.EndedRun;
import io.carillon.core.run.HistoryStore;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.LiveRunStore;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.RunState;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Tx;
import io.carillon.schedule.Stretch;
import io.carillon.schedule.Timetable;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where fires begin and end. Only the statement that deletes a live row leads to retries, children and listeners, and
 * they commit with it, so each happens once however often a result is delivered.
 */
public final class FireLedger {
    private final JobStore jobs;
    private final Traces traces;
    private final List<FireListener> listeners = new CopyOnWriteArrayList<>();

    public FireLedger(JobStore jobs, Traces traces) {
        this.jobs = jobs;
        this.traces = traces;
    }

    public Traces traces() {
        return traces;
    }

    /** Not a constructor argument, because listeners need the ledger themselves. Call it before the engine starts. */
    public void addListener(FireListener listener) {
        listeners.add(listener);
    }

    /** Stores fires for their owners to run, and gives them, in order, with their ids. */
    public Future<List<Fire>> start(Tx tx, List<NewFire> fires) {
        return number(tx, fires)
                .compose(runs -> insert(tx, runs, true)
                        .map(runs.stream()
                                .filter(run -> run.id() == run.fire().id())
                                .map(LiveRun::fire)
                                .toList()));
    }

    /** The first attempts of these fires, with ids but not yet stored. */
    public Future<List<LiveRun>> number(Tx tx, List<NewFire> fires) {
        return LiveRunStore.newIds(
                        tx,
                        fires.stream().mapToInt(fire -> fire.shards().size()).sum())
                .map(ids -> {
                    List<LiveRun> runs = new ArrayList<>(ids.size());
                    Iterator<Long> next = ids.iterator();
                    fires.forEach(fire -> runs.addAll((traces.equals(Traces.OFF) ? fire : fire.timed()).runs(next)));
                    return runs;
                });
    }

    /** Stores the whole fires that their owner has numbered and routed itself. */
    public Future<Void> writeAhead(Tx tx, List<LiveRun> runs) {
        return insert(tx, runs, false);
    }

    /** Gives broadcasts, whose rows have just become their first shards, their other shards. */
    public Future<List<LiveRun>> spread(Tx tx, List<LiveRun> firstShards) {
        return LiveRunStore.newIds(
                        tx,
                        firstShards.stream()
                                .mapToInt(run -> run.shard().total() - 1)
                                .sum())
                .compose(ids -> {
                    List<LiveRun> others = new ArrayList<>(ids.size());
                    for (LiveRun first : firstShards) {
                        for (int index = 1; index < first.shard().total(); index++) {
                            others.add(LiveRun.unrouted(
                                    ids.get(others.size()),
                                    first.fire(),
                                    new Shard(index, first.shard().total()),
                                    first.attempt(),
                                    first.dueAt()));
                        }
                    }
                    return LiveRunStore.insert(tx, others, false)
                            .compose(inserted -> ShardedFireStore.open(
                                    tx,
                                    Stream.concat(firstShards.stream(), others.stream())
                                            .toList()))
                            .map(others);
                });
    }

    /** Puts instants that will not run on record. */
    public Future<Void> passOver(Tx tx, List<PassedOver> passed) {
        return LiveRunStore.newIds(tx, passed.size()).compose(ids -> {
            List<LiveRun> runs = new ArrayList<>();
            List<Outcome> outcomes = new ArrayList<>();
            for (PassedOver each : passed) {
                long id = ids.get(runs.size());
                Job job = each.job();
                Fire fire = new Fire(
                        id,
                        job.id(),
                        job.groupId(),
                        each.trigger(),
                        each.stretch().first(),
                        FireDetail.NONE);
                runs.add(LiveRun.unrouted(id, fire, Shard.WHOLE, 1, fire.scheduledAt()));
                outcomes.add(Outcome.of(id, job.groupId(), RunState.SKIPPED, each.reason())
                        .over(each.stretch()));
            }
            return LiveRunStore.insert(tx, runs, false)
                    .compose(inserted -> end(tx, outcomes))
                    .mapEmpty();
        });
    }

    /** Ends the runs that are still live, and gives those. */
    public Future<List<EndedRun>> end(Tx tx, List<Outcome> outcomes) {
        if (outcomes.isEmpty()) {
            return Future.succeededFuture(List.of());
        }
        return HistoryStore.move(tx, outcomes)
                .compose(moved -> withJobs(tx, moved, outcomes)
                        .compose(runs -> retry(tx, runs)
                                .compose(retried -> completeFires(tx, runs))
                                .compose(fires -> LastResultStore.record(tx, fires, failingJobs(moved))
                                        .compose(recorded -> FailedBackfillStore.record(tx, fires))
                                        .compose(recorded -> followUp(tx, runs, fires)))
                                .map(runs)));
    }

    /**
     * Gives each of these ended runs a further attempt within its fire, in the group that its job is in now. The fire is
     * live again until those have ended, and then has a new outcome. Each must be the last attempt at its shard.
     */
    public Future<List<LiveRun>> repair(Tx tx, Collection<Long> runIds, Instant now) {
        if (runIds.isEmpty()) {
            return Future.succeededFuture(List.of());
        }
        return LiveRunStore.insertNextAttempts(tx, runIds, now)
                .compose(runs -> ShardedFireStore.reopen(tx, runs).map(runs));
    }

    /** Ends runs with their executors' results. One that comes after its run was recorded as lost is attached to it. */
    public Future<Void> report(Tx tx, List<Outcome> results) {
        return end(tx, results).compose(ended -> {
            if (ended.size() == results.size()) {
                return Future.succeededFuture();
            }
            Set<Long> endedIds = ended.stream().map(run -> run.run().id()).collect(Collectors.toSet());
            List<Outcome> repeated = results.stream()
                    .filter(result -> !endedIds.contains(result.runId()))
                    .toList();
            // A result is sent again when the reply to it was lost, and the owner's notice may have been lost with it.
            tx.tellAll(
                    Topic.RUNS_CHANGED,
                    repeated.stream().mapToLong(Outcome::runId).toArray());
            return HistoryStore.attachLate(tx, repeated).mapEmpty();
        });
    }

    private static Set<Long> failingJobs(List<HistoryStore.Moved> moved) {
        return moved.stream()
                .filter(HistoryStore.Moved::jobFailing)
                .map(each -> each.run().jobId())
                .collect(Collectors.toSet());
    }

    private static Future<Void> insert(Tx tx, List<LiveRun> runs, boolean forIntake) {
        return LiveRunStore.insert(tx, runs, forIntake).compose(inserted -> ShardedFireStore.open(tx, runs));
    }

    private Future<List<EndedRun>> withJobs(Tx tx, List<HistoryStore.Moved> moved, List<Outcome> outcomes) {
        Map<Long, Integer> versions = new HashMap<>(2 * moved.size());
        moved.forEach(each -> versions.put(each.run().jobId(), each.jobVersion()));
        return jobs.atLeast(tx, versions)
                .map(byId -> moved.stream()
                        .map(each -> EndedRun.of(
                                each.run(),
                                Objects.requireNonNull(byId.get(each.run().jobId())),
                                outcomes.get(each.outcomeIndex()),
                                each.storedAt()))
                        .toList());
    }

    /** The owner finds a retry by reading its fire again, which lets the fire keep its turn meanwhile. */
    private static Future<Void> retry(Tx tx, List<EndedRun> runs) {
        List<EndedRun> retried = new ArrayList<>();
        for (EndedRun ended : runs) {
            tx.tellOwner(
                    ended.isRetried() ? Topic.RUNS_CHANGED : Topic.RUNS_ENDED,
                    ended.job().id(),
                    ended.run().id());
            if (ended.isRetried()) {
                retried.add(ended);
            }
        }
        Map<Boolean, List<EndedRun>> byIntake =
                retried.stream().collect(Collectors.partitioningBy(EndedRun::mayBeUnknownToOwner));
        return insertRetries(tx, byIntake.getOrDefault(false, List.of()), false)
                .compose(done -> insertRetries(tx, byIntake.getOrDefault(true, List.of()), true));
    }

    private static Future<Void> insertRetries(Tx tx, List<EndedRun> retried, boolean forIntake) {
        return LiveRunStore.newIds(tx, retried.size())
                .compose(ids -> LiveRunStore.insert(
                        tx,
                        IntStream.range(0, ids.size())
                                .mapToObj(i -> retried.get(i)
                                        .retry(
                                                ids.get(i),
                                                ThreadLocalRandom.current().nextDouble()))
                                .toList(),
                        forIntake));
    }

    private static Future<List<EndedFire>> completeFires(Tx tx, List<EndedRun> runs) {
        List<EndedFire> fires = new ArrayList<>(runs.size());
        List<EndedRun> shards = new ArrayList<>();
        for (EndedRun ended : runs) {
            if (ended.isRetried()) {
                continue;
            }
            if (ended.run().shard().total() > 1) {
                shards.add(ended);
            } else {
                fires.add(new EndedFire(List.of(ended.attempt()), ended));
            }
        }
        return ShardedFireStore.close(tx, shards).map(closed -> {
            fires.addAll(closed);
            return fires;
        });
    }

    private Future<?> followUp(Tx tx, List<EndedRun> runs, List<EndedFire> fires) {
        Future<?> done = ScheduleStore.restartDelays(tx, delays(fires)).compose(restarted -> startChildren(tx, fires));
        for (FireListener listener : listeners) {
            done = done.compose(before -> listener.ended(tx, runs, fires));
        }
        return done;
    }

    /** Counted from the storing of the end, since an executor's clock may be wrong. */
    private static List<ScheduleStore.Advance> delays(List<EndedFire> fires) {
        List<ScheduleStore.Advance> advances = new ArrayList<>();
        for (EndedFire fire : fires) {
            Timetable timetable = fire.job().timetable();
            if (timetable != null
                    && fire.job().spec().followsEnd()
                    && fire.fire().trigger().isScheduled()) {
                Stretch stretch = fire.lastRun().outcome().stretch();
                Instant end = fire.lastRun().storedAt().plusMillis(1);
                advances.add(new ScheduleStore.Advance(
                        fire.job().id(),
                        timetable.nextStop(stretch != null && stretch.last().isAfter(end) ? stretch.last() : end)));
            }
        }
        return advances;
    }

    private Future<Void> startChildren(Tx tx, List<EndedFire> fires) {
        List<EndedFire> parents = fires.stream()
                .filter(fire -> !fire.job().children().isEmpty() && fire.isComplete())
                .filter(fire -> fire.job().status() != Job.Status.DELETED)
                .toList();
        if (parents.isEmpty()) {
            return Future.succeededFuture();
        }
        Set<Long> childIds =
                parents.stream().flatMap(fire -> fire.job().children().stream()).collect(Collectors.toSet());
        return jobs.current(tx, childIds)
                .compose(children -> start(
                        tx,
                        parents.stream()
                                .flatMap(parent -> parent.job().children().stream()
                                        .map(children::get)
                                        .filter(child -> child != null && child.status() != Job.Status.DELETED)
                                        .map(child -> parent.child(child, traces)))
                                .toList()))
                .mapEmpty();
    }
}
