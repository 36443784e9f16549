package io.carillon.flow.run;

import io.carillon.core.fire.Fire;
import io.carillon.core.run.LiveRunStore;
import io.carillon.core.run.Reasons;
import io.carillon.input.Phrase;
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

/**
 * The records of flow runs' steps. Whoever writes them holds the flow run's lock. The statements that every result
 * passes through are not templates.
 */
public final class FlowStepStore {
    public record Key(long flowRunId, int position) {}

    /** {@code fire} is null for a step that waits. */
    record Started(Key key, @Nullable Fire fire, @Nullable Long subRunId) {}

    /** {@code shards} is given only if some of them are to run again. */
    record Ended(Key key, Phrase message, @Nullable ShardResults shards) {}

    /** What later fires need of a step. */
    record Result(
            String message,
            @Nullable ShardResults shards,
            @Nullable Long subRunId,
            @Nullable Long lastFireId) {
        static final Result NONE = new Result("", null, null, null);
    }

    private FlowStepStore() {}

    static Future<Void> started(Tx tx, List<Started> steps, Instant now) {
        if (steps.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.execute(
                        """
                insert into flow_step as s (flow_run_id, position, job_id, fire_ids, started_at, sub_run_id)
                select flow_run_id, position, job_id, array_remove(array[fire_id], null), $5::timestamptz, sub_run_id
                from unnest($1::bigint[], $2::int[], $3::bigint[], $4::bigint[], $6::bigint[])
                     new(flow_run_id, position, job_id, fire_id, sub_run_id)
                on conflict (flow_run_id, position) do update set job_id = excluded.job_id,
                    fire_ids = array_remove(s.fire_ids, excluded.fire_ids[1]) || excluded.fire_ids, sub_run_id = excluded.sub_run_id,
                    started_at = excluded.started_at, ended_at = null, message = '', reason = null
                """,
                        Columns.longs(steps, step -> step.key().flowRunId()),
                        Columns.ints(steps, step -> step.key().position()),
                        Columns.longs(
                                steps,
                                step -> step.fire() == null ? null : step.fire().jobId()),
                        Columns.longs(
                                steps,
                                step -> step.fire() == null ? null : step.fire().id()),
                        now,
                        Columns.longs(steps, Started::subRunId))
                .mapEmpty();
    }

    /** A step that ends without a fire keeps the shards that it had. */
    static Future<Void> ended(Tx tx, List<Ended> steps, Instant now) {
        if (steps.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.execute(
                        """
                insert into flow_step as s (flow_run_id, position, message, reason, shards, ended_at)
                select flow_run_id, position, message, reason::jsonb,
                       case when shards is not null then array(select jsonb_array_elements_text(shards::jsonb)) end, $5::timestamptz
                from unnest($1::bigint[], $2::int[], $3::text[], $4::text[], $6::text[]) new(flow_run_id, position, message, shards, reason)
                on conflict (flow_run_id, position) do update set message = excluded.message, reason = excluded.reason,
                    shards = coalesce(excluded.shards, s.shards), ended_at = excluded.ended_at
                """,
                        Columns.longs(steps, step -> step.key().flowRunId()),
                        Columns.ints(steps, step -> step.key().position()),
                        Columns.texts(steps, step -> step.message().toString()),
                        Columns.json(
                                steps,
                                step -> step.shards() == null
                                        ? null
                                        : step.shards().messages()),
                        now,
                        Columns.json(steps, step -> Reasons.stored(step.message())))
                .mapEmpty();
    }

    /**
     * Forgets the results of steps that are to run again, and if {@code whole} also which shards or sub-flow steps succeeded. Only
     * those among the {@code skips} keep their note.
     */
    static Future<Void> reset(Tx tx, long flowRunId, Collection<Integer> positions, boolean whole, Set<Integer> skips) {
        return tx.sql("""
                update flow_step set started_at = null, ended_at = null, message = '', reason = null,
                    shards = case when not #{whole} then shards end, sub_run_id = case when not #{whole} then sub_run_id end,
                    note = case when position = any(#{skips}) then note else '' end,
                    note_reason = case when position = any(#{skips}) then note_reason end
                where flow_run_id = #{run} and position = any(#{positions})
                """)
                .with("run", flowRunId)
                .with("positions", Columns.ints(positions, position -> position))
                .with("whole", whole)
                .with("skips", Columns.ints(skips, position -> position))
                .execute()
                .mapEmpty();
    }

    static Future<Void> note(Tx tx, Key step, Phrase note) {
        return tx.sql("""
                insert into flow_step (flow_run_id, position, note, note_reason, noted_at)
                values (#{run}, #{position}, #{note}, #{reason}, now())
                on conflict (flow_run_id, position) do update set note = excluded.note, note_reason = excluded.note_reason,
                    noted_at = excluded.noted_at
                """)
                .with("run", step.flowRunId())
                .with("position", step.position())
                .with("note", Reasons.text(note))
                .with("reason", Reasons.stored(note))
                .execute()
                .mapEmpty();
    }

    /**
     * The results of those of these steps that have a record, each with no more of its message than is asked for. The
     * limit keeps a plan that was made while the table was small from scanning it.
     */
    static Future<Map<Key, Result>> results(Tx tx, Map<Key, Integer> lengths) {
        if (lengths.isEmpty()) {
            return Future.succeededFuture(Map.of());
        }
        return tx.list(
                        """
                select flow_run_id, position, left(message, length) as message, shards, sub_run_id, fire_ids[cardinality(fire_ids)] as fire_id
                from unnest($1::bigint[], $2::int[], $3::int[]) wanted(flow_run_id, position, length)
                cross join lateral (select message, shards, sub_run_id, fire_ids from flow_step
                                    where flow_run_id = wanted.flow_run_id and position = wanted.position limit 1) step
                """,
                        row -> Map.entry(key(row), result(row)),
                        Columns.longs(lengths.keySet(), Key::flowRunId),
                        Columns.ints(lengths.keySet(), Key::position),
                        Columns.ints(lengths.keySet(), lengths::get))
                .map(FlowStepStore::toMap);
    }

    /** The records of a flow run's steps by position, with their messages cut to that length. */
    public static Future<Map<Integer, StepRecord>> records(Tx tx, long flowRunId, int messageLength) {
        return tx.sql("""
                select position, fire_ids, started_at, ended_at, left(message, #{length}::int + 1) as message, reason,
                       note, note_reason, sub_run_id
                from flow_step where flow_run_id = #{run}
                """)
                .with("run", flowRunId)
                .with("length", messageLength)
                .list(row -> Map.entry(
                        row.getInteger("position"),
                        new StepRecord(
                                List.of(row.getArrayOfLongs("fire_ids")),
                                Rows.instantOrNull(row, "started_at"),
                                Rows.instantOrNull(row, "ended_at"),
                                Reasons.phrase(
                                        Messages.cut(row.getString("message"), messageLength),
                                        Reasons.coded(row, "reason")),
                                Reasons.phrase(row.getString("note"), Reasons.coded(row, "note_reason")),
                                row.getLong("sub_run_id"))))
                .map(FlowStepStore::toMap);
    }

    /** Asks the live runs of a flow run's steps to stop. */
    static Future<Void> stopRuns(Tx tx, long flowRunId, Phrase reason) {
        return stopRuns(tx, flowRunId, null, reason);
    }

    /** With a position, only those of that step. */
    static Future<Void> stopRuns(Tx tx, long flowRunId, @Nullable Integer position, Phrase reason) {
        return tx.sql("""
                select r.id from flow_step s
                join live_run r on r.job_id = s.job_id and r.fire_id = s.fire_ids[cardinality(s.fire_ids)]
                where s.flow_run_id = #{run} and s.ended_at is null and r.stop_reason is null
                  and s.position = coalesce(#{position}::int, s.position)
                """)
                .with("position", position)
                .with("run", flowRunId)
                .list(row -> row.getLong("id"))
                .compose(ids -> ids.isEmpty()
                        ? Future.succeededFuture()
                        : LiveRunStore.requestStop(tx, ids, reason).mapEmpty());
    }

    private static Result result(Row row) {
        String[] shards = row.getArrayOfStrings("shards");
        return new Result(
                row.getString("message"),
                shards == null ? null : new ShardResults(Arrays.asList(shards)),
                row.getLong("sub_run_id"),
                row.getLong("fire_id"));
    }

    public static Key key(Row row) {
        return new Key(row.getLong("flow_run_id"), row.getInteger("position"));
    }

    public static <K, V> Map<K, V> toMap(List<Map.Entry<K, V>> entries) {
        return entries.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
