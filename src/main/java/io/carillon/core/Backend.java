package io.carillon.core;

import io.carillon.core.fire.FireLedger;
import io.carillon.core.job.JobChangeStore;
import io.carillon.core.job.JobStore;
import io.carillon.core.job.JobWriter;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Instant;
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
        FireLedger ledger,
        JobWriter writer,
        ZoneId zone) {
    /** Runs use cases in one transaction, and completes once the owners of the changed jobs have acted on it. */
    public <T> Future<T> change(Principal who, Function<Work, Future<T>> useCases) {
        record Done<T>(T result, List<Long> changeIds) {}
        return database.transaction(tx -> {
                    Work work = new Work(tx, who);
                    return useCases.apply(work).map(result -> new Done<>(result, work.changeIds()));
                })
                .compose(done -> JobChangeStore.confirmed(vertx, database, done.changeIds())
                        .map(done.result()));
    }

    public Instant now() {
        return clock.instant();
    }

    /** Runs a query over the groups that the principal may see, or over the named one of them. */
    public <T> Future<T> within(Principal who, @Nullable String group, BiFunction<Tx, GroupScope, Future<T>> query) {
        return database.session(tx -> new Work(tx, who).scope(group).compose(scope -> query.apply(tx, scope)));
    }
}
