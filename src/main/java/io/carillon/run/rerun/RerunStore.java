package io.carillon.run.rerun;

import io.carillon.core.fire.PassedOver;
import io.carillon.core.fire.TextBudget;
import io.carillon.core.run.Period;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.carillon.run.RunFilter;
import io.carillon.run.RunView;
import io.carillon.run.RunViewStore;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Finds what is still to be made up for. */
public final class RerunStore {
    /** A run that repeats an instant of an earlier fire. */
    public record Repeat(long sourceFireId, Instant scheduledAt) {}

    private static final List<String> MEANT_TO_BE_SKIPPED =
            List.of(PassedOver.DAY_OFF, PassedOver.PAUSED, "flow.dateAlreadyRun");

    private static final String ANY_RUN = """
            (select id, job_id, fire_id, scheduled_at, trigger, detail, shard_index, shard_total, attempt from run
             union all
             select id, job_id, fire_id, scheduled_at, trigger, detail, shard_index, shard_total, attempt from live_run)
            """;

    /**
     * The newest rerun of each task that has not succeeded in a period. A hundred thousand tasks may share an instant, so
     * their reruns are read once for all records, and only if there is such a record.
     */
    private static final String TASK_RERUNS = """
            (select later.job_id, later.scheduled_at, later.detail ->> 'task' as task, max(later.fire_id) as fire_id
             from (select distinct job_id, scheduled_at from run
                   where state <> 'succeeded' and scheduled_at >= #{from} and scheduled_at < #{to} and detail -> 'task' is not null) i,
                  lateral (select * from %s r where job_id = i.job_id and scheduled_at = i.scheduled_at
                                                and trigger = 'rerun' and detail -> 'task' is not null offset 0) later
             group by 1, 2, 3) reruns
            """.formatted(ANY_RUN);

    /**
     * A further attempt is found by its fire, and a rerun by the job and instant that it shares with the record. The offsets
     * keep each of those one index probe for each record. A day off that release 0.1.0 recorded has only its text.
     */
    private static final String OUTSTANDING =
            """
            trigger <> 'flow' and coalesce(late_result ->> 'state', '') <> 'succeeded'
            and not (state = 'skipped' and coalesce(reason ->> 'code', '') = any(?))
            and not (state = 'skipped' and reason is null and starts_with(coalesce(message, ''), 'Not a working day in the calendar '))
            and exists (select from job where id = r.job_id and deleted_at is null and problem is null
                                          and (kind = 'job' or r.state = 'skipped'))
            and not exists (
                select from %1$s later
                where later.fire_id = r.fire_id and later.fire_id <> later.id and later.job_id = r.job_id and later.attempt > r.attempt
                  and (later.shard_index = r.shard_index or later.shard_total <> r.shard_total or r.shard_total = 1)
                offset 0)
            and case when instants > 1 then true
                     when detail -> 'task' is not null then
                         (job_id, scheduled_at, detail ->> 'task') not in (select job_id, scheduled_at, task from %2$s)
                         or fire_id in (select fire_id from %2$s)
                     else not exists (
                select from %1$s later
                where later.job_id = r.job_id and later.scheduled_at = r.scheduled_at
                  and (later.shard_index = r.shard_index or later.shard_total <> r.shard_total or r.shard_total = 1)
                  and later.trigger = 'rerun' and later.fire_id > r.fire_id
                  and case when r.trigger = 'rerun' then later.fire_id in (%3$s)
                           else (later.detail ->> 'sourceFireId')::bigint = r.fire_id end
                offset 0) end
            """.formatted(ANY_RUN, TASK_RERUNS, RunViewStore.line("r.job_id", "r.scheduled_at", "r.fire_id"));

    private RerunStore() {}

    /**
     * Last attempts in these states that reach into the period and have not been rerun, oldest first. Records that stand
     * for a stretch are all given; {@link #repeats} tells which of their instants are done. Messages are left out.
     */
    public static Future<List<RunView>> outstanding(
            Tx tx,
            RunFilter filter,
            Period period,
            GroupScope scope,
            long limit,
            Supplier<RuntimeException> tooMuchText) {
        Where where = new Where();
        String from = where.bind(period.from());
        String to = where.bind(period.to());
        where.and("job_id = ?", filter.job())
                .and("fire_id = ?", filter.fire())
                .and("trigger = ?", filter.trigger())
                .within(scope, "group_id")
                .and("scheduled_at < " + to)
                .and(
                        OUTSTANDING.replace("#{from}", from).replace("#{to}", to),
                        Columns.texts(MEANT_TO_BE_SKIPPED, code -> code));

        String ended = RunViewStore.ENDED + "where" + where + RunViewStore.among(filter.states());
        String runs = ended + " and scheduled_at >= " + from + " union all " + ended
                + " and state = 'skipped' and scheduled_at < %1$s and last_instant >= %1$s and stored_at >= %1$s - interval '1 day'"
                        .formatted(from)
                + " order by scheduled_at, id limit " + where.bind(limit);
        String inputsOnly = RunViewStore.named(runs, "null as message, null as late_result, r.detail");
        return new TextBudget(
                        inputsOnly,
                        "octet_length(concat(r.detail - '{by,sourceFireId}'::text[]))",
                        "order by scheduled_at, id")
                .whole(tx, where, RunViewStore::view, tooMuchText);
    }

    /** Whether the shards of a fire have parameters of their own, as the items of a fan-out do. */
    static Future<Boolean> hasItems(Tx tx, long fireId) {
        return tx.sql("""
                select count(distinct md5(detail ->> 'param')) > 1 as items from run
                where id = #{fire} or fire_id <> id and fire_id = #{fire}
                """).with("fire", fireId).one(row -> row.getBoolean("items"));
    }

    /** The instants of these stretches that have been rerun. */
    public static Future<Set<Repeat>> repeats(Tx tx, List<RunView> stretches) {
        return tx.sql("""
                select s.fire_id, later.scheduled_at
                from unnest(#{jobs}::bigint[], #{fires}::bigint[], #{firsts}::timestamptz[], #{lasts}::timestamptz[])
                     s(job_id, fire_id, first, last), lateral (
                    select distinct scheduled_at from %s r
                    where r.job_id = s.job_id and r.scheduled_at between s.first and s.last
                      and r.trigger = 'rerun' and (r.detail ->> 'sourceFireId')::bigint = s.fire_id) later
                """.formatted(ANY_RUN))
                .with("jobs", Columns.longs(stretches, RunView::jobId))
                .with("fires", Columns.longs(stretches, RunView::fireId))
                .with("firsts", Columns.instants(stretches, RunView::scheduledAt))
                .with("lasts", Columns.instants(stretches, RunView::lastInstant))
                .list(row -> new Repeat(row.getLong("fire_id"), Rows.instant(row, "scheduled_at")))
                .map(HashSet::new);
    }
}
