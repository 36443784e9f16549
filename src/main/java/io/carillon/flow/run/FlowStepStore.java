package io.carillon.flow.run;

import io.carillon.core.fire.Fire;
import io.carillon.core.run.LiveRunStore;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.protocol.Messages;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The records of flow runs' steps. Whoever writes them holds the flow run's lock. */
public final class FlowStepStore {
    public record Key(long flowRunId, int position) {}

    public record Started(Key key, Fire fire) {}

    /** {@code shards} is given only if some of them are to run again. */
    public record Ended(Key key, String message, @Nullable ShardResults shards) {}

    /** What later fires need of a step. */
    public record Result(String message, @Nullable ShardResults shards) {}

    private FlowStepStore() {}

    public static Future<Void> started(Tx tx, List<Started> steps, Instant now) {
        if (steps.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.execute(
                        """
                insert into flow_step as s (flow_run_id, position, job_id, fire_ids, started_at)
                select flow_run_id, position, job_id, array[fire_id], $5::timestamptz
                from unnest($1::bigint[], $2::int[], $3::bigint[], $4::bigint[]) new(flow_run_id, position, job_id, fire_id)
                on conflict (flow_run_id, position) do update set job_id = excluded.job_id,
                    fire_ids = s.fire_ids || excluded.fire_ids, started_at = excluded.started_at, ended_at = null, message = ''
                """,
                        Columns.longs(steps, step -> step.key().flowRunId()),
                        Columns.ints(steps, step -> step.key().position()),
                        Columns.longs(steps, step -> step.fire().jobId()),
                        Columns.longs(steps, step -> step.fire().id()),
                        now)
                .mapEmpty();
    }

    /** A step that ends without a fire keeps the shards that it had. */
    public static Future<Void> ended(Tx tx, List<Ended> steps, Instant now) {
        if (steps.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.execute(
                        """
                insert into flow_step as s (flow_run_id, position, message, shards, ended_at)
                select flow_run_id, position, message,
                       case when shards is not null then array(select jsonb_array_elements_text(shards::jsonb)) end, $5::timestamptz
                from unnest($1::bigint[], $2::int[], $3::text[], $4::text[]) new(flow_run_id, position, message, shards)
                on conflict (flow_run_id, position) do update set message = excluded.message,
                    shards = coalesce(excluded.shards, s.shards), ended_at = excluded.ended_at
                """,
                        Columns.longs(steps, step -> step.key().flowRunId()),
                        Columns.ints(steps, step -> step.key().position()),
                        Columns.texts(steps, Ended::message),
                        Columns.json(
                                steps,
                                step -> step.shards() == null
                                        ? null
                                        : step.shards().messages()),
                        now)
                .mapEmpty();
    }

    /**
     * Forgets the results of steps that are to run again, and if {@code whole} also which of their shards succeeded. Only
     * those among the {@code skips} keep their note.
     */
    public static Future<Void> reset(
            Tx tx, long flowRunId, Collection<Integer> positions, boolean whole, Set<Integer> skips) {
        return tx.execute(
                        """
                update flow_step set started_at = null, ended_at = null, message = '',
                    shards = case when not $3 then shards end, note = case when position = any($4) then note else '' end
                where flow_run_id = $1 and position = any($2)
                """,
                        flowRunId,
                        Columns.ints(positions, position -> position),
                        whole,
                        Columns.ints(skips, position -> position))
                .mapEmpty();
    }

    public static Future<Void> note(Tx tx, Key step, String note) {
        return tx.execute("""
                insert into flow_step (flow_run_id, position, note) values ($1, $2, $3)
                on conflict (flow_run_id, position) do update set note = excluded.note
                """, step.flowRunId(), step.position(), note).mapEmpty();
    }

    /**
     * The results of those of these steps that have a record, each with no more of its message than is asked for. The
     * limit keeps a plan that was made while the table was small from scanning it.
     */
    public static Future<Map<Key, Result>> results(Tx tx, Map<Key, Integer> lengths) {
        if (lengths.isEmpty()) {
            return Future.succeededFuture(Map.of());
        }
        return tx.list(
                        """
                select flow_run_id, position, left(message, length) as message, shards
                from unnest($1::bigint[], $2::int[], $3::int[]) wanted(flow_run_id, position, length)
                cross join lateral (select message, shards from flow_step
                                    where flow_run_id = wanted.flow_run_id and position = wanted.position limit 1) step
                """,
                        row -> Map.entry(new Key(row.getLong(0), row.getInteger(1)), result(row)),
                        Columns.longs(lengths.keySet(), Key::flowRunId),
                        Columns.ints(lengths.keySet(), Key::position),
                        Columns.ints(lengths.keySet(), lengths::get))
                .map(FlowStepStore::toMap);
    }

    /** The records of a flow run's steps by position, with their messages cut to that length. */
    public static Future<Map<Integer, StepRecord>> records(Tx tx, long flowRunId, int messageLength) {
        return tx.list(
                        "select position, fire_ids, started_at, ended_at, left(message, $2::int + 1) as message, note from flow_step where flow_run_id = $1",
                        row -> Map.entry(
                                row.getInteger("position"),
                                new StepRecord(
                                        List.of(row.getArrayOfLongs("fire_ids")),
                                        Rows.instantOrNull(row, "started_at"),
                                        Rows.instantOrNull(row, "ended_at"),
                                        Messages.cut(row.getString("message"), messageLength),
                                        row.getString("note"))),
                        flowRunId,
                        messageLength)
                .map(FlowStepStore::toMap);
    }

    /** Asks the live runs of a flow run's steps to stop. */
    public static Future<Void> stopRuns(Tx tx, long flowRunId, String reason) {
        return tx.list("""
                select r.id from flow_step s
                join live_run r on r.job_id = s.job_id and r.fire_id = s.fire_ids[cardinality(s.fire_ids)]
                where s.flow_run_id = $1 and s.ended_at is null and r.stop_reason is null
                """, row -> row.getLong(0), flowRunId)
                .compose(ids -> ids.isEmpty()
                        ? Future.succeededFuture()
                        : LiveRunStore.requestStop(tx, ids, reason).mapEmpty());
    }

    private static Result result(Row row) {
        String[] shards = row.getArrayOfStrings("shards");
        return new Result(row.getString("message"), shards == null ? null : new ShardResults(Arrays.asList(shards)));
    }

    private static <K, V> Map<K, V> toMap(List<Map.Entry<K, V>> entries) {
        return entries.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
