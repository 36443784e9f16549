package io.carillon.engine.dispatch;

import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.run.RunState;
import io.carillon.engine.dispatch.TrackedRun.Mark;
import io.carillon.engine.port.Time;
import io.carillon.engine.port.Transport;
import io.carillon.engine.stock.StockWatch;
import io.carillon.input.Phrase;
import io.carillon.protocol.Stop;
import io.carillon.protocol.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks after the runs that are with an executor, or may be: settles doubt, delivers stops, and notices loss. */
final class Supervisor {
    private static final long FIRST_POLL_NANOS = Duration.ofMillis(1500).toNanos();
    private static final long LONGEST_POLL_NANOS = Duration.ofSeconds(30).toNanos();
    private static final int POLLS_PER_SWEEP = 2000;
    private static final int STOPS_PER_CALL = 5000;
    private static final long FIRST_ASK_NANOS = Duration.ofSeconds(3).toNanos();

    /** For an executor that sends heartbeats but cannot be called. */
    private static final Duration LONGEST_DOUBT = Duration.ofMinutes(5);

    private final RunTable table;
    private final Agenda agenda;
    private final Lanes lanes;
    private final ExecutorsByGroup groups;

    private final Probes probes;
    private final Time time;
    private final Lifecycle lifecycle;
    private final Inquiries inquiries;

    Supervisor(
            RunTable table,
            Agenda agenda,
            Lanes lanes,
            ExecutorsByGroup groups,
            Transport transport,
            Probes probes,
            Time time,
            Lifecycle lifecycle) {
        this.table = table;
        this.agenda = agenda;
        this.lanes = lanes;
        this.groups = groups;

        this.probes = probes;
        this.time = time;
        this.lifecycle = lifecycle;
        inquiries = new Inquiries(table, agenda, transport, time, lifecycle);
    }

    void sweep() {
        long now = time.nanos();
        List<TrackedRun> out = List.copyOf(table.out());
        out.stream()
                .filter(tracked -> isDueForPoll(tracked, now))
                .sorted(Comparator.comparingLong(tracked -> out(tracked).polledAt - now))
                .limit(POLLS_PER_SWEEP)
                .forEach(tracked -> poll(tracked, now));
        attend(out);
    }

    void attend(Collection<TrackedRun> runs) {
        Map<ExecutorQueue, List<TrackedRun>> toRecall = new LinkedHashMap<>();
        Map<ExecutorQueue, List<TrackedRun>> toStop = new LinkedHashMap<>();
        Map<ExecutorQueue, List<TrackedRun>> toCheck = new LinkedHashMap<>();
        long now = time.nanos();
        for (TrackedRun tracked : runs) {
            ExecutorQueue queue = tracked.phase().isOut() ? queueOrFate(tracked) : null;
            if (queue == null) {
                continue;
            }
            if (queue.executor.stock()) {
                stockWatch(queue, tracked).attend();
            } else if (tracked.phase() == Phase.IN_DOUBT) {
                toRecall.computeIfAbsent(queue, key -> new ArrayList<>()).add(tracked);
            } else {
                if (tracked.stopReason != null && !out(tracked).stopDelivered) {
                    toStop.computeIfAbsent(queue, key -> new ArrayList<>()).add(tracked);
                }
                if (isDueForAsking(tracked, now)) {
                    toCheck.computeIfAbsent(queue, key -> new ArrayList<>()).add(tracked);
                }
            }
        }
        toRecall.forEach(inquiries::recall);
        toStop.forEach((queue, stopping) ->
                stop(queue, stopping.subList(0, Math.min(stopping.size(), STOPS_PER_CALL))));
        toCheck.forEach(inquiries::check);
    }

    /** Gives the executor's queue if the executor is still there. Deals with any other run, and gives null. */
    private @Nullable ExecutorQueue queueOrFate(TrackedRun tracked) {
        ExecutorId executor = tracked.run.executor();
        if (executor == null) {
            if (tracked.stopReason != null && !out(tracked).stopDelivered) {
                out(tracked).stopDelivered = true;
                agenda.stopFlow(tracked);
            }
            return null;
        }
        ExecutorQueue queue = groups.of(tracked).queue(executor);
        if (queue == null) {
            if (groups.readSince(out(tracked).wentAt)) {
                agenda.end(tracked, RunState.LOST, Phrase.of("dispatch.executorGone", executor.address()));
            }
        } else if (queue.executor.status() == Executor.Status.LEFT) {
            // It left once its last result was stored. A row that says it started has lost that result in a failover.
            if (tracked.run.state() == RunState.RUNNING || tracked.run.state() == RunState.STOPPING) {
                agenda.end(tracked, RunState.LOST, Phrase.of("dispatch.notHeld", executor.address()));
            } else {
                lifecycle.notStarted(tracked);
            }
        } else if (tracked.phase() == Phase.IN_DOUBT
                && !queue.executor.stock()
                && time.nanos() - out(tracked).wentAt > LONGEST_DOUBT.toNanos()) {
            agenda.end(tracked, RunState.LOST, Phrase.of("dispatch.neverAnswered", executor.address()));
        } else {
            return queue;
        }
        return null;
    }

    /** Polling covers a lost notice of the result: soon if a queue depends on it, else more rarely as the run ages. */
    private static boolean isDueForPoll(TrackedRun tracked, long now) {
        boolean awaited = tracked.lane != null && !tracked.lane.queue.isEmpty();
        long age = now - out(tracked).wentAt;
        long interval = awaited ? FIRST_POLL_NANOS : Math.min(LONGEST_POLL_NANOS, Math.max(FIRST_POLL_NANOS, age / 2));
        return now - out(tracked).polledAt >= interval;
    }

    private void poll(TrackedRun tracked, long now) {
        out(tracked).polledAt = now;
        agenda.reread(tracked);
    }

    /** At once after a takeover, then after 3 s, and more rarely as the run ages, but at least every 30 s. */
    private static boolean isDueForAsking(TrackedRun tracked, long now) {
        Stage.Out stage = out(tracked);
        long interval = stage.missed || tracked.stopReason != null
                ? FIRST_ASK_NANOS
                : Math.min(LONGEST_POLL_NANOS, Math.max(FIRST_ASK_NANOS, (now - stage.wentAt) / 2));
        return now - stage.askedAt >= interval || (stage.askedAt == stage.wentAt && tracked.is(Mark.INHERITED));
    }

    private void stop(ExecutorQueue queue, List<TrackedRun> stopping) {
        List<Stop.Item> items = stopping.stream()
                .map(tracked -> new Stop.Item(tracked.run.id(), String.valueOf(tracked.stopReason)))
                .toList();
        List<Stage.Out> stages = stopping.stream().map(Supervisor::out).toList();
        stages.forEach(stage -> stage.stopDelivered = true);
        inquiries
                .call(queue, Wire.STOP, new Stop(queue.executor.id().instance(), items).toJson())
                .onFailure(failure -> stages.forEach(stage -> stage.stopDelivered = false));
    }

    private StockWatch stockWatch(ExecutorQueue queue, TrackedRun tracked) {
        Stage.Out stage = out(tracked);
        if (stage.stockWatch == null) {
            stage.stockWatch = probes.watch(
                    new WatchedRun(tracked, stage, queue, agenda, lanes, probes, lifecycle::notStarted), time);
        }
        return stage.stockWatch;
    }

    static Stage.Out out(TrackedRun tracked) {
        return (Stage.Out) tracked.stage();
    }
}
