package io.carillon.core.job;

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
            "select job.id, job.group_id, g.name as group_name, job.name from job join job_group g on g.id = job.group_id ";

    private JobNameStore() {}

    /**
     * One index probe for each name, whatever the planner believes of the table: a plain join was planned as quadratic.
     * The {@code + 0} keeps it off the index of a group's jobs, which it would read whole for each name.
     */
    public static Future<Map<JobName.Key, JobName>> find(Tx tx, JobKind kind, Collection<JobName.Key> keys) {
        return tx.sql("""
                select job.id, job.group_id, g.name as group_name, job.name
                from unnest(#{groups}::text[], #{names}::text[]) wanted(group_name, name) join job_group g on g.name = wanted.group_name,
                lateral (select id, group_id, name from job
                         where group_id + 0 = g.id and kind = #{kind} and name = wanted.name and deleted_at is null limit 1) job
                """)
                .with("groups", Columns.texts(keys, JobName.Key::group))
                .with("names", Columns.texts(keys, JobName.Key::name))
                .with("kind", kind)
                .list(JobNameStore::name)
                .map(names ->
                        names.stream().collect(Collectors.toMap(JobName::key, name -> name, (first, same) -> first)));
    }

    public static Future<Map<Long, JobName>> of(Tx tx, Collection<Long> ids) {
        if (ids.isEmpty()) {
            return Future.succeededFuture(Map.of());
        }
        return tx.sql(SELECT + "where job.id = any(#{ids}) and job.deleted_at is null")
                .with("ids", Columns.longs(ids))
                .list(JobNameStore::name)
                .map(names -> names.stream().collect(Collectors.toMap(JobName::id, name -> name)));
    }

    /** The children of these jobs, and of their children, and so on. */
    public static Future<Map<Long, List<Long>>> descendants(Tx tx, Collection<Long> ids) {
        Map<Long, List<Long>> children = new TreeMap<>();
        return tx.sql("""
                with recursive reached(id) as (
                    select unnest(#{ids}::bigint[])
                    union
                    select unnest((select children from job where job.id = reached.id and deleted_at is null)) from reached)
                select id, children from reached join job using (id) where deleted_at is null and children <> '{}'
                """)
                .with("ids", Columns.longs(ids))
                .list(row -> children.put(row.getLong("id"), List.of(row.getArrayOfLongs("children"))))
                .map(children);
    }

    private static JobName name(Row row) {
        return new JobName(
                row.getLong("id"), row.getInteger("group_id"), row.getString("group_name"), row.getString("name"));
    }
}
