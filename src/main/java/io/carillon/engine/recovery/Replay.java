package io.carillon.engine.recovery;

import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.NewFire;
import io.carillon.core.fire.PassedOver;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.Job;
import io.carillon.core.job.ScheduleStore;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.LiveRunStore;
import io.carillon.core.run.Outcome;
import io.carillon.engine.dispatch.Reported;
import io.carillon.engine.signal.EngineContext;
import io.carillon.input.Phrase;
import io.carillon.platform.db.Tx;
import io.carillon.schedule.Stretch;
import io.carillon.schedule.Timetable;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Brings the database up to what executors ran, within one transaction. Scheduled fires that it lacks are written again
 * under their old ids. Then, round by round, live rows are marked as running and ended by their results, and the retries,
 * children and flow steps that those ends make are matched in the next round with the ones that have run already.
 */
final class Replay {
    /** A longer gap between a job's known instants is put on record and not run. */
    private static final int GAP_RUN = 100;

    private final EngineContext engine;
    private final Tx tx;
    private final Map<Long, Inquiry.Ran> unplaced = new TreeMap<>();
    private Map<Long, Job> jobs = Map.of();

    Replay(EngineContext engine, Tx tx, List<Inquiry.Ran> runs) {
        this.engine = engine;
        this.tx = tx;
        runs.forEach(ran -> unplaced.put(ran.item().id(), ran));
    }

    Future<?> run() {
        Set<Long> jobIds =
                unplaced.values().stream().map(ran -> ran.item().jobId()).collect(Collectors.toSet());
        return engine.jobs()
                .current(tx, jobIds)
                .compose(found -> {
                    jobs = found;
                    unplaced.values().removeIf(ran -> !isOfItsGroup(ran));
                    return ReplayStore.ended(tx, unplaced.keySet());
                })
                .compose(ended -> {
                    ended.forEach(unplaced::remove);
                    return lostFires(ran -> ran.is(Trigger.SCHEDULE) || ran.is(Trigger.MISFIRE));
                })
                .compose(this::rewrite)
                .compose(rewritten -> round());
    }

    /** An executor speaks only for its own group's jobs. */
    private boolean isOfItsGroup(Inquiry.Ran ran) {
        Job job = jobs.get(ran.item().jobId());
        return job != null && job.groupId() == ran.executor().groupId();
    }

    /** One run of each such fire that the database knows nothing of, in the order of the fires' ids. */
    private Future<Collection<Inquiry.Ran>> lostFires(Predicate<Inquiry.Ran> kind) {
        Map<Long, Inquiry.Ran> fires = new TreeMap<>();
        unplaced.values().stream()
                .filter(kind)
                .forEach(ran -> fires.put(ran.item().fireId(), ran));
        return ReplayStore.knownFires(tx, fires.keySet()).map(known -> {
            known.forEach(fires::remove);
            return fires.values();
        });
    }

    private Future<?> rewrite(Collection<Inquiry.Ran> lost) {
        List<NewFire> fires = lost.stream()
                .map(ran -> NewFire.of(
                        jobOf(ran),
                        ran.is(Trigger.MISFIRE) ? Trigger.MISFIRE : Trigger.SCHEDULE,
                        ran.scheduledAt(),
                        FireDetail.NONE))
                .toList();
        return ReplayStore.unsentRivals(tx, lost)
                .compose(rivals -> LiveRunStore.withdraw(tx, rivals))
                .compose(withdrawn -> LiveRunStore.newIds(
                        tx,
                        fires.stream()
                                .mapToInt(fire -> fire.shards().size() - 1)
                                .sum()))
                .compose(ids -> {
                    Deque<Long> next = new ArrayDeque<>(ids);
                    Iterator<Long> numbers = Stream.generate(next::pop).iterator();
                    Iterator<NewFire> fire = fires.iterator();
                    List<LiveRun> runs = new ArrayList<>();
                    for (Inquiry.Ran ran : lost) {
                        next.push(ran.item().fireId());
                        runs.addAll(fire.next().runs(numbers));
                    }
                    return engine.ledger().writeAhead(tx, runs);
                })
                .compose(written -> advance(lost));
    }

    /** Moves each schedule past its last instant that ran. Those before it that no executor told of are not dropped. */
    private Future<?> advance(Collection<Inquiry.Ran> lost) {
        Map<Long, NavigableSet<Instant>> instants = new HashMap<>();
        lost.forEach(ran -> instants.computeIfAbsent(ran.item().jobId(), id -> new TreeSet<>())
                .add(ran.scheduledAt()));
        List<NewFire> between = new ArrayList<>();
        List<PassedOver> passed = new ArrayList<>();
        List<ScheduleStore.Advance> advances = new ArrayList<>();
        return ReplayStore.nextInstants(tx, instants.keySet())
                .compose(schedules -> {
                    for (ScheduleStore.Due due : schedules) {
                        Job job = Objects.requireNonNull(jobs.get(due.jobId()));
                        Timetable timetable = job.activeTimetable();
                        Instant next = due.nextAt();
                        for (Instant ran : Objects.requireNonNull(instants.get(job.id()))) {
                            if (timetable == null || job.spec().followsEnd()) {
                                next = null;
                            } else if (next != null && !next.isAfter(ran)) {
                                fill(job, timetable, next, ran, between, passed);
                                next = timetable.nextStop(ran);
                            }
                        }
                        advances.add(new ScheduleStore.Advance(job.id(), next));
                    }
                    return ScheduleStore.advance(tx, advances);
                })
                .compose(advanced -> engine.ledger().start(tx, between))
                .compose(started -> engine.ledger().passOver(tx, passed));
    }

    private static void fill(
            Job job, Timetable timetable, Instant from, Instant before, List<NewFire> fires, List<PassedOver> passed) {
        if (!from.isBefore(before)) {
            return;
        }
        if (timetable.count(from, before) > GAP_RUN) {
            Stretch stretch =
                    Objects.requireNonNull(timetable.missed(from, before, 0).passed());
            passed.add(new PassedOver(job, Trigger.MISFIRE, stretch, Phrase.of("cluster.mayHaveRun")));
            return;
        }
        for (Instant at = timetable.next(from.minusMillis(1));
                at != null && at.isBefore(before);
                at = timetable.next(at)) {
            fires.add(NewFire.of(job, Trigger.SCHEDULE, at, FireDetail.NONE));
        }
    }

    private Future<?> round() {
        return ReplayStore.beginFlows(tx, unplaced.values())
                .compose(flows -> flows.isEmpty()
                        ? Future.succeededFuture()
                        : engine.flows().begin(tx, flows))
                .compose(begun -> lostFires(Inquiry.Ran::followsAnother))
                .compose(followers -> ReplayStore.renumber(tx, followers))
                .compose(renumbered -> ReplayStore.spreadBroadcasts(tx, unplaced.values()))
                .compose(firstShards -> engine.ledger().spread(tx, firstShards))
                .compose(spread -> ReplayStore.markRunning(tx, unplaced.values()))
                .compose(placed -> {
                    List<Outcome> results = placed.stream()
                            .map(unplaced::remove)
                            .filter(ran -> ran.item().result() != null)
                            .map(ran -> Reported.outcome(
                                    ran.executor().groupId(),
                                    Objects.requireNonNull(ran.item().result())))
                            .sorted(Comparator.comparing(
                                    Outcome::endedAt, Comparator.nullsLast(Comparator.naturalOrder())))
                            .toList();
                    return results.isEmpty()
                            ? Future.succeededFuture()
                            : engine.ledger().end(tx, results).compose(ended -> round());
                });
    }

    private Job jobOf(Inquiry.Ran ran) {
        return Objects.requireNonNull(jobs.get(ran.item().jobId()));
    }
}
