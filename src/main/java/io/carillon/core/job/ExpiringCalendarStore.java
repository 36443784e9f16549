package io.carillon.core.job;

import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.vertx.core.Future;
import java.time.LocalDate;
import java.util.List;

/** The calendars that are followed and soon run out, or have. Beyond that day, every holiday would be worked. */
public final class ExpiringCalendarStore {
    private static final int WARNING_DAYS = 30;
    private static final int NAMED = 10;

    /**
     * A calendar, and what follows it in one group.
     *
     * @param usedBy the names of the first few of {@code users} jobs and flows
     */
    public record Expiring(
            String name, LocalDate knownThrough, int groupId, String group, int users, List<String> usedBy) {}

    private ExpiringCalendarStore() {}

    public static Future<List<Expiring>> list(Tx tx, GroupScope scope, LocalDate today) {
        Where where = new Where()
                .and("c.known_through <= ?", today.plusDays(WARNING_DAYS))
                .and("job.deleted_at is null")
                .and("job.group_id = any(?)", Where.groups(scope));
        return tx.sql("""
                select c.name, c.known_through, job.group_id, g.name as group_name, count(*) as users,
                       (array_agg(job.name order by job.name))[:%d] as used_by
                from calendar c
                cross join lateral (select id from job where calendar = c.name
                                    union select flow_id from flow_version where calendar = c.name) follower
                join job on job.id = follower.id
                join job_group g on g.id = job.group_id
                where %s
                group by c.name, job.group_id, g.name
                order by c.known_through, c.name, g.name
                """.formatted(NAMED, where))
                .with(where)
                .list(row -> new Expiring(
                        row.getString("name"),
                        row.getLocalDate("known_through"),
                        row.getInteger("group_id"),
                        row.getString("group_name"),
                        row.getInteger("users"),
                        Rows.texts(row, "used_by")));
    }
}
