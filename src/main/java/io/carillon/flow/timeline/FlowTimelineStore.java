package io.carillon.flow.timeline;

import io.carillon.flow.run.FlowStepStore;
import io.carillon.input.Durations;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a timeline is worked out from. */
public final class FlowTimelineStore {
    private static final int RUNS_REMEMBERED = 10;

    /** The deadline that the flow's alert rules, or its group's, give. A run for a past instant has none. */
    private static final String DEADLINES = """
            select r.id, alert_rules(g.alerts, job.spec) ->> 'deadline' as deadline
            from flow_run r join job on job.id = r.flow_id join job_group g on g.id = job.group_id
            where alert_rules(g.alerts, job.spec) ->> 'deadline' is not null and job.spec -> 'schedule' is not null
              and r.trigger not in ('backfill', 'rerun') and
            """;

    private FlowTimelineStore() {}

    /** The median time of each step, by name, over the flow's latest runs that succeeded. */
    public static Future<Map<String, Duration>> usual(Tx tx, long flowId) {
        return tx.sql("""
                with latest as (select id, version_id, steps from flow_run
                                where flow_id = #{flow} and state = 'succeeded' order by id desc limit #{runs}::int),
                names as materialized (
                    select v.id as version_id, step ->> 'name' as name, (number - 1)::int as position
                    from flow_version v, jsonb_array_elements(definition -> 'steps') with ordinality listed(step, number)
                    where v.id = any(array(select version_id from latest)))
                select name, (percentile_disc(0.5) within group (order by date_part('epoch', took) * 1000))::bigint as ms
                from latest join names using (version_id),
                     lateral (select ended_at - started_at as took from flow_step
                              where flow_run_id = latest.id and position = names.position limit 1) step
                where took is not null and substr(steps, position + 1, 1) = 's' group by name
                """)
                .with("flow", flowId)
                .with("runs", RUNS_REMEMBERED)
                .list(row -> Map.entry(row.getString("name"), Duration.ofMillis(row.getLong("ms"))))
                .map(FlowStepStore::toMap);
    }

    /** How long after its scheduled instant the flow run is to have succeeded, if it has a deadline. */
    public static Future<Optional<Duration>> deadline(Tx tx, long flowRunId) {
        return tx.sql(DEADLINES + "r.id = #{id}")
                .with("id", flowRunId)
                .first(row -> Durations.parse(row.getString("deadline")));
    }

    /** The runs under way that have a deadline, oldest first. */
    static Future<List<Long>> watched(Tx tx) {
        return tx.sql(DEADLINES + "r.state in ('running', 'paused')  order by r.id")
                .list(row -> row.getLong("id"));
    }
}
