package io.carillon.flow.definition;

import io.carillon.core.job.JobName;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Which flows use which jobs. */
public final class FlowJobStore {
    public record Use(long jobId, long flowId) {}

    private FlowJobStore() {}

    /** Keeps these jobs from being deleted until the transaction ends, and gives those that have not been. */
    public static Future<List<Long>> pin(Tx tx, Collection<Long> jobIds) {
        return tx.sql("select id from job where id = any(#{jobs}) and deleted_at is null order by id for share")
                .with("jobs", Columns.longs(jobIds))
                .list(row -> row.getLong("id"));
    }

    /** One use of one of these jobs by a flow's present steps, if there is any. */
    public static Future<Optional<Use>> anyUse(Tx tx, Collection<Long> jobIds) {
        return tx.sql("""
                select job_id, flow_id from flow_version, unnest(job_ids) job_id
                where replaced_at is null and job_ids && #{jobs}::bigint[] and job_id = any(#{jobs}::bigint[])
                limit 1
                """)
                .with("jobs", Columns.longs(jobIds))
                .first(row -> new Use(row.getLong("job_id"), row.getLong("flow_id")));
    }

    /** The flows of the group whose present steps wait for the event. */
    public static Future<List<Long>> waitingFor(Tx tx, int groupId, String event) {
        return tx.sql("""
                select flow_id from flow_version v join job on job.id = v.flow_id
                where job.group_id = #{group} and replaced_at is null and definition @> #{part}
                """)
                .with("group", groupId)
                .with("part", Map.of("steps", List.of(Map.of("waitFor", Map.of("event", event)))))
                .list(row -> row.getLong("flow_id"));
    }

    /** The names of these jobs or flows, deleted ones too. A group that is gone has an empty name. */
    public static Future<Map<Long, JobName>> names(Tx tx, Collection<Long> ids) {
        return tx.sql("""
                select job.id, job.group_id, coalesce(g.name, '') as group_name, job.name
                from job left join job_group g on g.id = job.group_id where job.id = any(#{ids})
                """)
                .with("ids", Columns.longs(ids))
                .list(row -> new JobName(
                        row.getLong("id"),
                        row.getInteger("group_id"),
                        row.getString("group_name"),
                        row.getString("name")))
                .map(names -> names.stream().collect(Collectors.toMap(JobName::id, name -> name)));
    }
}
