package io.carillon.core.trouble;

import io.carillon.core.job.AlertRules;
import io.carillon.core.run.Reasons;
import io.carillon.input.Words;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens and resolves alerts. Each call takes at most one trouble for each subject and kind. */
public final class TroubleStore {
    /** The rows are locked in the order of their key, so that two callers cannot deadlock. */
    private static final String RAISE = """
            with raised as (
                insert into alert as a (job_id, kind, group_id, count, reason, reason_code, run_id, run_state, flow_run_id)
                select job_id, kind, group_id, count, reason, reason_code::jsonb, run_id, run_state, flow_run_id
                from unnest(#{jobIds}::bigint[], #{kinds}::text[], #{groupIds}::int[], #{counts}::bigint[],
                            #{reasons}::text[], #{reasonCodes}::text[], #{runIds}::bigint[], #{runStates}::text[],
                            #{flowRunIds}::bigint[])
                     t(job_id, kind, group_id, count, reason, reason_code, run_id, run_state, flow_run_id)
                order by job_id, kind, group_id
                on conflict (job_id, kind, group_id) where closed_at is null do update
                set count = a.count + case when #{counting} or a.resolved_at is not null then excluded.count else 0 end,
                    reason = excluded.reason, reason_code = excluded.reason_code, run_id = excluded.run_id,
                    run_state = excluded.run_state, flow_run_id = excluded.flow_run_id, last_at = now(), resolved_at = null
                where #{counting} or a.resolved_at is not null or a.reason <> excluded.reason
                returning job_id, opened_at = now() as opened)
            select job_id from raised where opened
            """;

    private TroubleStore() {}

    /** For what has just happened: opens alerts, or counts into those that are current. */
    public static Future<Void> raise(Tx tx, Collection<Trouble> troubles) {
        return raise(tx, troubles, true);
    }

    /**
     * For what lasts: makes these the open alerts of their kind, and resolves all others. An alert that is open already is
     * reworded and not counted again, so this can be called at every check.
     */
    public static Future<Void> keep(Tx tx, AlertRules.Event kind, Collection<Trouble> troubles) {
        return raise(tx, troubles, false)
                .compose(raised -> tx.sql("""
                update alert set resolved_at = now()
                where kind = #{kind} and closed_at is null and resolved_at is null
                  and (job_id, group_id) not in (select * from unnest(#{jobIds}::bigint[], #{groupIds}::int[]))
                returning job_id
                """)
                        .with("kind", kind)
                        .with("jobIds", Columns.longs(troubles, Trouble::jobId))
                        .with("groupIds", Columns.ints(troubles, Trouble::groupId))
                        .list(row -> row.getLong("job_id")))
                .map(resolved -> notifyNodes(tx, resolved));
    }

    /** Wakes the sending of alerts on commit, and has every node look out for these jobs' next success. */
    public static @Nullable Void notifyNodes(Tx tx, List<Long> jobIds) {
        if (!jobIds.isEmpty()) {
            tx.tellAll(Topic.ALERTS, jobIds.stream().mapToLong(id -> id).toArray());
        }
        return null;
    }

    private static Future<Void> raise(Tx tx, Collection<Trouble> troubles, boolean counting) {
        if (troubles.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.sql(RAISE)
                .with("counting", counting)
                .with("jobIds", Columns.longs(troubles, Trouble::jobId))
                .with("kinds", Columns.words(troubles, Trouble::kind))
                .with("groupIds", Columns.ints(troubles, Trouble::groupId))
                .with("counts", Columns.longs(troubles, Trouble::count))
                .with("reasons", Columns.texts(troubles, each -> Reasons.text(each.reason())))
                .with("reasonCodes", Columns.json(troubles, each -> Reasons.stored(each.reason())))
                .with("runIds", Columns.longs(troubles, Trouble::runId))
                .with(
                        "runStates",
                        Columns.texts(troubles, each -> each.runState() == null ? null : Words.of(each.runState())))
                .with("flowRunIds", Columns.longs(troubles, Trouble::flowRunId))
                .list(row -> row.getLong("job_id"))
                .map(opened -> notifyNodes(tx, opened));
    }
}
