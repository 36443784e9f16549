package io.carillon.core.job;

import io.carillon.input.Words;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Jobs by name, and the graph of their children. Deleted jobs are never found. */
public final class JobNameStore {
    private static final String SELECT =
            "select job.id, job.group_id, g.name, job.name from job join job_group g on g.id = job.group_id ";

    private JobNameStore() {}

    /** One index probe for each name, whatever the planner believes of the table: a join was planned as quadratic. */
    public static Future<Map<JobName.Key, JobName>> find(Tx tx, JobKind kind, Collection<JobName.Key> keys) {
        return tx.list(
                        """
                select job.id, job.group_id, g.name, job.name
                from unnest($1::text[], $2::text[]) wanted(group_name, name) join job_group g on g.name = wanted.group_name,
                lateral (select id, group_id, name from job
                         where group_id + 0 = g.id and kind = $3 and name = wanted.name and deleted_at is null limit 1) job
                """,
                        JobNameStore::name,
                        Columns.texts(keys, JobName.Key::group),
                        Columns.texts(keys, JobName.Key::name),
                        Words.of(kind))
                .map(names ->
                        names.stream().collect(Collectors.toMap(JobName::key, name -> name, (first, same) -> first)));
    }

    public static Future<Map<Long, JobName>> of(Tx tx, Collection<Long> ids) {
        if (ids.isEmpty()) {
            return Future.succeededFuture(Map.of());
        }
        return tx.list(
                        SELECT + "where job.id = any($1) and job.deleted_at is null",
                        JobNameStore::name,
                        Columns.longs(ids))
                .map(names -> names.stream().collect(Collectors.toMap(JobName::id, name -> name)));
    }

    /** The children of these jobs, and of their children, and so on. */
    public static Future<Map<Long, List<Long>>> descendants(Tx tx, Collection<Long> ids) {
        Map<Long, List<Long>> children = new TreeMap<>();
        return tx.list("""
                with recursive reached(id) as (
                    select unnest($1::bigint[])
                    union
                    select unnest((select children from job where job.id = reached.id and deleted_at is null)) from reached)
                select id, children from reached join job using (id) where deleted_at is null and children <> '{}'
                """, row -> children.put(row.getLong(0), List.of(row.getArrayOfLongs(1))), Columns.longs(ids))
                .map(children);
    }

    private static JobName name(Row row) {
        return new JobName(row.getLong(0), row.getInteger(1), row.getString(2), row.getString(3));
    }
}
