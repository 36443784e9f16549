package io.carillon.run.rerun;

import io.carillon.core.Backend;
import io.carillon.core.Guards;
import io.carillon.core.IdempotencyKey;
import io.carillon.core.Work;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.platform.http.Call;
import io.carillon.platform.http.Response;
import io.carillon.run.RunFilter;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Function;

/** The requests for reruns, each of which takes an idempotency key. */
public final class RerunCalls {
    public static final Shape OF_RUN = new Shape("RunRerun");
    public static final Shape OF_FIRE = new Shape("FireRerun");
    public static final Shape OF_PERIOD = new Shape("RerunRequest");

    private static final Field<Boolean> ONLY_UNSUCCESSFUL =
            OF_FIRE.optional("onlyUnsuccessful", FieldType.BOOL, false, "Repeats only the shards that did not succeed");
    private static final Field<Boolean> DRY_RUN = OF_PERIOD.optional("dryRun", FieldType.BOOL, false, "Only counts");

    static {
        OF_PERIOD.including(RunFilter.SHAPE);

        List.of(OF_RUN, OF_FIRE, OF_PERIOD).forEach(shape -> shape.add(IdempotencyKey.IN_BODY));
    }

    private final Backend backend;
    private final Reruns reruns;
    private final PeriodReruns periods;

    public RerunCalls(Backend backend, Guards guards) {
        this.backend = backend;
        RerunStarter starter = new RerunStarter(backend, guards);
        reruns = new Reruns(backend, starter);
        periods = new PeriodReruns(backend, guards, starter);
    }

    public Future<Response> run(Call call) {
        return call.json(body -> body)
                .compose(body -> once(call, body, "rerun run " + call.id(), work -> reruns.run(work, call.id())));
    }

    public Future<Response> fire(Call call) {
        return call.json(body -> body).compose(body -> {
            boolean only = ONLY_UNSUCCESSFUL.from(body);
            return once(call, body, "rerun fire " + call.id(), work -> reruns.fire(work, call.id(), only));
        });
    }

    public Future<Response> period(Call call) {
        return call.json(body -> body).compose(body -> {
            RunFilter filter = RunFilter.read(body);
            return DRY_RUN.from(body)
                    ? backend.change(call.who(), work -> periods.matching(work, filter, true))
                            .map(Response::ok)
                    : once(call, body, "rerun period", work -> periods.matching(work, filter, false));
        });
    }

    private Future<Response> once(Call call, Value body, String what, Function<Work, Future<?>> action) {
        String key = IdempotencyKey.of(call, body);
        return backend.change(call.who(), work -> work.once(what, key, () -> action.apply(work)))
                .map(Response::accepted);
    }
}
