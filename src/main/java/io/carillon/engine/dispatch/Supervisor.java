package io.carillon.engine.dispatch;

import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorClient;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.run.RunState;
import io.carillon.protocol.Recall;
import io.carillon.protocol.RecallReply;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunRef;
import io.carillon.protocol.Stop;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks after the runs that are with an executor, or may be: settles doubt, delivers stops, and notices loss. */
final class Supervisor {
    private static final long FIRST_POLL_MS = 1500;
    private static final long LONGEST_POLL_MS = 30_000;
    private static final int POLLS_PER_SWEEP = 2000;
    private static final int RUNS_PER_CALL = 5000;
    private static final Duration CALL_DEADLINE = Duration.ofSeconds(3);

    /** For an executor that sends heartbeats but cannot be called. */
    private static final Duration LONGEST_DOUBT = Duration.ofMinutes(5);

    private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);

    private final RunTable table;
    private final Agenda agenda;
    private final ExecutorsByGroup fleets;
    private final ExecutorClient client;
    private final StockWatch stock;
    private final InstantSource clock;
    private final Consumer<Tracked> notStarted;

    /** {@code notStarted} takes back a run that was out, and has turned out never to have started. */
    Supervisor(
            RunTable table,
            Agenda agenda,
            ExecutorsByGroup fleets,
            ExecutorClient client,
            StockWatch stock,
            InstantSource clock,
            Consumer<Tracked> notStarted) {
        this.table = table;
        this.agenda = agenda;
        this.fleets = fleets;
        this.client = client;
        this.stock = stock;
        this.clock = clock;
        this.notStarted = notStarted;
    }

    void sweep() {
        long now = clock.millis();
        List<Tracked> out = List.copyOf(table.out());
        out.stream()
                .filter(tracked -> isDueForPoll(tracked, now))
                .limit(POLLS_PER_SWEEP)
                .forEach(tracked -> poll(tracked, now));
        attend(out);
    }

    void attend(Collection<Tracked> runs) {
        Map<ExecutorQueue, List<Tracked>> toRecall = new HashMap<>();
        Map<ExecutorQueue, List<Tracked>> toStop = new HashMap<>();
        for (Tracked tracked : runs) {
            ExecutorQueue station = tracked.phase.isOut() ? stationOrFate(tracked) : null;
            if (station == null) {
                continue;
            }
            if (station.executor.stock()) {
                stock.watch(station, tracked);
            } else if (tracked.phase == Phase.UNKNOWN) {
                toRecall.computeIfAbsent(station, key -> new ArrayList<>()).add(tracked);
            } else if (tracked.stopReason != null && !tracked.stopDelivered) {
                toStop.computeIfAbsent(station, key -> new ArrayList<>()).add(tracked);
            }
        }
        toRecall.forEach((station, unknown) -> recall(station, firstCall(unknown)));
        toStop.forEach((station, stopping) -> stop(station, firstCall(stopping)));
    }

    /** Gives the station of a run whose executor is still there. Deals with any other run, and gives null. */
    private @Nullable ExecutorQueue stationOrFate(Tracked tracked) {
        ExecutorId executor = tracked.run.executor();
        if (executor == null) {
            if (tracked.stopReason != null && !tracked.stopDelivered) {
                tracked.stopDelivered = true;
                agenda.stopFlow(tracked);
            }
            return null;
        }
        ExecutorQueue station = fleets.of(tracked).station(executor);
        if (station == null) {
            if (fleets.readSince(tracked.targetedAt)) {
                agenda.end(
                        tracked,
                        RunState.LOST,
                        "The executor at " + executor.address()
                                + " died, restarted or was cut off before it gave a result");
            }
        } else if (station.executor.status() == Executor.Status.LEFT) {
            notStarted.accept(tracked);
        } else if (tracked.phase == Phase.UNKNOWN
                && !station.executor.stock()
                && clock.millis() - tracked.since > LONGEST_DOUBT.toMillis()) {
            agenda.end(
                    tracked,
                    RunState.LOST,
                    "The executor at " + executor.address() + " could not be asked whether the run arrived");
        } else {
            return station;
        }
        return null;
    }

    /** Polling covers a lost notice of the result: soon if a queue depends on it, else more rarely as the run ages. */
    private static boolean isDueForPoll(Tracked tracked, long now) {
        boolean awaited = tracked.lane != null && !tracked.lane.queue.isEmpty();
        long age = now - tracked.since;
        long interval = awaited ? FIRST_POLL_MS : Math.min(LONGEST_POLL_MS, Math.max(FIRST_POLL_MS, age / 2));
        return Math.abs(now - Math.max(tracked.since, tracked.polledAt)) >= interval;
    }

    private void poll(Tracked tracked, long now) {
        tracked.polledAt = now;
        agenda.reread(tracked);
    }

    /** A run that the executor does not have by now is one that it promises never to start. */
    private void recall(ExecutorQueue station, List<Tracked> unknown) {
        if (station.recalling) {
            return;
        }
        station.recalling = true;
        List<RunRef> asked = unknown.stream()
                .map(tracked -> new RunRef(tracked.run.id(), tracked.run.route()))
                .toList();
        call(station, Wire.RECALL, new Recall(station.executor.id().instance(), clock.millis(), asked).toJson())
                .map(reply -> new HashSet<>(RecallReply.fromJson(reply.fields()).notStarted()))
                .andThen(answered -> station.recalling = false)
                .onSuccess(absent -> {
                    for (int i = 0; i < unknown.size(); i++) {
                        Tracked tracked = unknown.get(i);
                        if (tracked.phase == Phase.UNKNOWN
                                && tracked.run.route() == asked.get(i).route()) {
                            recalled(tracked, absent.contains(tracked.run.id()));
                        }
                    }
                });
    }

    private void recalled(Tracked tracked, boolean absent) {
        if (absent) {
            notStarted.accept(tracked);
        } else {
            table.move(tracked, Phase.SENT);
            // It may have ended before this node came to listen for it.
            agenda.reread(tracked);
            agenda.supervise(tracked);
        }
    }

    private void stop(ExecutorQueue station, List<Tracked> stopping) {
        List<Stop.Item> items = stopping.stream()
                .map(tracked -> new Stop.Item(tracked.run.id(), String.valueOf(tracked.stopReason)))
                .toList();
        stopping.forEach(tracked -> tracked.stopDelivered = true);
        call(station, Wire.STOP, new Stop(station.executor.id().instance(), items).toJson())
                .onFailure(failure -> stopping.forEach(tracked -> tracked.stopDelivered = false));
    }

    private Future<Reply> call(ExecutorQueue station, String path, JsonObject body) {
        return client.call(station.executor, path, body, CALL_DEADLINE)
                .compose(ExecutorClient::accepted)
                .onFailure(failure -> LOG.debug("{} failed at {}: {}", path, station.executor, failure.getMessage()));
    }

    private static List<Tracked> firstCall(List<Tracked> runs) {
        return runs.subList(0, Math.min(runs.size(), RUNS_PER_CALL));
    }
}
