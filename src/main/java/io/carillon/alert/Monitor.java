package io.carillon.alert;

import io.carillon.alert.AlertWatchStore.Verdict;
import io.carillon.alert.AlertWatchStore.Watch;
import io.carillon.core.cluster.Membership;
import io.carillon.core.job.AlertRules;
import io.carillon.core.job.AlertRules.Event;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobStore;
import io.carillon.core.run.RunState;
import io.carillon.core.trouble.Trouble;
import io.carillon.core.trouble.TroubleStore;
import io.carillon.input.Durations;
import io.carillon.input.Phrase;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the trouble that no result announces. Confined to one Vert.x context. */
final class Monitor {
    private static final int WATCHES_AT_ONCE = 1000;

    private final Database database;
    private final JobStore jobs;
    private final Duration executorGrace;

    /** By {@link System#nanoTime}, for the groups that have no executor. */
    private final Map<Integer, Long> emptySince = new HashMap<>();

    private long heardAt;

    Monitor(Database database, JobStore jobs, Duration executorGrace) {
        this.database = database;
        this.jobs = jobs;
        this.executorGrace = executorGrace;
    }

    void hear(Membership membership) {
        heardAt = membership.readAt();
        emptySince.keySet().retainAll(membership.rosters().keySet());
        membership.rosters().forEach((groupId, roster) -> {
            if (roster.routable().isEmpty()) {
                emptySince.putIfAbsent(groupId, heardAt);
            } else {
                emptySince.remove(groupId);
            }
        });
    }

    /** Whether checking, telling and sending would all find nothing to do. It spares an idle node their statements. */
    Future<Boolean> isCalm() {
        Set<Integer> empty = Set.copyOf(emptySince.keySet());
        return database.session(tx -> AlertWatchStore.anyUnderWay(tx)
                .compose(any -> any
                        ? Future.succeededFuture(false)
                        : AlertWatchStore.inUse(tx, empty).map(List::isEmpty)));
    }

    Future<Void> check() {
        return database.session(tx -> AlertWatchStore.refresh(tx)
                        .compose(done -> AlertStore.lasting(tx))
                        .compose(open -> checkRunning(tx, open).compose(done -> checkExecutors(tx, open)))
                        .compose(done -> AlertStore.closeApproved(tx))
                        .compose(done -> AlertStore.closeSettled(tx)))
                .compose(done -> checkDeadlines());
    }

    private Future<Void> checkRunning(Tx tx, List<Alert> lasting) {
        return AlertWatchStore.running(tx).compose(runs -> {
            List<Trouble> tooLong = runs.stream().flatMap(Monitor::tooLong).toList();
            Set<Long> jobIds = tooLong.stream().map(Trouble::jobId).collect(Collectors.toSet());
            Set<Long> known = of(Event.TOO_LONG, lasting)
                    .map(alert -> alert.trouble().runId())
                    .collect(Collectors.toSet());
            return update(
                    tx,
                    tooLong.stream().filter(trouble -> !known.contains(trouble.runId())),
                    of(Event.TOO_LONG, lasting)
                            .filter(alert -> !jobIds.contains(alert.trouble().jobId())));
        });
    }

    private static Stream<Trouble> tooLong(AlertWatchStore.Running run) {
        Duration limit = run.rules().runningLongerThan();
        if (limit == null || run.age().compareTo(limit) <= 0) {
            return Stream.empty();
        }
        return Stream.of(Trouble.of(
                        Event.TOO_LONG,
                        run.groupId(),
                        run.jobId(),
                        Phrase.of("alert.stillRunning", Durations.format(limit)))
                .in(run.runId(), RunState.RUNNING));
    }

    /** A group whose last job was paused or deleted needs no executor, but has not recovered either. */
    private Future<Void> checkExecutors(Tx tx, List<Alert> lasting) {
        Map<Integer, Long> empty = Map.copyOf(emptySince);
        long asOf = heardAt;
        Map<Integer, Alert> open = of(Event.NO_EXECUTOR, lasting)
                .collect(Collectors.toMap(alert -> alert.trouble().groupId(), alert -> alert));
        Phrase reason = Phrase.of("alert.noExecutorFor", Durations.format(executorGrace));
        return AlertWatchStore.inUse(tx, empty.keySet()).map(Set::copyOf).compose(inUse -> {
            Stream<Trouble> begun = empty.entrySet().stream()
                    .filter(group -> asOf - group.getValue() >= executorGrace.toNanos())
                    .map(Map.Entry::getKey)
                    .filter(id -> inUse.contains(id) && !open.containsKey(id))
                    .map(id -> Trouble.of(Event.NO_EXECUTOR, id, Trouble.WHOLE_GROUP, reason));
            Map<Boolean, List<Alert>> byStillEmpty = open.values().stream()
                    .filter(alert -> !inUse.contains(alert.trouble().groupId()))
                    .collect(Collectors.partitioningBy(
                            alert -> empty.containsKey(alert.trouble().groupId())));
            return update(tx, begun, Objects.requireNonNull(byStillEmpty.get(false)).stream())
                    .compose(done -> AlertStore.close(tx, Objects.requireNonNull(byStillEmpty.get(true))));
        });
    }

    private static Stream<Alert> of(Event kind, List<Alert> alerts) {
        return alerts.stream().filter(alert -> alert.trouble().kind() == kind);
    }

    private static Future<Void> update(Tx tx, Stream<Trouble> begun, Stream<Alert> ended) {
        return TroubleStore.raise(tx, begun.toList()).compose(done -> AlertStore.resolve(tx, ended.toList()));
    }

    private Future<Void> checkDeadlines() {
        return database.transaction(tx -> AlertWatchStore.due(tx, WATCHES_AT_ONCE)
                        .compose(watches -> judge(tx, watches).map(watches.size())))
                .compose(judged -> judged == WATCHES_AT_ONCE ? checkDeadlines() : Future.succeededFuture());
    }

    private Future<Void> judge(Tx tx, List<Watch> watches) {
        if (watches.isEmpty()) {
            return Future.succeededFuture();
        }
        return jobs.current(tx, watches.stream().map(Watch::jobId).toList())
                .compose(byId -> tx.now().compose(now -> {
                    List<Trouble> missed = new ArrayList<>();
                    List<Verdict> verdicts = new ArrayList<>();
                    for (Watch watch : watches) {
                        verdicts.add(judge(watch, Objects.requireNonNull(byId.get(watch.jobId())), now, missed));
                    }
                    return AlertWatchStore.judge(tx, verdicts).compose(done -> TroubleStore.raise(tx, missed));
                }));
    }

    private static Verdict judge(Watch watch, Job job, Instant now, List<Trouble> missed) {
        AlertRules.Due due = watch.rules().nextDue(job.timetable(), watch.succeededAt(), watch.judgedAt());
        Instant judgedAt = watch.judgedAt();
        if (due != null && !due.at().isAfter(now)) {
            missed.add(Trouble.of(Event.DEADLINE, job.groupId(), job.id(), due.reason()));
            judgedAt = now;
            due = watch.rules().nextDue(job.timetable(), watch.succeededAt(), now);
        }
        return new Verdict(job.id(), judgedAt, due == null ? null : due.at());
    }
}
