package io.carillon.task;

import io.carillon.core.fire.Fire;
import io.carillon.core.run.LiveRunStore;
import io.carillon.core.run.Reasons;
import io.carillon.input.Phrase;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;

/**
 * Puts tasks that are rerun in bulk back in line, so that their job's limits hold for them too. Such a task is open again
 * and keeps its fire. Its new runs are parked, with an {@code intake_at} of infinity, until its turn comes.
 */
final class TaskRerunStore {
    private static final Phrase PARKED = Phrase.of("task.rerunWaits");

    private TaskRerunStore() {}

    /** For fires that this transaction has repaired. One whose task has been purged is not held back. */
    static Future<Integer> park(Tx tx, List<Fire> fires) {
        fires.forEach(fire -> tx.tellOwner(Topic.TASKS, fire.jobId()));
        // The lateral subqueries keep the planner to one index probe for each fire.
        return tx.sql("""
                        with reopened as (
                            update task set closed_at = null where ctid = any(array(
                                select t.ctid from unnest(#{jobs}::bigint[], #{keys}::text[], #{fires}::bigint[]) f(job_id, key, id),
                                lateral (select ctid from task where job_id = f.job_id and key = f.key and fire_id = f.id limit 1) t))
                            returning job_id, fire_id)
                        update live_run set intake_at = 'infinity', state = 'waiting', message = #{message}, reason = #{reason}
                        where id = any(array(
                            select r.id from reopened t,
                            lateral (select id from live_run where job_id = t.job_id and fire_id = t.fire_id offset 0) r))
                          and intake_at is not null and route = 0 and stop_reason is null
                        """)
                .with("jobs", Columns.longs(fires, Fire::jobId))
                .with("keys", Columns.texts(fires, fire -> fire.detail().task()))
                .with("fires", Columns.longs(fires, Fire::id))
                .with("message", Reasons.text(PARKED))
                .with("reason", Reasons.stored(PARKED))
                .execute();
    }

    /** Lets the parked runs of these tasks go. A run that was killed meanwhile is not parked any more. */
    static Future<Integer> release(Tx tx, List<DueTaskStore.Due> tasks, Instant now) {
        if (tasks.isEmpty()) {
            return Future.succeededFuture(0);
        }
        tasks.forEach(task -> LiveRunStore.tellIntake(tx, task.jobId()));
        return tx.sql("""
                        update live_run set intake_at = #{now}, due_at = #{now}, state = 'scheduled', message = null, reason = null
                        where id = any(array(
                            select r.id from unnest(#{jobs}::bigint[], #{fires}::bigint[]) t(job_id, fire_id),
                            lateral (select id from live_run where job_id = t.job_id and fire_id = t.fire_id offset 0) r))
                          and not isfinite(intake_at)
                        """)
                .with("jobs", Columns.longs(tasks, DueTaskStore.Due::jobId))
                .with("fires", Columns.longs(tasks, DueTaskStore.Due::fireId))
                .with("now", now)
                .execute();
    }
}
