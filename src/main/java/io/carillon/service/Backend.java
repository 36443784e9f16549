package io.carillon.service;

import io.carillon.access.Principal;
import io.carillon.bus.Bus;
import io.carillon.model.GroupScope;
import io.carillon.store.Database;
import io.carillon.store.JobChanges;
import io.carillon.store.JobStore;
import io.carillon.store.JobWriter;
import io.carillon.store.Ledger;
import io.carillon.store.Tx;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What use cases stand on.
 *
 * @param database for requests
 * @param live for frequent calls that touch the live tables by key
 * @param clock the database's
 * @param zone the installation's
 */
public record Backend(
        Vertx vertx,
        Bus bus,
        Database database,
        Database live,
        InstantSource clock,
        JobStore jobs,
        Ledger ledger,
        JobWriter writer,
        ZoneId zone) {
    /** Runs use cases in one transaction, and completes once the owners of the changed jobs have acted on it. */
    public <T> Future<T> change(Principal who, Function<Work, Future<T>> useCases) {
        record Done<T>(T result, List<Long> changeIds) {}
        return database.transaction(tx -> {
                    Work work = new Work(tx, who);
                    return useCases.apply(work).map(result -> new Done<>(result, work.changeIds()));
                })
                .compose(done ->
                        JobChanges.confirmed(vertx, database, done.changeIds()).map(done.result()));
    }

    /** Runs a query over the groups that the principal may see, or over the named one of them. */
    public <T> Future<T> within(Principal who, @Nullable String group, BiFunction<Tx, GroupScope, Future<T>> query) {
        return database.session(tx -> new Work(tx, who).scope(group).compose(scope -> query.apply(tx, scope)));
    }
}
