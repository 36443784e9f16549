package io.carillon.engine.dispatch;

import io.carillon.core.run.LiveRunStore;
import io.carillon.core.run.Progress;
import io.carillon.core.run.Reasons;
import io.carillon.engine.port.WriteBatch;
import io.carillon.input.Phrase;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.core.json.Json;
import java.util.Collection;
import java.util.List;

/** What changes in a live row on its way to an executor, and while it runs there.
 * Each join is written {@code r.id = any(array[x.id])}, which leaves the planner only a probe of the index for each run. */
public final class RouteStore {

    /** A run that an executor of the group hands back unstarted. */
    public record Returned(long runId, int route, int groupId) {}

    private static final Phrase OUTLIVES_TIMEOUT = Phrase.of("dispatch.outlivesTimeout");
    private static final Phrase HANDED_BACK = Phrase.of("dispatch.handedBack");

    private RouteStore() {}

    /** Gives the ids of the runs whose row was still there with the route before; only those may be sent. */
    public static Future<List<Long>> reroute(Tx tx, List<WriteBatch.Reroute> changes) {
        if (changes.isEmpty()) {
            return Future.succeededFuture(List.of());
        }
        return tx.list(
                """
                update live_run r set executor = new.executor, instance = new.instance, route = new.route,
                    state = new.state, message = new.message, reason = new.reason::jsonb, shard_total = new.shard_total,
                            permitted = case when new.keeps then r.permitted end,
                    sent_by = case when new.state = 'running' then current_setting('application_name') end,
                    started_at = case when new.state = 'running' then date_trunc('milliseconds', clock_timestamp()) end
                from unnest($1::bigint[], $2::text[], $3::text[], $4::int[], $5::text[], $6::text[], $7::int[], $8::text[],
                            $9::boolean[])
                     new(id, executor, instance, route, state, message, shard_total, reason, keeps)
                where r.id = any(array[new.id]) and r.route = new.route - 1
                returning r.id
                """,
                row -> row.getLong(0),
                Columns.longs(changes, change -> change.next().id()),
                Columns.texts(changes, change -> LiveRunStore.address(change.next())),
                Columns.texts(changes, change -> LiveRunStore.instance(change.next())),
                Columns.ints(changes, change -> change.next().route()),
                Columns.words(changes, change -> change.next().state()),
                Columns.texts(changes, change -> change.reason() == null ? null : Reasons.text(change.reason())),
                Columns.ints(changes, change -> change.next().shard().total()),
                Columns.json(changes, change -> Reasons.stored(change.reason())),
                Columns.flags(changes, change -> change.claiming() == WriteBatch.Claiming.KEEPS));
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
                                then $7::text
                                else coalesce(new.note, case when r.started_at is not null then r.message end) end,
                            reason = case when new.stopping and r.stop_reason is null then $8::text::jsonb
                                when new.note is null and r.started_at is not null then r.reason end
                        from unnest($1::bigint[], $2::int[], $3::boolean[], $4::timestamptz[], $5::int[], $6::text[])
                             new(id, group_id, stopping, started_at, percent, note)
                        where r.id = any(array[new.id]) and r.group_id = new.group_id and r.executor is not null
                        """,
                        Columns.longs(news, Progress::runId),
                        Columns.ints(news, Progress::groupId),
                        Columns.flags(news, Progress::stopping),
                        Columns.instants(news, Progress::startedAt),
                        Columns.ints(news, Progress::percent),
                        Columns.texts(news, Progress::note),
                        Reasons.text(OUTLIVES_TIMEOUT),
                        Json.encode(OUTLIVES_TIMEOUT.stored()))
                .mapEmpty();
    }

    public static Future<Void> takeBack(Tx tx, List<Returned> returned) {
        if (returned.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.list(
                        """
                        update live_run r set executor = null, instance = null, route = r.route + 1, state = 'waiting',
                            message = $4::text, reason = $5::text::jsonb
                        from unnest($1::bigint[], $2::int[], $3::int[]) back(id, route, group_id)
                        where r.id = any(array[back.id]) and r.route = back.route and r.group_id = back.group_id
                        returning r.id, r.job_id
                        """,
                        row -> row,
                        Columns.longs(returned, Returned::runId),
                        Columns.ints(returned, Returned::route),
                        Columns.ints(returned, Returned::groupId),
                        Reasons.text(HANDED_BACK),
                        Json.encode(HANDED_BACK.stored()))
                .onSuccess(
                        rows -> rows.forEach(row -> tx.tellOwner(Topic.RUNS_CHANGED, row.getLong(1), row.getLong(0))))
                .mapEmpty();
    }
}
