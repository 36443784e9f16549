package io.carillon.core.run;

import io.carillon.input.Words;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Tx;
import io.carillon.protocol.Messages;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Moves runs into history, and sees to their {@link TotalsStore} in the same statement. */
public final class HistoryStore {
    /** A row that has just left the live table, in the state that it ended in and without its executor. */
    public record Moved(LiveRun run, int outcomeIndex, int jobVersion, Instant storedAt, boolean jobFailing) {}

    /**
     * A stock executor reports a kill as a failure, hence {@code final}. The join is written {@code id = any(array[o.id])}, which
     * leaves the planner only an index probe for each outcome, however stale the statistics of the live table are. Only the message of a
     * flow's step may be a long list.
     */
    private static final String MOVE =
            """
            with ended as (
                delete from live_run r
                using (select unnest($1::bigint[]), unnest($2::int[]), unnest($3::text[]), unnest($4::text[]),
                              unnest($5::timestamptz[]), unnest($6::timestamptz[]), unnest($7::text[]),
                              unnest($8::bigint[]), unnest($9::timestamptz[]), unnest($10::text[]),
                              generate_series(0, cardinality($1) - 1))
                      o(id, group_id, state, message, started_at, ended_at, log, instants, last_instant, reason, position)
                where r.id = any(array[o.id]) and r.group_id = o.group_id
                returning %1$s, r.permitted, o.position, o.log, o.instants, o.last_instant,
                    case when o.state = 'failed' and r.stop_reason is not null then 'killed' else o.state end as final,
                    case when o.state = 'failed' and r.stop_reason is not null then r.stop_reason
                         when length(o.message) > %3$s and (r.trigger <> 'flow' or r.shard_total > 1) then left(o.message, %3$s - 3) || '...'
                         else nullif(o.message, '') end as message,
                    case when r.stop_reason is not null and (o.state = 'failed' or o.message = r.stop_reason)
                         then r.stop_phrase else o.reason::jsonb end as reason,
                    coalesce(o.started_at, r.started_at) as started_at,
                    coalesce(o.ended_at, date_trunc('milliseconds', statement_timestamp())) as ended_at),
            stored as (
                insert into run (id, fire_id, job_id, group_id, trigger, scheduled_at, detail, shard_index, shard_total, attempt,
                                 state, executor, message, started_at, ended_at, log, instants, last_instant, reason)
                select id, fire_id, job_id, group_id, trigger, scheduled_at, detail, shard_index, greatest(shard_total, 1), attempt,
                       final, case when final not in ('skipped', 'cancelled') then executor end,
                       message, started_at, ended_at, log, instants, last_instant, reason
                from ended),
            %2$s
            select id, fire_id, job_id, group_id, trigger, scheduled_at, detail, shard_index, shard_total, attempt, due_at,
                   final, null, null, route, stop_reason, stop_phrase, r.position, (select version from job where id = r.job_id),
                   (select date_trunc('milliseconds', statement_timestamp())), (select later from later),
                   (select true from job_result where job_id = r.job_id and failing),
                r.permitted
            from ended r
            """.formatted(LiveRunStore.COLUMNS, TotalsStore.COUNT_OR_LEAVE, Messages.MAX_LENGTH);

    private HistoryStore() {}

    /** Outcomes for runs that are not live, or not of their group, change nothing. */
    public static Future<List<Moved>> move(Tx tx, List<Outcome> outcomes) {
        return tx.list(
                MOVE,
                row -> moved(tx, row),
                Columns.longs(outcomes, Outcome::runId),
                Columns.ints(outcomes, Outcome::groupId),
                Columns.words(outcomes, Outcome::state),
                Columns.texts(outcomes, Outcome::message),
                Columns.instants(outcomes, Outcome::startedAt),
                Columns.instants(outcomes, Outcome::endedAt),
                Columns.texts(outcomes, Outcome::log),
                Columns.longs(
                        outcomes,
                        outcome -> outcome.stretch() == null
                                ? null
                                : outcome.stretch().count()),
                Columns.instants(
                        outcomes,
                        outcome -> outcome.stretch() == null
                                ? null
                                : outcome.stretch().last()),
                Columns.json(outcomes, outcome -> Reasons.stored(outcome.reason())));
    }

    /**
     * Attaches results to the runs that were recorded as lost, or ended by force, before they came. The sum and the
     * concatenation keep the planner off the indexes by group and by state, which leaves it the one by id.
     */
    public static Future<Integer> attachLate(Tx tx, List<Outcome> results) {
        return tx.sql("""
                update run set late_result = late.result::jsonb, log = late.log
                from unnest(#{ids}::bigint[], #{groups}::int[], #{results}::text[], #{logs}::text[]) late(id, group_id, result, log)
                where run.id = any(array[late.id]) and run.group_id + 0 = late.group_id and late_result is null
                  and (run.state || '' = 'lost' or run.reason ->> 'code' = 'run.forced')
                """)
                .with("ids", Columns.longs(results, Outcome::runId))
                .with("groups", Columns.ints(results, Outcome::groupId))
                .with("results", Columns.json(results, HistoryStore::lateResult))
                .with("logs", Columns.texts(results, Outcome::log))
                .execute();
    }

    private static Moved moved(Tx tx, Row row) {
        if (row.getBoolean(20)) {
            tx.tellThisNode(Topic.UNCOUNTED);
        }
        if (row.getValue(22) != null) {
            PermitStore.handOut(tx);
        }
        return new Moved(
                LiveRunStore.run(row),
                row.getInteger(17),
                Objects.requireNonNullElse(row.getInteger(18), 0),
                tx.believed(row.getOffsetDateTime(19).toInstant()),
                row.getValue(21) != null);
    }

    private static Map<String, Object> lateResult(Outcome result) {
        Map<String, Object> late =
                new LinkedHashMap<>(Map.of("state", Words.of(result.state()), "message", result.message()));
        Optional.ofNullable(result.startedAt()).ifPresent(at -> late.put("startedAt", at.toString()));
        Optional.ofNullable(result.endedAt()).ifPresent(at -> late.put("endedAt", at.toString()));
        return late;
    }
}
