package io.carillon.flow.run;

import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.List;

/** Who has rerun steps. The audit trail has them: its line is written with the rerun, and does not expire. */
final class StepRerunStore {
    private StepRerunStore() {}

    /** Those of the flow run, and of the runs that it is a sub-flow of, since a rerun there starts it anew. */
    static Future<List<String>> askedBy(Tx tx, long flowRunId) {
        return tx.sql("""
                with recursive line(id) as (
                    select #{id}::bigint
                    union
                    select parent_id from flow_run join line using (id) where parent_id is not null)
                select distinct who from audit where object = any(array(select 'flow-run/' || id from line)) and action = 'rerun'
                """).with("id", flowRunId).list(row -> row.getString("who"));
    }
}
