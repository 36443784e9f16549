package io.carillon.run;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.audit.AuditEntry;
import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.Membership;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorClient;
import io.carillon.core.job.JobKind;
import io.carillon.core.run.LiveRunStore;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.RunState;
import io.carillon.input.Phrase;
import io.carillon.input.Refusal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Tx;
import io.carillon.protocol.Stop;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends runs without waiting for their executors, for handlers that ignore a kill. Each is recorded as killed, is not
 * retried and frees its job's turn. A result that still comes is attached to it.
 */
public final class ForcedEnds {
    private static final Logger LOG = LoggerFactory.getLogger(ForcedEnds.class);

    private final Backend backend;
    private final ExecutorClient client;
    private volatile Membership membership = new Membership(Map.of(), 0, Instant.EPOCH);

    public ForcedEnds(Backend backend, ExecutorClient client) {
        this.backend = backend;
        this.client = client;
        backend.bus().on(EngineAddresses.MEMBERSHIP, latest -> membership = latest);
    }

    public Future<RunView> run(Work work, long runId, String why) {
        return RunActions.find(work.tx(), work.who(), Role.OPERATOR, runId)
                .compose(run -> {
                    if (run.state().isFinal()) {
                        throw Refusal.conflict(Phrase.of("run.runEnded", runId));
                    }
                    return end(work, List.of(run), why).compose(ended -> audit(work, "run/" + runId, run, why));
                })
                .compose(audited -> RunActions.find(work.tx(), work.who(), Role.OPERATOR, runId));
    }

    public Future<FireView> fire(Work work, long fireId, String why) {
        return RunActions.findFire(work.tx(), work.who(), Role.OPERATOR, fireId)
                .compose(fire -> {
                    if (fire.state().isFinal()) {
                        throw Refusal.conflict(Phrase.of("run.fireEnded", fireId));
                    }
                    return endAll(work, fire, why)
                            .compose(ended ->
                                    audit(work, "fire/" + fireId, fire.runs().get(0), why));
                })
                .compose(audited -> RunActions.findFire(work.tx(), work.who(), Role.OPERATOR, fireId));
    }

    /** Asks first, which locks the live runs and finds the retry of one that has failed meanwhile. */
    private Future<?> endAll(Work work, FireView fire, String why) {
        return RunActions.stopAll(work, fire, reason(work, why))
                .compose(stopped -> RunViewStore.ofFire(work.tx(), fire.id()))
                .compose(runs -> end(
                        work,
                        runs.stream().filter(run -> !run.state().isFinal()).toList(),
                        why));
    }

    /** A flow's run has no handler. It is asked to stop, and does once its steps have been ended. */
    private Future<?> end(Work work, List<RunView> runs, String why) {
        Tx tx = work.tx();
        Phrase reason = reason(work, why);
        Future<?> done =
                LiveRunStore.requestStop(tx, runs.stream().map(RunView::id).toList(), reason);
        List<RunView> handled = new ArrayList<>();
        for (RunView run : runs) {
            if (run.jobKind() == JobKind.FLOW) {
                // A resumed flow run has a new fire that names it: as its flow run, or, if it is a step of another, as
                // its source.
                FireDetail detail = run.detail();
                long flowRunId = Objects.requireNonNullElse(
                        detail.step() == null ? detail.flowRunId() : detail.sourceFireId(), run.fireId());
                done = done.compose(before -> RunViewStore.ofSteps(tx, flowRunId))
                        .compose(steps -> end(work, steps, why));
            } else {
                handled.add(run);
            }
        }
        tx.afterCommit(() -> signal(handled, reason));
        return done.compose(asked -> backend.ledger()
                .end(
                        tx,
                        handled.stream()
                                .map(run -> Outcome.of(run.id(), run.groupId(), RunState.KILLED, reason))
                                .toList()));
    }

    /**
     * The owner no longer looks after these runs, so their executors are told from here, once. A stock executor is not: it
     * can only kill by job, and the job's next run may have reached it by then.
     */
    private void signal(List<RunView> runs, Phrase reason) {
        runs.stream()
                .filter(run -> run.executor() != null)
                .collect(Collectors.groupingBy(RunView::groupId))
                .forEach((group, own) -> {
                    for (Executor executor : membership.of(group).known().values()) {
                        List<Stop.Item> items = own.stream()
                                .filter(run -> executor.address().equals(run.executor()))
                                .map(run -> new Stop.Item(run.id(), reason.toString()))
                                .toList();
                        if (!items.isEmpty() && !executor.stock() && executor.status() != Executor.Status.LEFT) {
                            client.call(
                                            executor,
                                            Wire.STOP,
                                            new Stop(executor.id().instance(), items).toJson(),
                                            ExecutorClient.SHORT)
                                    .onFailure(failure ->
                                            LOG.debug("{} was not told to stop", executor.address(), failure));
                        }
                    }
                });
    }

    private static Phrase reason(Work work, String why) {
        return Phrase.of("run.forced", work.who().name(), RunActions.because(why));
    }

    private static Future<Void> audit(Work work, String object, RunView run, String why) {
        return work.audit(new AuditEntry(
                work.who().name(),
                "force_end",
                object,
                run.jobName(),
                run.groupId(),
                null,
                why.isEmpty() ? null : Map.of("reason", why)));
    }
}
