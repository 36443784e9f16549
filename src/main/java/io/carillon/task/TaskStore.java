package io.carillon.task;

import io.carillon.core.fire.Attempt;
import io.carillon.core.run.RunState;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tasks by key. A change and a start both lock the task's row and both leave a started task alone, so exactly one wins.
 * Locking a row also makes the commit wait for the standby, so an answer that changes nothing is as safe as any.
 */
public final class TaskStore {
    private static final int LISTED_PARAM = 200;
    private static final int ROWS_PER_PURGE = 20_000;

    private TaskStore() {}

    /** Makes, changes or revives tasks, and gives those that had not started, by key. A pending one keeps its parameter unless it is given another. Rows are locked in key order. Only a single task is read with its parameter. */
    static Future<Map<String, TaskView>> put(Tx tx, long jobId, List<TaskOrder> orders) {
        Map<String, TaskView> written = new HashMap<>();
        return tx.sql("""
                        insert into task (job_id, key, at, param, traceparent)
                        select #{job}::bigint, key, at, param, traceparent
                        from unnest(#{keys}::text[], #{instants}::timestamptz[], #{params}::text[], #{traces}::text[])
                             new(key, at, param, traceparent)
                        order by key collate "C"
                        on conflict (job_id, key) do update set at = excluded.at, closed_at = null,
                            param = coalesce(excluded.param, case when task.closed_at is null then task.param end),
                            traceparent = coalesce(excluded.traceparent, case when task.closed_at is null then task.traceparent end)
                        where task.fire_id is null
                        returning key, at, case when #{single} then param end as param
                        """)
                .with("job", jobId)
                .with("keys", Columns.texts(orders, TaskOrder::key))
                .with("instants", Columns.instants(orders, TaskOrder::at))
                .with("params", Columns.texts(orders, TaskOrder::param))
                .with("traces", Columns.texts(orders, TaskOrder::traceparent))
                .with("single", orders.size() == 1)
                .list(row -> written.put(
                        row.getString("key"),
                        new TaskView(
                                row.getString("key"),
                                TaskView.PENDING,
                                Rows.instant(row, "at"),
                                row.getString("param"),
                                null)))
                .map(written);
    }

    /** Gives how many tasks have the key. */
    static Future<Integer> cancel(Tx tx, long jobId, String key) {
        return tx.sql("""
                        update task set closed_at = coalesce(closed_at, case when fire_id is null then now() end)
                        where job_id = #{job} and key = #{key}
                        """).with("job", jobId).with("key", key).execute();
    }

    /** Those that exist, by key. Only a single task is read with its parameter. */
    static Future<Map<String, TaskView>> find(Tx tx, long jobId, List<String> keys) {
        if (keys.isEmpty()) {
            return Future.succeededFuture(Map.of());
        }
        // The lateral limit keeps the planner to one probe of the primary key for each key.
        return tx.sql("""
                        select t.key, t.at, t.closed_at, t.fire_id, case when #{single} then t.param end as param
                        from unnest(#{keys}::text[]) wanted(key),
                             lateral (select * from task where job_id = #{job} and key = wanted.key limit 1) t
                        """)
                .with("job", jobId)
                .with("keys", Columns.texts(keys, key -> key))
                .with("single", keys.size() == 1)
                .list(TaskStore::view)
                .compose(tasks -> withFires(tx, jobId, tasks))
                .map(tasks -> tasks.stream().collect(Collectors.toMap(TaskView::key, task -> task)));
    }

    /** Pending tasks come in the order of their instants, unless a prefix is given. All others come by key. */
    static Future<Page<TaskView>> list(Tx tx, long jobId, TaskView.Kind kind, @Nullable String prefix, Paging paging) {
        boolean byInstant = kind == TaskView.Kind.PENDING && prefix == null;
        Where where = new Where()
                .and("job_id = ?", jobId)
                // A range, unlike a pattern that is a parameter, can use the primary key.
                .and("key >= ? and key < ? || repeat(chr(1114111), 2)", prefix);
        switch (kind) {
            case PENDING -> where.and("closed_at is null");
            case CANCELLED -> where.and("closed_at is not null and fire_id is null");
            case STARTED -> where.and("fire_id is not null");
            case FAILED -> where.and("""
                            key = any(array(
                                select detail ->> 'task' from run r
                                where job_id = ? and trigger = 'task' and state in ('failed', 'timed_out', 'lost')
                                  and not exists (select from run where fire_id = r.fire_id and fire_id <> id
                                                    and shard_index = r.shard_index and attempt > r.attempt)
                                  and not exists (select from live_run where job_id = r.job_id and fire_id = r.fire_id)))
                            """, jobId);
        }
        Map.Entry<Instant, String> after = paging.after(position -> Map.entry(
                Value.of(position.substring(0, position.indexOf(' '))).instant(),
                position.substring(position.indexOf(' ') + 1)));
        if (after != null && byInstant) {
            where.and("at >= %1$s and (at > %1$s or key > %2$s)"
                    .formatted(where.bind(after.getKey()), where.bind(after.getValue())));
        } else if (after != null) {
            where.and("key > ?", after.getValue());
        }
        return tx.sql(
                        "select key, at, closed_at, fire_id, left(param, %d) as param from task where %s order by %s limit %s"
                                .formatted(
                                        LISTED_PARAM, where, byInstant ? "at, key" : "key", where.bind(paging.rows())))
                .with(where)
                .list(TaskStore::view)
                .compose(tasks -> withFires(tx, jobId, tasks))
                .map(tasks -> paging.page(tasks, task -> task.at() + " " + task.key()));
    }

    static Future<TaskView.Counts> counts(Tx tx, long jobId, Instant now) {
        return tx.sql("""
                        select count(*) as pending, count(*) filter (where at <= #{now}) as due,
                               (select count(distinct fire_id) from live_run
                                where job_id = #{job} and trigger = 'task' and intake_at is distinct from 'infinity') as running
                        from (select at from task where job_id = #{job} and closed_at is null order by at limit #{most}::int) first
                        """)
                .with("job", jobId)
                .with("now", now)
                .with("most", TaskView.Counts.MOST)
                .one(row -> new TaskView.Counts(row.getLong("pending"), row.getLong("due"), row.getLong("running")));
    }

    /** The key of a pending task of these jobs that has a parameter of its own. */
    static Future<Optional<String>> anyWithOwnParam(Tx tx, List<Long> jobIds) {
        return tx.sql(
                        "select key from task where job_id = any(#{jobs}) and closed_at is null and param is not null limit 1")
                .with("jobs", Columns.longs(jobIds))
                .first(row -> row.getString("key"));
    }

    /** Deletes some of the closed tasks that are past retention, and gives whether more may be left. */
    public static Future<Boolean> purge(Tx tx, Duration retention) {
        // History is dropped by whole days, so it is kept up to a day longer.
        return tx.sql("""
                        delete from task where ctid = any(array(
                            select ctid from task t where closed_at < now() - #{retention}::bigint * interval '1 ms' - interval '1 day'
                              and not exists (select from live_run where job_id = t.job_id and fire_id = t.fire_id)
                            limit #{limit}::int for update skip locked))
                        """)
                .with("retention", retention.toMillis())
                .with("limit", ROWS_PER_PURGE)
                .execute()
                .map(deleted -> deleted == ROWS_PER_PURGE);
    }

    /** One statement reads live runs and history, so a run that ends meanwhile is seen exactly once. */
    private static Future<List<TaskView>> withFires(Tx tx, long jobId, List<TaskView> tasks) {
        List<Long> fireIds =
                tasks.stream().map(TaskView::fireId).filter(Objects::nonNull).toList();
        if (fireIds.isEmpty()) {
            return Future.succeededFuture(tasks);
        }
        Map<Long, List<Attempt>> attempts = new HashMap<>();
        // History has a fire's first run under its id, and only the others in the index by fire.
        return tx.sql("""
                        select id, fire_id, shard_index, attempt, state from live_run where job_id = #{job} and fire_id = any(#{fires})
                        union all select id, fire_id, shard_index, attempt, state from run where id = any(#{fires})
                        union all select id, fire_id, shard_index, attempt, state from run where fire_id = any(#{fires}) and fire_id <> id
                        """)
                .with("job", jobId)
                .with("fires", Columns.longs(fireIds))
                .list(row -> attempts.computeIfAbsent(row.getLong("fire_id"), fire -> new ArrayList<>())
                        .add(new Attempt(
                                row.getLong("id"),
                                row.getInteger("shard_index"),
                                row.getInteger("attempt"),
                                Rows.word(row, "state", RunState.class),
                                "")))
                .map(read -> tasks.stream()
                        .map(task -> {
                            List<Attempt> own = attempts.get(task.fireId());
                            return own == null
                                    ? task
                                    : task.in(Words.of(Attempt.decisive(Attempt.lastOfEachShard(own))
                                            .state()));
                        })
                        .toList());
    }

    private static TaskView view(Row row) {
        Long fireId = row.getLong("fire_id");
        String unstarted = row.getValue("closed_at") == null ? TaskView.PENDING : TaskView.CANCELLED;
        return new TaskView(
                row.getString("key"),
                fireId == null ? unstarted : TaskView.STARTED,
                Rows.instant(row, "at"),
                row.getString("param"),
                fireId);
    }
}
