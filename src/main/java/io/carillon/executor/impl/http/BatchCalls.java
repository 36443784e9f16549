package io.carillon.executor.impl.http;

import io.carillon.executor.impl.run.HandlerWork;
import io.carillon.executor.impl.run.Handlers;
import io.carillon.executor.impl.run.RunLifecycle;
import io.carillon.executor.impl.run.SeenRuns;
import io.carillon.protocol.Recall;
import io.carillon.protocol.RecallReply;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunBatch;
import io.carillon.protocol.RunBatchReply;
import io.carillon.protocol.RunRef;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.Stop;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers a Carillon scheduler's calls about runs. */
public final class BatchCalls {
    private final String instance;
    private final SeenRuns ledger;
    private final RunLifecycle runs;
    private final Handlers handlers;

    public BatchCalls(String instance, SeenRuns ledger, RunLifecycle runs, Handlers handlers) {
        this.instance = instance;
        this.ledger = ledger;
        this.runs = runs;
        this.handlers = handlers;
    }

    public Reply run(RunBatch batch) {
        if (!instance.equals(batch.instance())) {
            return Reply.forAnotherInstance();
        }
        ledger.heard(batch.sentAt());
        List<RunBatchReply.Refusal> refused = new ArrayList<>();
        for (RunRequest request : batch.runs()) {
            RunBatchReply.Why why = switch (ledger.judge(request.id(), request.route(), batch.sentAt())) {
                case KNOWN -> null;
                case STALE -> RunBatchReply.Why.STALE;
                case NEW -> admit(request);
            };
            if (why != null) {
                refused.add(new RunBatchReply.Refusal(request.id(), why));
            }
        }
        return Reply.ok(new RunBatchReply(refused).toJson());
    }

    public Reply recall(Recall recall) {
        if (!instance.equals(recall.instance())) {
            return Reply.forAnotherInstance();
        }
        ledger.heard(recall.sentAt());
        if (ledger.predatesMemory(recall.sentAt())) {
            // An empty list would say that every one of the runs is here.
            return Reply.failed("the recall is older than this executor's memory");
        }
        List<Long> notStarted = new ArrayList<>();
        for (RunRef run : recall.runs()) {
            if (ledger.recall(run, recall.sentAt())) {
                notStarted.add(run.id());
            }
        }
        return Reply.ok(new RecallReply(notStarted).toJson());
    }

    public Reply stop(Stop stop) {
        if (!instance.equals(stop.instance())) {
            return Reply.forAnotherInstance();
        }
        stop.runs().forEach(item -> runs.kill(item.id(), item.reason()));
        return Reply.ok();
    }

    private RunBatchReply.@Nullable Why admit(RunRequest request) {
        HandlerWork work = handlers.find(request);
        RunBatchReply.Why why = runs.refusal(work);
        if (why == null) {
            runs.release(runs.accept(request, work, false));
        }
        return why;
    }
}
