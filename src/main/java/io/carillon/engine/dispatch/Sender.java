package io.carillon.engine.dispatch;

import io.carillon.core.cluster.Lease;
import io.carillon.core.group.Executor;
import io.carillon.core.run.RunState;
import io.carillon.engine.dispatch.TrackedRun.Mark;
import io.carillon.engine.port.Time;
import io.carillon.engine.port.Transport;
import io.carillon.engine.signal.Delivery;
import io.carillon.engine.signal.Receipt;
import io.carillon.input.Phrase;
import io.carillon.platform.net.CallFailure;
import io.carillon.protocol.RunBatchReply;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Moves runs from the executors' queues to the trigger verticles, and acts on what comes of each send. */
final class Sender {
    private static final long FULL_PAUSE_MS = 100;
    private static final int STOCK_BATCH = 32;

    /** Under the 1 MB that proxies commonly allow. */
    private static final int HARMLESS_BYTES = 512 << 10;

    private final Time time;
    private final Transport transport;
    private final RunTable table;
    private final Agenda agenda;
    private final Lanes lanes;
    private final SlowJobs slowJobs;

    /** A run as it was sent. If its route has changed by the time of the receipt, the receipt is not about it. */
    private record Item(TrackedRun tracked, RunRequest request) {
        boolean isCurrent() {
            return tracked.phase() == Phase.SENDING
                    && tracked.pendingRoutes == 0
                    && tracked.run.route() == request.route();
        }
    }

    Sender(Time time, Transport transport, RunTable table, Agenda agenda, Lanes lanes, SlowJobs slowJobs) {
        this.time = time;
        this.transport = transport;
        this.table = table;
        this.agenda = agenda;
        this.lanes = lanes;
        this.slowJobs = slowJobs;
    }

    /** Sends what the executor has room for. Without {@code takeMore}, only runs whose route was just committed. */
    void pump(ExecutorQueue queue, Lease lease, boolean takeMore) {
        if (!queue.takesRuns || queue.group.closure.isClosed()) {
            queue.evacuate();
            return;
        }
        List<TrackedRun> routed = queue.takeCommitted();
        // While their routes were being committed, they may have been asked to stop, or their jobs edited.
        routed.stream().filter(Sender::isCalledOff).forEach(agenda::place);
        routed.removeIf(Sender::isCalledOff);
        routed.forEach(tracked -> table.move(tracked, queue.sending));
        Executor executor = queue.executor;
        boolean taking = takeMore && !queue.full && !queue.isGathering();
        for (TrackedRun tracked; taking && (tracked = queue.next()) != null; ) {
            if (tracked.isRoutedTo(executor) && !executor.stock()) {
                table.move(tracked, queue.sending);
                routed.add(tracked);
            } else {
                table.move(tracked, queue.routing);
                // A stock executor never says that a run has started, so the mark that it was sent stands for that.
                RunState state = executor.stock()
                        ? RunState.RUNNING
                        : tracked.run.state() == RunState.SCHEDULED ? RunState.SCHEDULED : RunState.WAITING;
                agenda.reroute(
                        tracked,
                        new PendingWrites.Reroute(
                                executor.id(),
                                state,
                                state == RunState.WAITING
                                        ? Phrase.of("dispatch.waitsForWorker", executor.address())
                                        : null,
                                List.of()));
            }
        }
        long now = time.ticks();
        Predicate<TrackedRun> isSlow = tracked -> slowJobs.isSlow(tracked.run.jobId(), now);
        List<TrackedRun> slow = routed.stream().filter(isSlow).toList();
        routed.removeIf(isSlow);
        sendInBatches(queue, routed, false, lease);
        sendInBatches(queue, slow, true, lease);
    }

    private void sendInBatches(ExecutorQueue queue, List<TrackedRun> runs, boolean slow, Lease lease) {
        int limit = queue.executor.stock() ? STOCK_BATCH : Wire.MAX_BATCH_RUNS;
        List<Item> batch = new ArrayList<>();
        int weight = 0;
        for (TrackedRun tracked : runs) {
            RunRequest request = RunRequests.of(tracked.run, tracked.job());
            int bytes = request.weight();
            if (batch.size() == limit || (!batch.isEmpty() && weight + bytes > queue.batchBytes)) {
                send(queue, batch, slow, lease);
                batch = new ArrayList<>();
                weight = 0;
            }
            batch.add(new Item(tracked, request));
            weight += bytes;
        }
        if (!batch.isEmpty()) {
            send(queue, batch, slow, lease);
        }
    }

    private void send(ExecutorQueue queue, List<Item> batch, boolean slow, Lease lease) {
        long sentAt = time.ticks();
        queue.requests++;
        transport
                .deliver(
                        new Delivery(
                                queue.executor,
                                batch.stream().map(Item::request).toList(),
                                lease.stamp(time.millis()),
                                lease),
                        slow)
                .otherwise(failure -> List.of(new Receipt.Unknown(CallFailure.explain(failure))))
                .onSuccess(receipts -> {
                    queue.requests--;
                    long now = time.ticks();
                    batch.forEach(item -> slowJobs.dispatched(item.request().jobId(), now - sentAt, now));
                    int each = batch.size() / receipts.size();
                    for (int i = 0; i < receipts.size(); i++) {
                        received(queue, batch.subList(i * each, (i + 1) * each), receipts.get(i));
                    }
                    agenda.pump(queue);
                });
    }

    private void received(ExecutorQueue queue, List<Item> request, Receipt receipt) {
        List<TrackedRun> runs =
                request.stream().filter(Item::isCurrent).map(Item::tracked).toList();
        if (receipt instanceof Receipt.Taken taken) {
            taken(queue, runs, taken.refused());
        } else if (receipt instanceof Receipt.Rejected rejected) {
            runs.forEach(
                    tracked -> agenda.end(tracked, RunState.FAILED, Phrase.of("dispatch.refused", rejected.reason())));
        } else if (receipt instanceof Receipt.Oversized && request.size() == 1) {
            Phrase reason = Phrase.of("dispatch.tooLarge", queue.executor.address(), weight(request));
            runs.forEach(tracked -> agenda.end(tracked, RunState.FAILED, reason));
        } else if (receipt instanceof Receipt.Oversized) {
            queue.batchBytes = Math.min(queue.batchBytes, weight(request) / 2);
            runs.forEach(agenda::place);
        } else if (receipt instanceof Receipt.Unknown unknown) {
            // Some proxies hang up on a large body before their 413 can be read.
            if (request.size() > 1 && weight(request) > HARMLESS_BYTES) {
                queue.batchBytes = Math.min(queue.batchBytes, weight(request) / 2);
            }
            runs.forEach(tracked -> wentOut(queue, tracked, Phase.IN_DOUBT));
            Probes.setTrouble(queue, unknown.reason());
        } else {
            if (receipt instanceof Receipt.NotTaken notTaken) {
                Probes.setTrouble(queue, notTaken.reason());
            }
            runs.forEach(agenda::place);
        }
    }

    private void taken(ExecutorQueue queue, List<TrackedRun> runs, Map<Long, RunBatchReply.Why> refusals) {
        List<TrackedRun> refused = new ArrayList<>();
        for (TrackedRun tracked : runs) {
            RunBatchReply.Why why = refusals.isEmpty() ? null : refusals.get(tracked.run.id());
            if (why == null) {
                wentOut(queue, tracked, Phase.SENT);
                lanes.sent(tracked);
            } else {
                tracked.set(Mark.ROUTE_SPENT, why == RunBatchReply.Why.STALE);
                refused.add(tracked);
            }
        }
        queue.adjustWindow(runs.size() - refused.size(), !refusals.isEmpty());
        if (refusals.containsValue(RunBatchReply.Why.DRAINING)) {
            Probes.setTrouble(queue, Phrase.of("dispatch.executorStopping"));
            refused.forEach(agenda::place);
        } else if (!refused.isEmpty()) {
            pause(queue, refused);
        }
    }

    /** The refused runs keep their place at the head of the line, unless another executor has room for them. */
    private void pause(ExecutorQueue queue, List<TrackedRun> refused) {
        if (!queue.full) {
            queue.full = true;
            queue.group.refresh();
            time.after(FULL_PAUSE_MS, () -> {
                queue.full = false;
                queue.group.refresh();
                agenda.pump(queue);
            });
        }
        for (int i = refused.size() - 1; i >= 0; i--) {
            TrackedRun tracked = refused.get(i);
            if (!isCalledOff(tracked)) {
                table.move(tracked, queue.offered);
                queue.offer(tracked, true);
            } else {
                agenda.place(tracked);
            }
        }
        if (queue.group.hasRoom()) {
            queue.evacuate();
        }
    }

    private void wentOut(ExecutorQueue queue, TrackedRun tracked, Phase phase) {
        table.moveOut(tracked, phase, queue);
        if (phase == Phase.IN_DOUBT || tracked.stopReason != null) {
            agenda.supervise(tracked);
        }
    }

    private static boolean isCalledOff(TrackedRun tracked) {
        return tracked.stopReason != null || Edits.orphaned(tracked) != null || !tracked.hasPermits();
    }

    private static int weight(List<Item> request) {
        return request.stream().mapToInt(item -> item.request().weight()).sum();
    }
}
