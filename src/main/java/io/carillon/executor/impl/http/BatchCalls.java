package io.carillon.executor.impl.http;

import io.carillon.executor.impl.run.HandlerWork;
import io.carillon.executor.impl.run.RunLifecycle;
import io.carillon.executor.impl.run.SeenRuns;
import io.carillon.protocol.Ask;
import io.carillon.protocol.HandBack;
import io.carillon.protocol.Recall;
import io.carillon.protocol.Reply;
import io.carillon.protocol.RunBatch;
import io.carillon.protocol.RunBatchReply;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.Stop;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers a Carillon scheduler's calls about runs. */
public final class BatchCalls {
    private final String instance;
    private final SeenRuns seen;
    private final RunLifecycle runs;
    private final Function<RunRequest, HandlerWork> handlers;

    public BatchCalls(String instance, SeenRuns seen, RunLifecycle runs, Function<RunRequest, HandlerWork> handlers) {
        this.instance = instance;
        this.seen = seen;
        this.runs = runs;
        this.handlers = handlers;
    }

    public Reply run(RunBatch batch) {
        return ifFor(batch.instance(), () -> seen.run(batch, this::admit));
    }

    public Reply recall(Recall recall) {
        return ifFor(recall.instance(), () -> seen.recall(recall));
    }

    public Reply ask(Ask ask) {
        return ifFor(ask.instance(), () -> seen.ask(ask));
    }

    public Reply stop(Stop stop) {
        return ifFor(stop.instance(), () -> {
            stop.runs().forEach(item -> runs.kill(item.id(), item.reason()));
            return Reply.ok();
        });
    }

    public Reply handBack(HandBack order) {
        return ifFor(order.instance(), () -> {
            runs.handBack();
            return Reply.ok();
        });
    }

    private Reply ifFor(String addressee, Supplier<Reply> answer) {
        return instance.equals(addressee) ? answer.get() : Reply.forAnotherInstance();
    }

    private RunBatchReply.@Nullable Why admit(RunRequest request) {
        HandlerWork work = handlers.apply(request);
        RunBatchReply.Why why = runs.refusal(work);
        if (why == null) {
            runs.release(runs.accept(request, work, false));
        }
        return why;
    }
}
