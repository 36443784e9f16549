package io.carillon.group;

import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.List;

/** Finds the runs that an executor still holds, although they were given up while it was silent. */
final class ReplacedRunStore {
    private ReplacedRunStore() {}

    /**
     * Those that have a later attempt. One that has none may as well finish, since its late result is put on record.
     * The condition {@code fire_id <> id} holds for every later attempt, and lets the planner use {@code run_by_fire}.
     */
    static Future<List<Long>> among(Tx tx, int groupId, List<Long> held) {
        return tx.sql("""
                select r.id from run r
                where r.id = any(#{held}) and r.group_id = #{group} and r.state = 'lost' and (
                    exists (select from live_run n where n.job_id = r.job_id and n.fire_id = r.fire_id
                            and n.shard_index = r.shard_index and n.attempt > r.attempt)
                    or exists (select from run n where n.fire_id = r.fire_id and n.fire_id <> n.id
                               and n.shard_index = r.shard_index and n.attempt > r.attempt))
                """)
                .with("held", held.toArray(Long[]::new))
                .with("group", groupId)
                .list(row -> row.getLong("id"));
    }
}
