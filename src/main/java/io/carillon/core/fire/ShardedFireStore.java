package io.carillon.core.fire;

import io.carillon.core.run.EndedRun;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.Reasons;
import io.carillon.core.run.RunState;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Tells when the last shard of a fire has ended, whichever nodes store the results. */
final class ShardedFireStore {
    private ShardedFireStore() {}

    /** Starts the count for those of these new runs whose fire has several shards. */
    static Future<Void> open(Tx tx, List<LiveRun> runs) {
        List<LiveRun> shards =
                runs.stream().filter(run -> run.shard().total() > 1).toList();
        if (shards.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.execute(
                        "insert into live_fire (id, open) select id, count(*) from unnest($1::bigint[]) id group by id",
                        Columns.longs(shards, run -> run.fire().id()))
                .mapEmpty();
    }

    /** Adds repairs to the count of their sharded fires, which may have ended. Earlier attempts may be of any age. */
    static Future<?> reopen(Tx tx, List<LiveRun> runs) {
        List<LiveRun> repairs =
                runs.stream().filter(run -> run.shard().total() > 1).toList();
        return tx.sql("""
                insert into live_fire as f (id, open, created_at)
                select id, count(*), '-infinity' from unnest(#{fires}::bigint[]) id group by id order by id
                on conflict (id) do update set open = f.open + excluded.open
                """)
                .with("fires", Columns.longs(repairs, run -> run.fire().id()))
                .execute();
    }

    /** Counts these last attempts off their fires, and gives the fires that have no shard left. */
    static Future<List<EndedFire>> close(Tx tx, List<EndedRun> shards) {
        if (shards.isEmpty()) {
            return Future.succeededFuture(List.of());
        }
        Map<Long, EndedRun> lastRuns = new HashMap<>();
        shards.forEach(shard -> lastRuns.put(shard.run().fire().id(), shard));
        return tx.list(
                        """
                        update live_fire f set open = f.open - ended.shards
                        from (select id, count(*) as shards from unnest($1::bigint[]) id group by id order by id) ended
                        where f.id = any(array[ended.id]) returning f.open
                        """,
                        row -> row.getInteger(0),
                        Columns.longs(shards, shard -> shard.run().fire().id()))
                .compose(open -> open.contains(0)
                        ? attemptsOfClosed(tx, lastRuns.keySet())
                        : Future.succeededFuture(Map.<Long, List<Attempt>>of()))
                .map(closed -> closed.entrySet().stream()
                        .map(fire -> new EndedFire(
                                Attempt.lastOfEachShard(fire.getValue()),
                                Objects.requireNonNull(lastRuns.get(fire.getKey()))))
                        .toList());
    }

    /**
     * A statement of its own, so that it sees the shards of a transaction that the count had to wait for. The bound on
     * {@code stored_at} spares the older partitions, unless the clock has stepped back; a fire's first run is found by its id, and the others by the fire's.
     */
    private static Future<Map<Long, List<Attempt>>> attemptsOfClosed(Tx tx, Set<Long> fireIds) {
        return tx.list("""
                        with closed as (delete from live_fire where id = any($1) and open = 0
                            returning id, case when created_at > now() then '-infinity' else created_at - interval '1 hour' end as since)
                        select r.* from closed, lateral (
                            select fire_id, id, shard_index, attempt, state, message, reason from run
                            where id = closed.id and stored_at >= since
                            union all
                            select fire_id, id, shard_index, attempt, state, message, reason from run
                            where fire_id = closed.id and fire_id <> id and stored_at >= since) r
                        """, row -> Map.entry(row.getLong("fire_id"), attempt(row)), Columns.longs(fireIds))
                .map(rows -> rows.stream()
                        .collect(Collectors.groupingBy(
                                Map.Entry::getKey,
                                TreeMap::new,
                                Collectors.mapping(Map.Entry::getValue, Collectors.toList()))));
    }

    private static Attempt attempt(Row row) {
        return new Attempt(
                row.getLong("id"),
                row.getInteger("shard_index"),
                row.getInteger("attempt"),
                Rows.word(row, "state", RunState.class),
                Objects.requireNonNullElse(row.getString("message"), ""),
                Reasons.coded(row, "reason"));
    }
}
