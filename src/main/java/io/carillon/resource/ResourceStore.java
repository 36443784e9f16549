package io.carillon.resource;

import io.carillon.core.job.JobName;
import io.carillon.core.run.PermitStore;
import io.carillon.platform.auth.Principal;
import io.carillon.platform.auth.Role;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Statement;
import io.carillon.platform.db.Tx;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.carillon.protocol.PriorityLine;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Resources, the jobs that name them, and the runs that hold or await them. */
public final class ResourceStore {
    private static final String VIEWS = """
            with claims as materialized (
                select name, count(*) filter (where permitted) as held, count(*) filter (where not permitted) as waiting
                from live_run, unnest(resources) name where permitted is not null group by name)
            select resource.*, coalesce(held, 0) as held, coalesce(waiting, 0) as waiting
            from resource left join claims using (name)
            """;

    private ResourceStore() {}

    /** By name. */
    static Future<Page<ResourceView>> list(Tx tx, Paging paging) {
        return tx.sql(VIEWS + "where name > #{after} order by name limit #{rows}")
                .with("after", Objects.requireNonNullElse(paging.after(name -> name), ""))
                .with("rows", paging.rows())
                .list(ResourceStore::view)
                .map(rows -> paging.page(rows, row -> row.resource().name()));
    }

    public static Future<List<Resource>> all(Tx tx) {
        return tx.sql("select * from resource order by name").list(ResourceStore::resource);
    }

    static Future<Optional<ResourceView>> find(Tx tx, String name) {
        return tx.sql(VIEWS + "where name = #{name}").with("name", name).first(ResourceStore::view);
    }

    /** Keeps other changes out. Only a deletion also holds up the saves of jobs that name it, which hold their slices. */
    static Future<Optional<ResourceView>> lock(Tx tx, String name, boolean toDelete) {
        return tx.sql(VIEWS + "where name = #{name} for " + (toDelete ? "" : "no key ") + "update of resource")
                .with("name", name)
                .first(ResourceStore::view);
    }

    /** Those of the names that exist, which cannot be deleted until the transaction ends. */
    static Future<List<String>> pin(Tx tx, Collection<String> names) {
        return tx.sql("select name from resource where name = any(#{names}) order by name for key share")
                .with("names", Columns.texts(names, name -> name))
                .list(row -> row.getString("name"));
    }

    static Future<Long> count(Tx tx) {
        return tx.sql("select count(*) from resource").one(row -> row.getLong("count"));
    }

    /** Gives false if the name is taken. */
    static Future<Boolean> insert(Tx tx, Resource resource) {
        return write(tx.sql("""
                insert into resource (name, permits, description) values (#{name}, #{limit}, #{description}) on conflict do nothing
                """), resource).map(rows -> rows == 1);
    }

    static Future<Integer> update(Tx tx, Resource resource) {
        PermitStore.handOut(tx);
        return write(tx.sql("""
                update resource set permits = #{limit}, description = #{description}, version = version + 1, updated_at = now()
                where name = #{name}
                """), resource);
    }

    static Future<Integer> delete(Tx tx, String name) {
        return tx.sql("delete from resource where name = #{name}")
                .with("name", name)
                .execute();
    }

    static Future<List<JobName>> users(Tx tx, String name) {
        return tx.sql("""
                select job.id, job.group_id, g.name as group_name, job.name from job join job_group g on g.id = job.group_id
                where spec -> 'resources' is not null and deleted_at is null and spec -> 'resources' @> to_jsonb(#{name}::text)
                order by g.name, job.name
                """)
                .with("name", name)
                .list(row -> new JobName(
                        row.getLong("id"),
                        row.getInteger("group_id"),
                        row.getString("group_name"),
                        row.getString("name")));
    }

    /** The first that hold it, or else that wait, in the order of {@link PermitLine#ORDER}. */
    static Future<List<ResourceView.Claimant>> claimants(
            Tx tx, Principal reader, String name, boolean holding, int most) {
        return tx.sql("""
                select r.*, job.name as job_name, (select name from job_group where id = r.group_id) as group_name
                from (select id, fire_id, job_id, group_id, priority, due_at, started_at,
                        case when passed >= #{passes}::int then -100 else -priority end as rank
                    from live_run where permitted is not null and permitted = #{holding} and #{name} = any(resources)
                    order by rank, due_at, id limit #{most}::int) r
                join job on job.id = r.job_id order by rank, due_at, r.id
                """)
                .with("name", name)
                .with("holding", holding)
                .with("passes", PriorityLine.MOST_PASSES)
                .with("most", most)
                .list(row -> claimant(row, reader.may(Role.VIEWER, row.getInteger("group_id"))));
    }

    private static ResourceView.Claimant claimant(Row row, boolean seen) {
        return new ResourceView.Claimant(
                seen ? row.getLong("id") : null,
                seen ? row.getLong("fire_id") : null,
                seen ? row.getLong("job_id") : null,
                seen ? row.getString("group_name") : null,
                seen ? row.getString("job_name") : null,
                row.getInteger("priority"),
                Rows.instant(row, "due_at"),
                Rows.instantOrNull(row, "started_at"));
    }

    private static Future<Integer> write(Statement statement, Resource resource) {
        return statement
                .with("name", resource.name())
                .with("limit", resource.limit())
                .with("description", resource.description())
                .execute();
    }

    private static ResourceView view(Row row) {
        return new ResourceView(
                resource(row),
                row.getInteger("version"),
                Rows.instant(row, "updated_at"),
                row.getLong("held"),
                row.getLong("waiting"));
    }

    private static Resource resource(Row row) {
        return new Resource(row.getString("name"), row.getInteger("permits"), row.getString("description"));
    }
}
