package io.carillon.job;

import io.carillon.core.Backend;
import io.carillon.core.IdempotencyKey;
import io.carillon.core.Work;
import io.carillon.core.job.JobKind;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Response;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One action on many jobs, named by id or by a filter. */
record BulkCalls(Backend backend, JobActions actions) {
    static final Shape SHAPE = new Shape("BulkAction").including(PauseOrder.SHAPE);
    private static final Field<JobActions.Verb> ACTION =
            SHAPE.required("action", FieldType.choice(JobActions.Verb.class), "Only pause takes reason and until");
    private static final Field<List<Long>> IDS =
            SHAPE.optional("ids", FieldType.ID.distinctList(JobSaver.MAX_JOBS), "The jobs; or give filter");
    private static final Field<JobFilter> FILTER = SHAPE.optional(
            "filter", FieldType.object(JobFilter.SHAPE, JobFilter::read), "The jobs that match at that moment");
    private static final Field<Boolean> DRY_RUN =
            SHAPE.optional("dryRun", FieldType.BOOL, false, "Changes nothing, and lists the ids");

    static {
        SHAPE.add(IdempotencyKey.IN_BODY);
    }

    private record Order(
            JobActions.Verb verb,
            List<Long> ids,
            @Nullable JobFilter filter,
            PauseOrder pause,
            boolean dryRun,
            @Nullable String key) {}

    /** A dry run lists the jobs, so that a caller can have exactly those confirmed, and then name them. */
    Future<Response> answer(Call call) {
        return call.json(body -> read(call, body))
                .compose(order -> backend.change(
                        call.who(),
                        work -> order.dryRun()
                                ? rehearse(work, order)
                                : work.once("bulk " + Words.of(order.verb()), order.key(), () -> apply(work, order))))
                .map(Response::ok);
    }

    private Future<Map<String, Object>> rehearse(Work work, Order order) {
        return ids(work, order)
                .compose(ids -> actions.rehearse(work, JobKind.JOB, order.verb(), ids)
                        .map(changed -> Map.of("matched", ids.size(), "changed", changed, "ids", ids)));
    }

    private Future<?> apply(Work work, Order order) {
        return ids(work, order)
                .compose(ids -> (order.verb() == JobActions.Verb.PAUSE
                                ? actions.pause(work, JobKind.JOB, ids, order.pause())
                                : actions.apply(work, JobKind.JOB, order.verb(), ids))
                        .map(changed -> Map.of("matched", ids.size(), "changed", changed)));
    }

    private Future<List<Long>> ids(Work work, Order order) {
        return order.filter() == null
                ? Future.succeededFuture(order.ids())
                : actions.matching(work, JobKind.JOB, order.filter());
    }

    private Order read(Call call, Value body) {

        if (IDS.in(body).isPresent() == FILTER.in(body).isPresent()) {
            throw IDS.in(body).invalid(Phrase.of("fire.idsOrFilter"));
        }
        JobActions.Verb verb = ACTION.from(body);
        for (String field : PauseOrder.SHAPE.names()) {
            if (verb != JobActions.Verb.PAUSE && body.get(field).isPresent()) {
                throw body.get(field).invalid(Phrase.of("fire.onlyForPause"));
            }
        }
        return new Order(
                verb,
                IDS.or(body, List.of()),
                FILTER.orNull(body),
                PauseOrder.read(body, backend.now()),
                DRY_RUN.from(body),
                IdempotencyKey.of(call, body));
    }
}
