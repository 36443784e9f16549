package io.carillon.engine.dispatch;

import io.carillon.core.cluster.Lease;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.group.Executor;
import io.carillon.core.job.Action;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobSpec;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.RunState;
import io.carillon.engine.signal.Delivery;
import io.carillon.engine.signal.EngineContext;
import io.carillon.engine.signal.Receipt;
import io.carillon.engine.signal.Signals;
import io.carillon.input.Words;
import io.carillon.platform.bus.Address;
import io.carillon.protocol.RunBatchReply;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.Script;
import io.carillon.protocol.Wire;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Moves runs from the stations to the trigger verticles, and acts on what comes of each send. */
final class Sender {
    private static final long FULL_PAUSE_MS = 100;
    private static final int STOCK_BATCH = 32;
    private static final String HANDED_OVER = "Handed to an executor, and about to start";

    private final Vertx vertx;
    private final EngineContext shared;
    private final RunTable table;
    private final Agenda agenda;
    private final Lanes lanes;
    private final SlowJobs slowJobs;

    /** A run as it was sent. If its route has changed by the time of the receipt, the receipt is not about it. */
    private record Item(Tracked tracked, RunRequest request) {
        boolean isCurrent() {
            return tracked.phase == Phase.SENDING && tracked.writes == 0 && tracked.run.route() == request.route();
        }
    }

    Sender(Vertx vertx, EngineContext shared, RunTable table, Agenda agenda, Lanes lanes, SlowJobs slowJobs) {
        this.vertx = vertx;
        this.shared = shared;
        this.table = table;
        this.agenda = agenda;
        this.lanes = lanes;
        this.slowJobs = slowJobs;
    }

    /** Sends what the station has room for. Without {@code takeMore}, only runs whose route was just committed. */
    void pump(ExecutorQueue station, Lease lease, boolean takeMore) {
        if (!station.takesRuns) {
            station.evacuate();
            return;
        }
        List<Tracked> routed = station.takeCommitted();
        Executor executor = station.executor;
        boolean taking = takeMore && !station.full && !station.isGathering();
        for (Tracked tracked; taking && (tracked = station.next()) != null; ) {
            table.move(tracked, Phase.SENDING);
            if (tracked.isRoutedTo(executor)) {
                routed.add(tracked);
            } else {
                // A stock executor never says that a run has started, so the mark that it was sent stands for that.
                RunState state = executor.stock()
                        ? RunState.RUNNING
                        : tracked.run.state() == RunState.SCHEDULED ? RunState.SCHEDULED : RunState.WAITING;
                agenda.reroute(
                        tracked,
                        new Writes.Reroute(
                                executor.id(), state, state == RunState.WAITING ? HANDED_OVER : null, List.of()));
            }
        }
        long now = shared.clock().millis();
        routed.stream()
                .collect(Collectors.partitioningBy(tracked -> slowJobs.isSlow(tracked.run.jobId(), now)))
                .forEach((slow, runs) ->
                        sendInBatches(station, runs, slow ? Signals.SEND_SLOW : Signals.SEND_FAST, lease));
    }

    private void sendInBatches(
            ExecutorQueue station, List<Tracked> runs, Address<Delivery, List<Receipt>> pool, Lease lease) {
        int limit = station.executor.stock() ? STOCK_BATCH : Wire.MAX_BATCH_RUNS;
        for (int next = 0; next < runs.size(); ) {
            List<Item> batch = new ArrayList<>();
            for (int weight = 0; next < runs.size() && batch.size() < limit && weight < Wire.BATCH_BYTES; next++) {
                RunRequest request = request(runs.get(next));
                batch.add(new Item(runs.get(next), request));
                weight += request.weight();
            }
            send(station, batch, pool, lease);
        }
    }

    private void send(ExecutorQueue station, List<Item> batch, Address<Delivery, List<Receipt>> pool, Lease lease) {
        long sentAt = shared.clock().millis();
        station.requests++;
        shared.bus()
                .ask(
                        pool,
                        new Delivery(
                                station.executor,
                                batch.stream().map(Item::request).toList(),
                                sentAt,
                                lease))
                .otherwise(failure -> List.of(new Receipt.Unknown(String.valueOf(failure.getMessage()))))
                .onSuccess(receipts -> {
                    station.requests--;
                    long now = shared.clock().millis();
                    batch.forEach(item -> slowJobs.dispatched(item.request().jobId(), now - sentAt, now));
                    int each = batch.size() / receipts.size();
                    for (int i = 0; i < receipts.size(); i++) {
                        received(
                                station,
                                batch.subList(i * each, (i + 1) * each).stream()
                                        .filter(Item::isCurrent)
                                        .map(Item::tracked)
                                        .toList(),
                                receipts.get(i));
                    }
                    agenda.pump(station);
                });
    }

    private void received(ExecutorQueue station, List<Tracked> runs, Receipt receipt) {
        if (receipt instanceof Receipt.Taken taken) {
            taken(station, runs, taken.refused());
        } else if (receipt instanceof Receipt.Rejected rejected) {
            runs.forEach(tracked ->
                    agenda.end(tracked, RunState.FAILED, "The executor refused the run: " + rejected.reason()));
        } else if (receipt instanceof Receipt.Unknown unknown) {
            runs.forEach(tracked -> wentOut(tracked, Phase.UNKNOWN));
            Probes.setTrouble(station, unknown.reason());
        } else {
            if (receipt instanceof Receipt.NotTaken notTaken) {
                Probes.setTrouble(station, notTaken.reason());
            }
            runs.forEach(agenda::place);
        }
    }

    private void taken(ExecutorQueue station, List<Tracked> runs, Map<Long, RunBatchReply.Why> refusals) {
        List<Tracked> refused = new ArrayList<>();
        for (Tracked tracked : runs) {
            RunBatchReply.Why why = refusals.isEmpty() ? null : refusals.get(tracked.run.id());
            if (why == null) {
                wentOut(tracked, Phase.SENT);
                lanes.sent(tracked);
            } else {
                tracked.routeSpent = why == RunBatchReply.Why.STALE;
                refused.add(tracked);
            }
        }
        station.adjustWindow(runs.size() - refused.size(), !refusals.isEmpty());
        if (refusals.containsValue(RunBatchReply.Why.DRAINING)) {
            Probes.setTrouble(station, "it is stopping");
            refused.forEach(agenda::place);
        } else if (!refused.isEmpty()) {
            pause(station, refused);
        }
    }

    /** The refused runs keep their place at the head of the line, unless another executor has room for them. */
    private void pause(ExecutorQueue station, List<Tracked> refused) {
        if (!station.full) {
            station.full = true;
            station.fleet.refresh();
            vertx.setTimer(FULL_PAUSE_MS, id -> {
                station.full = false;
                station.fleet.refresh();
                agenda.pump(station);
            });
        }
        for (int i = refused.size() - 1; i >= 0; i--) {
            Tracked tracked = refused.get(i);
            if (tracked.stopReason == null) {
                table.move(tracked, Phase.PLACING);
                station.offer(tracked, true);
            } else {
                agenda.place(tracked);
            }
        }
        if (station.fleet.hasRoom()) {
            station.evacuate();
        }
    }

    private void wentOut(Tracked tracked, Phase phase) {
        table.move(tracked, phase);
        tracked.targetedAt = System.nanoTime();
        if (phase == Phase.UNKNOWN || tracked.stopReason != null) {
            agenda.supervise(tracked);
        }
    }

    private static RunRequest request(Tracked tracked) {
        LiveRun run = tracked.run;
        Job job = tracked.job();
        JobSpec spec = job.spec();
        FireDetail detail = run.fire().detail();
        return new RunRequest(
                run.id(),
                run.route(),
                run.fire().id(),
                job.id(),
                job.name(),
                spec.action() instanceof Action.Handler handler ? handler.name() : null,
                spec.action() instanceof Action.Script script
                        ? new Script(Words.of(script.language()), script.source(), job.scriptVersion())
                        : null,
                Objects.requireNonNullElse(detail.param(), spec.param()),
                run.fire().scheduledAt().toEpochMilli(),
                run.attempt(),
                run.shard().index(),
                run.shard().total(),
                spec.timeout() == null ? 0 : spec.timeout().toMillis(),
                detail.flowParam(),
                detail.businessDate(),
                detail.inputs());
    }
}
