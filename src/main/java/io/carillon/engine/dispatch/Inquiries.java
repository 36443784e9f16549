package io.carillon.engine.dispatch;

import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorClient;
import io.carillon.core.run.RunState;
import io.carillon.engine.port.Time;
import io.carillon.engine.port.Transport;
import io.carillon.input.Phrase;
import io.carillon.protocol.Ask;
import io.carillon.protocol.AskReply;
import io.carillon.protocol.Recall;
import io.carillon.protocol.RecallReply;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunRef;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks an executor about the runs that it was sent, or may have been. */
final class Inquiries {
    private static final Logger LOG = LoggerFactory.getLogger(Inquiries.class);
    private static final Duration CALL_DEADLINE = Duration.ofSeconds(3);

    /** A run as it was when the question left. The answer is about it only while it is still in that stage. */
    private record Asked(TrackedRun tracked, Stage.Out stage, RunRef ref) {
        boolean isCurrent() {
            return tracked.stage() == stage;
        }
    }

    private final RunTable table;
    private final Agenda agenda;
    private final Transport transport;
    private final Time time;
    private final Lifecycle lifecycle;

    Inquiries(RunTable table, Agenda agenda, Transport transport, Time time, Lifecycle lifecycle) {
        this.table = table;
        this.agenda = agenda;
        this.transport = transport;
        this.time = time;
        this.lifecycle = lifecycle;
    }

    /** Settles doubt: a run that the executor does not have by now is one that it promises never to start. */
    void recall(ExecutorQueue queue, List<TrackedRun> inDoubt) {
        if (queue.recalling) {
            return;
        }
        queue.recalling = true;
        List<Asked> asked = firstCall(inDoubt);
        // An inherited row may have outlived its result, if the database went back, and a recall remembers too little.
        Future<?> remembered = remembers(queue)
                        && asked.stream().anyMatch(each -> each.tracked().is(TrackedRun.Mark.INHERITED))
                ? ask(queue, asked)
                : Future.succeededFuture();
        remembered
                .compose(known -> giveUp(queue, asked))
                .andThen(answered -> queue.recalling = false)
                .onSuccess(absent -> {
                    asked.stream()
                            .filter(Asked::isCurrent)
                            .forEach(each ->
                                    recalled(each, absent.contains(each.ref().id())));
                    inDoubt.subList(asked.size(), inDoubt.size()).forEach(agenda::supervise);
                });
    }

    /** Makes sure that the executor still holds runs that it is known to have got, and takes the results that it remembers. */
    void check(ExecutorQueue queue, List<TrackedRun> sent) {
        if (queue.asking) {
            return;
        }
        queue.asking = true;
        List<Asked> asked = firstCall(sent);
        asked.forEach(each -> each.stage().askedAt = time.nanos());
        Future<AskReply> answer = remembers(queue) ? ask(queue, asked) : askByRecall(queue, asked);
        answer.andThen(answered -> queue.asking = false).onSuccess(reply -> {
            Set<Long> held = new HashSet<>(reply.held());
            asked.stream()
                    .filter(Asked::isCurrent)
                    .forEach(each ->
                            checked(queue, each, held.contains(each.ref().id()), reply.reachMs()));
            sent.subList(asked.size(), sent.size()).forEach(agenda::supervise);
        });
    }

    Future<Reply> call(ExecutorQueue queue, String path, JsonObject body) {
        return transport
                .call(queue.executor, path, body, CALL_DEADLINE)
                .compose(ExecutorClient::accepted)
                .onFailure(failure -> LOG.debug("{} failed at {}: {}", path, queue.executor, failure.getMessage()));
    }

    private void recalled(Asked asked, boolean absent) {
        TrackedRun tracked = asked.tracked();
        if (absent) {
            lifecycle.notStarted(tracked);
        } else {
            table.moveOut(tracked, Phase.SENT, asked.stage().occupied());
            // It may have ended before this node came to listen for it.
            agenda.reread(tracked);
            agenda.supervise(tracked);
        }
    }

    /** One miss proves little, since an executor that is stopping may have handed the run back a moment ago. */
    private void checked(ExecutorQueue queue, Asked asked, boolean held, long reachMs) {
        TrackedRun tracked = asked.tracked();
        boolean missedBefore = asked.stage().missed;
        asked.stage().missed = !held;
        if (held) {
            return;
        }
        if (reachMs == Long.MAX_VALUE) {
            // It has forgotten nothing, so it never started the run. A recall makes that a promise.
            table.moveOut(tracked, Phase.IN_DOUBT, queue);
            agenda.supervise(tracked);
        } else if (missedBefore && queue.executor.status() == Executor.Status.UP) {
            agenda.end(tracked, RunState.LOST, Phrase.of("dispatch.notHeld", queue.executor.address()));
        } else {
            agenda.reread(tracked);
        }
    }

    /** Also ends the runs whose results the executor remembers. */
    private Future<AskReply> ask(ExecutorQueue queue, List<Asked> asked) {
        Map<Long, Asked> byId =
                asked.stream().collect(Collectors.toMap(each -> each.ref().id(), each -> each));
        return call(queue, Wire.ASK, new Ask(queue.executor.id().instance(), List.copyOf(byId.keySet())).toJson())
                .map(reply -> AskReply.fromJson(reply.fields()))
                .onSuccess(reply -> reply.results().forEach(result -> {
                    Asked each = byId.get(result.id());
                    if (each != null && each.isCurrent()) {
                        agenda.end(
                                each.tracked(), Reported.outcome(each.tracked().groupId(), result));
                    }
                }));
    }

    /** An executor that keeps no results can still say, in reply to a recall, which runs it does not know. */
    private Future<AskReply> askByRecall(ExecutorQueue queue, List<Asked> asked) {
        return giveUp(queue, asked)
                .map(absent -> new AskReply(
                        asked.stream()
                                .map(each -> each.ref().id())
                                .filter(id -> !absent.contains(id))
                                .toList(),
                        List.of(),
                        0));
    }

    private Future<Set<Long>> giveUp(ExecutorQueue queue, List<Asked> asked) {
        List<RunRef> runs =
                asked.stream().filter(Asked::isCurrent).map(Asked::ref).toList();
        return call(
                        queue,
                        Wire.RECALL,
                        new Recall(
                                        queue.executor.id().instance(),
                                        lifecycle.lease().stamp(time.millis()),
                                        runs)
                                .toJson())
                .map(reply -> new HashSet<>(RecallReply.fromJson(reply.fields()).notStarted()));
    }

    private static boolean remembers(ExecutorQueue queue) {
        return queue.executor.speaks(Wire.MEMORY_FEATURE);
    }

    private static List<Asked> firstCall(List<TrackedRun> runs) {
        return runs.stream()
                .limit(Wire.MAX_BATCH_RUNS)
                .map(tracked ->
                        new Asked(tracked, Supervisor.out(tracked), new RunRef(tracked.run.id(), tracked.run.route())))
                .toList();
    }
}
