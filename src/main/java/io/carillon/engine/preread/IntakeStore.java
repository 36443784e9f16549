package io.carillon.engine.preread;

import io.carillon.core.cluster.ClusterStore;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.LiveRunStore;
import io.carillon.engine.signal.Room;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;

/** The live rows that have news for their owner. Each group has a line in each slice, and the lines take turns. */
final class IntakeStore {
    /** A reading that gives fewer runs has emptied every line, unless it stopped at {@link Room#TEXT_PER_READING}. */
    static final int LEAST_PER_LINE = 100;

    private static final int RUNS_PER_READING = 2000;

    /**
     * Gives {@code lines}: those of the slices {@code $1} that have something due by {@code $2}. The recursion skips
     * through the index from the head of one line to the next.
     */
    static final String LINES = """
            recursive heads as (
                (select job_id % 32 as slice, group_id, intake_at from live_run where intake_at is not null
                 order by job_id % 32, group_id, intake_at limit 1)
                union all
                select next.* from heads, lateral (
                    select job_id % 32, group_id, intake_at from live_run
                    where intake_at is not null and (job_id % 32, group_id) > (heads.slice, heads.group_id)
                    order by job_id % 32, group_id, intake_at limit 1) next),
            lines as (select slice, group_id from heads where slice::int = any($1) and intake_at <= $2)
            """;

    /** Losing this commit to a database crash does no harm: the owner then reloads its slices anyway. */
    private static final String TAKE =
            """
            with %s,
            relaxed as (select set_config('synchronous_commit', 'off', true)),
            offered as (
                select id, turn, detail from lines, lateral (
                    select id, detail, row_number() over (order by intake_at, id) as turn from live_run
                    where job_id %% 32 = lines.slice and group_id = lines.group_id and intake_at <= $2
                      and (stop_reason is not null or $3 and job_id not in (select unnest($4::bigint[])))
                    order by intake_at, id limit greatest(%d, %d / (select count(*) from lines))) line
                order by turn, id limit %3$d),
            taken as (
                update live_run r set intake_at = null where id = any(array(
                    select id from (select id, sum(length(coalesce(detail::text, ''))) over (order by turn, id) as text
                                    from offered) weighed
                    where text <= %d))
                returning %s)
            select taken.* from taken, relaxed order by due_at, fire_id, id
            """.formatted(LINES, LEAST_PER_LINE, RUNS_PER_READING, Room.TEXT_PER_READING, LiveRunStore.COLUMNS);

    private IntakeStore() {}

    /** Marks as seen, and gives in due order, stop requests and, as far as there is room, new runs due by {@code until}. */
    static Future<List<LiveRun>> take(Tx tx, HeldSlices held, Instant until, Room room) {
        return tx.list(
                TAKE,
                LiveRunStore::run,
                ClusterStore.slices(held),
                until,
                room.runs() > 0 && room.forText(),
                Columns.longs(room.crowded()));
    }
}
