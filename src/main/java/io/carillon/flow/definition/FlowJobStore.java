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
        return tx.list(
                "select id from job where id = any($1) and deleted_at is null order by id for share",
                row -> row.getLong(0),
                Columns.longs(jobIds));
    }

    /** One use of one of these jobs by a flow's present steps, if there is any. */
    public static Future<Optional<Use>> anyUse(Tx tx, Collection<Long> jobIds) {
        return tx.first("""
                select job_id, flow_id from flow_version, unnest(job_ids) job_id
                where replaced_at is null and job_ids && $1::bigint[] and job_id = any($1::bigint[])
                limit 1
                """, row -> new Use(row.getLong(0), row.getLong(1)), Columns.longs(jobIds));
    }

    /** The names of these jobs or flows, deleted ones too. A group that is gone has an empty name. */
    public static Future<Map<Long, JobName>> names(Tx tx, Collection<Long> ids) {
        return tx.list(
                        "select job.id, job.group_id, coalesce(g.name, ''), job.name from job left join job_group g on g.id = job.group_id where job.id = any($1)",
                        row -> new JobName(row.getLong(0), row.getInteger(1), row.getString(2), row.getString(3)),
                        Columns.longs(ids))
                .map(names -> names.stream().collect(Collectors.toMap(JobName::id, name -> name)));
    }
}
