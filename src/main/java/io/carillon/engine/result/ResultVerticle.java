package io.carillon.engine.result;

import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.cluster.Results;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.Progress;
import io.carillon.engine.dispatch.Culprits;
import io.carillon.engine.dispatch.Reported;
import io.carillon.engine.dispatch.RouteStore;
import io.carillon.engine.signal.EngineContext;
import io.carillon.engine.signal.Signals;
import io.carillon.platform.bus.Batcher;
import io.carillon.platform.bus.Pace;
import io.carillon.protocol.RunResult;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Stores executors' reports, as many in one transaction as have gathered while the last one committed. */
public final class ResultVerticle extends VerticleBase {
    private static final int ITEMS_PER_BATCH = 5000;
    private static final int ITEMS_WAITING = 50_000;

    /** One transaction keeps less than one core of the database busy. */
    private static final int ITEMS_FOR_SECOND_TRANSACTION = 1000;

    /** Messages and logs count as one item for this many characters, which bounds the memory of what waits. */
    private static final int CHARACTERS_PER_ITEM = 1000;

    private static final int ITEMS_OF_BURST = 200;

    private final EngineContext engine;

    public ResultVerticle(EngineContext engine) {
        this.engine = engine;
    }

    @Override
    public Future<?> start() {
        Batcher<Results, Boolean> batcher = new Batcher<Results, Boolean>(
                        ResultVerticle::weight, ITEMS_PER_BATCH, ITEMS_WAITING, this::store)
                .overlappingAt(ITEMS_FOR_SECOND_TRANSACTION);
        engine.bus()
                .answer(
                        EngineAddresses.RESULTS,
                        results -> batcher.submit(results).mapEmpty());
        return Future.succeededFuture();
    }

    private Future<List<Boolean>> store(List<Results> batch) {
        List<Outcome> outcomes = new ArrayList<>();
        List<RouteStore.Returned> returned = new ArrayList<>();
        Map<List<Long>, Progress> latest = new HashMap<>();
        for (Results results : batch) {
            int group = results.groupId();
            results.report().results().forEach(result -> outcomes.add(Reported.outcome(group, result)));
            results.report()
                    .returned()
                    .forEach(run -> returned.add(new RouteStore.Returned(run.id(), run.route(), group)));
            results.report()
                    .updates()
                    .forEach(update -> latest.put(
                            List.of(update.id(), (long) group), Reported.progress(group, update, engine.clock())));
        }
        Function<List<Outcome>, Future<Void>> write = some -> engine.database()
                .transaction(tx -> RouteStore.progress(tx, latest.values())
                        .compose(updated -> RouteStore.takeBack(tx, returned))
                        .compose(taken -> engine.ledger().report(tx, some)));
        Future<Void> lull = outcomes.size() < ITEMS_OF_BURST
                ? Future.succeededFuture()
                : engine.bus().ask(Signals.LULL).otherwiseEmpty();
        return lull.compose(calm -> write.apply(outcomes))
                .recover(failure -> Culprits.search(outcomes, failure, write, this::setAside, (first, second) -> null))
                .compose(stored -> Pace.after(vertx, outcomes.size()))
                .map(Collections.nCopies(batch.size(), true));
    }

    private Future<Void> setAside(Outcome outcome, Throwable cause) {
        return Culprits.setAside(engine, List.of(outcome), cause, tx -> Future.succeededFuture(true));
    }

    private static int weight(Results results) {
        long characters = 0;
        for (RunResult result : results.report().results()) {
            characters += length(result.message()) + length(result.log());
        }
        return 1 + results.size() + (int) (characters / CHARACTERS_PER_ITEM);
    }

    private static int length(@Nullable String text) {
        return text == null ? 0 : text.length();
    }
}
