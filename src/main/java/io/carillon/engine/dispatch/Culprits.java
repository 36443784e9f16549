package io.carillon.engine.dispatch;

import io.carillon.core.run.HistoryStore;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.RunState;
import io.carillon.engine.signal.EngineContext;
import io.carillon.input.Phrase;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Outage;
import io.carillon.platform.db.Tx;
import io.carillon.protocol.Messages;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one run that makes a transaction throw from holding up all the others that are written with it. */
public final class Culprits {
    private static final Logger LOG = LoggerFactory.getLogger(Culprits.class);

    /** A routine's or a trigger's error, a value that cannot be stored, a broken constraint other than a missing partition. */
    private static final Pattern ROW_STATES = Pattern.compile("P0...|21...|22...|23(?!514)...|54...");

    private Culprits() {}

    /** If so, the transaction was certainly rolled back. */
    public static boolean mayBeOneRun(Throwable failure) {
        String state = Database.sqlState(failure);
        return state.isEmpty()
                ? !Outage.explains(failure)
                : ROW_STATES.matcher(state).matches();
    }

    /** Writes items, which have failed together, in halves. One that fails by itself goes to {@code setAside}. */
    public static <T, R> Future<R> search(
            List<T> items,
            Throwable failure,
            Function<List<T>, Future<R>> write,
            BiFunction<T, Throwable, Future<R>> setAside,
            BinaryOperator<R> join) {
        if (items.isEmpty() || !mayBeOneRun(failure)) {
            return Future.failedFuture(failure);
        }
        if (items.size() == 1) {
            return setAside.apply(items.get(0), failure);
        }
        Function<List<T>, Future<R>> part =
                some -> write.apply(some).recover(again -> search(some, again, write, setAside, join));
        int half = items.size() / 2;
        return part.apply(items.subList(0, half))
                .compose(first ->
                        part.apply(items.subList(half, items.size())).map(second -> join.apply(first, second)));
    }

    /**
     * Ends runs in the usual way. If that throws too, they go to history as failed with nothing following from it: no
     * retry, child, flow step or alert.
     *
     * @param allowed asked first in each transaction
     */
    public static Future<Void> setAside(
            EngineContext engine, List<Outcome> outcomes, Throwable cause, Function<Tx, Future<Boolean>> allowed) {
        LOG.error("Writing run {} threw, so it is set aside", outcomes.get(0).runId(), cause);
        Function<Function<Tx, Future<?>>, Future<Void>> attempt = work -> engine.database()
                .transaction(tx ->
                        allowed.apply(tx).compose(may -> may ? work.apply(tx).mapEmpty() : Future.succeededFuture()));
        return attempt.apply(tx -> engine.ledger().end(tx, outcomes))
                .recover(again -> mayBeOneRun(again)
                        ? attempt.apply(tx -> moveBare(tx, outcomes, again))
                        : Future.failedFuture(again));
    }

    static Phrase reason(Throwable cause) {
        return Phrase.of("dispatch.setAside", quote(cause));
    }

    private static String quote(Throwable cause) {
        return Messages.cut(cause.toString(), 500);
    }

    private static Future<?> moveBare(Tx tx, List<Outcome> outcomes, Throwable cause) {
        List<Outcome> failed = outcomes.stream()
                .map(outcome -> Outcome.of(
                        outcome.runId(),
                        outcome.groupId(),
                        RunState.FAILED,
                        Phrase.of("dispatch.endSetAside", outcome.state(), quote(cause))))
                .toList();
        return HistoryStore.move(tx, failed)
                .onSuccess(moved -> moved.forEach(each -> tx.tellOwner(
                        Topic.RUNS_ENDED, each.run().jobId(), each.run().id())));
    }
}
