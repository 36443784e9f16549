package io.carillon.core.fire;

import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The instants of jobs' backfills that are still to be made good. A flow's are told by its flow runs. */
final class FailedBackfillStore {
    private FailedBackfillStore() {}

    /**
     * A backfill's fire that fails lists its instant. The next fire that is asked for that instant takes it off the list,
     * unless that fails too: it has succeeded, or a person has stopped it.
     */
    static Future<?> record(Tx tx, List<EndedFire> fires) {
        Map<List<Object>, EndedFire> byInstant = new HashMap<>();
        for (EndedFire fire : fires) {
            if (fire.fire().trigger().alwaysQueues() && !fire.job().spec().isFlow()) {
                byInstant.put(List.of(fire.job().id(), fire.fire().scheduledAt()), fire);
            }
        }
        if (byInstant.isEmpty()) {
            return Future.succeededFuture();
        }
        Collection<EndedFire> ended = byInstant.values();
        return tx.sql("""
                with ended as (
                    select * from unnest(#{jobs}::bigint[], #{instants}::timestamptz[], #{runs}::bigint[], #{failing}::boolean[], #{backfill}::boolean[])
                                  e(job_id, scheduled_at, run_id, failing, backfill)),
                settled as (
                    delete from failed_backfill f using ended e
                    where f.job_id = e.job_id and f.scheduled_at = e.scheduled_at and not e.failing)
                insert into failed_backfill
                select job_id, scheduled_at, run_id, now() from ended e
                where failing and (backfill or exists (select from failed_backfill where job_id = e.job_id and scheduled_at = e.scheduled_at))
                on conflict (job_id, scheduled_at) do update set run_id = excluded.run_id, ended_at = excluded.ended_at
                """)
                .with("jobs", Columns.longs(ended, fire -> fire.job().id()))
                .with("instants", Columns.instants(ended, fire -> fire.fire().scheduledAt()))
                .with(
                        "runs",
                        Columns.longs(
                                ended, fire -> Attempt.decisive(fire.shards()).runId()))
                .with("failing", Columns.flags(ended, EndedFire::isFailing))
                .with("backfill", Columns.flags(ended, fire -> fire.fire().trigger() == Trigger.BACKFILL))
                .execute();
    }
}
