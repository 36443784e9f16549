package io.carillon.engine.dispatch;

import io.carillon.core.run.LiveRun;
import io.carillon.core.run.LiveRunStore;
import io.carillon.core.run.Progress;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What changes in a live row on its way to an executor, and while it runs there. */
public final class RouteStore {
    /** A run with its next route, and the reason to show if it waits. */
    public record Rerouted(LiveRun run, @Nullable String reason) {}

    /** A run that an executor of the group hands back unstarted. */
    public record Returned(long runId, int route, int groupId) {}

    private RouteStore() {}

    /** Gives the ids of the runs whose row was still there with the route before; only those may be sent. */
    public static Future<List<Long>> reroute(Tx tx, List<Rerouted> changes) {
        if (changes.isEmpty()) {
            return Future.succeededFuture(List.of());
        }
        return tx.list(
                """
                update live_run r set executor = new.executor, instance = new.instance, route = new.route,
                    state = new.state, message = new.reason, shard_total = new.shard_total,
                    started_at = case when new.state = 'running' then date_trunc('milliseconds', clock_timestamp()) end
                from unnest($1::bigint[], $2::text[], $3::text[], $4::int[], $5::text[], $6::text[], $7::int[])
                     new(id, executor, instance, route, state, reason, shard_total)
                where r.id = any(array[new.id]) and r.route = new.route - 1
                returning r.id
                """,
                row -> row.getLong(0),
                Columns.longs(changes, change -> change.run().id()),
                Columns.texts(changes, change -> LiveRunStore.address(change.run())),
                Columns.texts(changes, change -> LiveRunStore.instance(change.run())),
                Columns.ints(changes, change -> change.run().route()),
                Columns.words(changes, change -> change.run().state()),
                Columns.texts(changes, Rerouted::reason),
                Columns.ints(changes, change -> change.run().shard().total()));
    }

    /** Does nothing for a run that has ended meanwhile. */
    public static Future<Void> progress(Tx tx, Collection<Progress> news) {
        if (news.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.execute(
                        """
                        update live_run r set started_at = new.started_at,
                            state = case when new.stopping or r.state = 'stopping' or r.stop_reason is not null then 'stopping' else 'running' end,
                            progress = coalesce(new.percent, r.progress),
                            message = case when new.stopping and r.stop_reason is null
                                then 'Past its timeout; waiting for the handler to end'
                                else coalesce(new.note, case when r.started_at is not null then r.message end) end
                        from unnest($1::bigint[], $2::int[], $3::boolean[], $4::timestamptz[], $5::int[], $6::text[])
                             new(id, group_id, stopping, started_at, percent, note)
                        where r.id = any(array[new.id]) and r.group_id = new.group_id and r.executor is not null
                        """,
                        Columns.longs(news, Progress::runId),
                        Columns.ints(news, Progress::groupId),
                        Columns.flags(news, Progress::stopping),
                        Columns.instants(news, Progress::startedAt),
                        Columns.ints(news, Progress::percent),
                        Columns.texts(news, Progress::note))
                .mapEmpty();
    }

    public static Future<Void> takeBack(Tx tx, List<Returned> returned) {
        if (returned.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.list(
                        """
                        update live_run r set executor = null, instance = null, route = r.route + 1, state = 'waiting',
                            message = 'Handed back by an executor that is stopping'
                        from unnest($1::bigint[], $2::int[], $3::int[]) back(id, route, group_id)
                        where r.id = any(array[back.id]) and r.route = back.route and r.group_id = back.group_id
                        returning r.id, r.job_id
                        """,
                        row -> row,
                        Columns.longs(returned, Returned::runId),
                        Columns.ints(returned, Returned::route),
                        Columns.ints(returned, Returned::groupId))
                .onSuccess(
                        rows -> rows.forEach(row -> tx.tellOwner(Topic.RUNS_CHANGED, row.getLong(1), row.getLong(0))))
                .mapEmpty();
    }
}
