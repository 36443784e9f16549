package io.carillon.engine.dispatch;

import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorClient;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.run.RunState;
import io.carillon.engine.port.Time;
import io.carillon.engine.port.Transport;
import io.carillon.engine.stock.StockWatch;
import io.carillon.input.Phrase;
import io.carillon.protocol.Recall;
import io.carillon.protocol.RecallReply;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunRef;
import io.carillon.protocol.Stop;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks after the runs that are with an executor, or may be: settles doubt, delivers stops, and notices loss. */
final class Supervisor {
    private static final long FIRST_POLL_NANOS = Duration.ofMillis(1500).toNanos();
    private static final long LONGEST_POLL_NANOS = Duration.ofSeconds(30).toNanos();
    private static final int POLLS_PER_SWEEP = 2000;
    private static final int RUNS_PER_CALL = 5000;
    private static final Duration CALL_DEADLINE = Duration.ofSeconds(3);

    /** For an executor that sends heartbeats but cannot be called. */
    private static final Duration LONGEST_DOUBT = Duration.ofMinutes(5);

    private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);

    private final RunTable table;
    private final Agenda agenda;
    private final Lanes lanes;
    private final ExecutorsByGroup groups;
    private final Transport transport;
    private final Probes probes;
    private final Time time;
    private final Consumer<TrackedRun> notStarted;

    /** {@code notStarted} takes back a run that was out, and has turned out never to have started. */
    Supervisor(
            RunTable table,
            Agenda agenda,
            Lanes lanes,
            ExecutorsByGroup groups,
            Transport transport,
            Probes probes,
            Time time,
            Consumer<TrackedRun> notStarted) {
        this.table = table;
        this.agenda = agenda;
        this.lanes = lanes;
        this.groups = groups;
        this.transport = transport;
        this.probes = probes;
        this.time = time;
        this.notStarted = notStarted;
    }

    void sweep() {
        long now = time.nanos();
        List<TrackedRun> out = List.copyOf(table.out());
        out.stream()
                .filter(tracked -> isDueForPoll(tracked, now))
                .limit(POLLS_PER_SWEEP)
                .forEach(tracked -> poll(tracked, now));
        attend(out);
    }

    void attend(Collection<TrackedRun> runs) {
        Map<ExecutorQueue, List<TrackedRun>> toRecall = new LinkedHashMap<>();
        Map<ExecutorQueue, List<TrackedRun>> toStop = new LinkedHashMap<>();
        for (TrackedRun tracked : runs) {
            ExecutorQueue queue = tracked.phase().isOut() ? queueOrFate(tracked) : null;
            if (queue == null) {
                continue;
            }
            if (queue.executor.stock()) {
                stockWatch(queue, tracked).attend();
            } else if (tracked.phase() == Phase.IN_DOUBT) {
                toRecall.computeIfAbsent(queue, key -> new ArrayList<>()).add(tracked);
            } else if (tracked.stopReason != null && !out(tracked).stopDelivered) {
                toStop.computeIfAbsent(queue, key -> new ArrayList<>()).add(tracked);
            }
        }
        toRecall.forEach((queue, unknown) -> recall(queue, firstCall(unknown)));
        toStop.forEach((queue, stopping) -> stop(queue, firstCall(stopping)));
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
            notStarted.accept(tracked);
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

    /** A run that the executor does not have by now is one that it promises never to start. */
    private void recall(ExecutorQueue queue, List<TrackedRun> unknown) {
        if (queue.recalling) {
            return;
        }
        queue.recalling = true;
        List<RunRef> asked = unknown.stream()
                .map(tracked -> new RunRef(tracked.run.id(), tracked.run.route()))
                .toList();
        call(queue, Wire.RECALL, new Recall(queue.executor.id().instance(), time.millis(), asked).toJson())
                .map(reply -> new HashSet<>(RecallReply.fromJson(reply.fields()).notStarted()))
                .andThen(answered -> queue.recalling = false)
                .onSuccess(absent -> {
                    for (int i = 0; i < unknown.size(); i++) {
                        TrackedRun tracked = unknown.get(i);
                        if (tracked.phase() == Phase.IN_DOUBT
                                && tracked.run.route() == asked.get(i).route()) {
                            recalled(tracked, absent.contains(tracked.run.id()));
                        }
                    }
                });
    }

    private void recalled(TrackedRun tracked, boolean absent) {
        if (absent) {
            notStarted.accept(tracked);
        } else {
            table.moveOut(tracked, Phase.SENT, tracked.stage().occupied());
            // It may have ended before this node came to listen for it.
            agenda.reread(tracked);
            agenda.supervise(tracked);
        }
    }

    private void stop(ExecutorQueue queue, List<TrackedRun> stopping) {
        List<Stop.Item> items = stopping.stream()
                .map(tracked -> new Stop.Item(tracked.run.id(), String.valueOf(tracked.stopReason)))
                .toList();
        List<Stage.Out> stages = stopping.stream().map(Supervisor::out).toList();
        stages.forEach(stage -> stage.stopDelivered = true);
        call(queue, Wire.STOP, new Stop(queue.executor.id().instance(), items).toJson())
                .onFailure(failure -> stages.forEach(stage -> stage.stopDelivered = false));
    }

    private Future<Reply> call(ExecutorQueue queue, String path, JsonObject body) {
        return transport
                .call(queue.executor, path, body, CALL_DEADLINE)
                .compose(ExecutorClient::accepted)
                .onFailure(failure -> LOG.debug("{} failed at {}: {}", path, queue.executor, failure.getMessage()));
    }

    private StockWatch stockWatch(ExecutorQueue queue, TrackedRun tracked) {
        Stage.Out stage = out(tracked);
        if (stage.stockWatch == null) {
            stage.stockWatch = new StockWatch(
                    new WatchedRun(tracked, stage, queue, agenda, lanes, probes, notStarted), transport, time);
        }
        return stage.stockWatch;
    }

    private static Stage.Out out(TrackedRun tracked) {
        return (Stage.Out) tracked.stage();
    }

    private static List<TrackedRun> firstCall(List<TrackedRun> runs) {
        return runs.subList(0, Math.min(runs.size(), RUNS_PER_CALL));
    }
}
