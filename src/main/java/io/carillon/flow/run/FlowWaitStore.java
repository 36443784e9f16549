package io.carillon.flow.run;

import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What steps wait for, and the timeouts of flow runs. Whoever writes a row holds its flow run's lock. */
public final class FlowWaitStore {
    /** The position of a flow run's own timeout. */
    static final int WHOLE_RUN = -1;

    /**
     * One wait. It has one of {@code event}, {@code flowId} and {@code until}, or none if it is a flow run's timeout.
     *
     * @param businessDate that of the event or of the other flow's run
     */
    public record Watch(
            FlowStepStore.Key key,
            int groupId,
            @Nullable String event,
            @Nullable Long flowId,
            LocalDate businessDate,
            @Nullable Instant until,
            @Nullable Instant expiresAt) {}

    /** {@code message} is null if the wait's time is up, and otherwise the step's result. */
    record Over(Watch watch, @Nullable String message) {}

    /**
     * What a look at all waits found.
     *
     * @param flowRunIds some of those that have a wait that is over
     * @param nextInMs the time until the next instant that a wait ends at; null if there is none
     */
    record Look(
            List<Long> flowRunIds,
            boolean anyWaits,
            @Nullable Long nextInMs) {}

    /** What has happened by the time that the wait is looked at counts, even if its time limit has passed too. */
    private static final String OVER = """
            select * from (
                select w.*, case
                    when event is not null then (select message from flow_event e
                        where (e.group_id, e.business_date, e.name) = (w.group_id, w.business_date, w.event))
                    when flow_id is not null then (select '' from flow_run r
                        where (r.flow_id, r.business_date) = (w.flow_id, w.business_date) and state = 'succeeded' limit 1)
                    when until <= least(#{now}::timestamptz, expires_at) then '' end as message
                from flow_wait w) w
            where (message is not null or expires_at <= #{now}::timestamptz)
            """;

    private FlowWaitStore() {}

    /** All nodes are told, since any of them may have to end these waits. */
    static Future<?> put(Tx tx, List<Watch> watches) {
        if (watches.isEmpty()) {
            return Future.succeededFuture();
        }
        tx.tellAll(Topic.FLOW_WAITS);
        return tx.sql("""
                insert into flow_wait (flow_run_id, position, group_id, event, flow_id, business_date, until, expires_at)
                select * from unnest(#{runs}::bigint[], #{positions}::int[], #{groups}::int[], #{events}::text[], #{flows}::bigint[],
                                     #{dates}::text[]::date[], #{until}::timestamptz[], #{expires}::timestamptz[])
                on conflict (flow_run_id, position) do update
                set business_date = excluded.business_date, until = excluded.until, expires_at = excluded.expires_at
                """)
                .with("runs", Columns.longs(watches, watch -> watch.key().flowRunId()))
                .with("positions", Columns.ints(watches, watch -> watch.key().position()))
                .with("groups", Columns.ints(watches, Watch::groupId))
                .with("events", Columns.texts(watches, Watch::event))
                .with("flows", Columns.longs(watches, Watch::flowId))
                .with(
                        "dates",
                        Columns.texts(watches, watch -> watch.businessDate().toString()))
                .with("until", Columns.instants(watches, Watch::until))
                .with("expires", Columns.instants(watches, Watch::expiresAt))
                .execute();
    }

    static Future<?> remove(Tx tx, List<FlowStepStore.Key> keys) {
        if (keys.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.sql(
                        "delete from flow_wait where (flow_run_id, position) in (select * from unnest(#{runs}::bigint[], #{positions}::int[]))")
                .with("runs", Columns.longs(keys, FlowStepStore.Key::flowRunId))
                .with("positions", Columns.ints(keys, FlowStepStore.Key::position))
                .execute();
    }

    /** Takes no lock, which keeps an idle node cheap. */
    static Future<Look> look(Tx tx, Instant now, int limit) {
        return tx.sql("""
                select array(select distinct flow_run_id from (%s) over order by 1 limit #{limit}::int) as ids, count(*) > 0 as any,
                       ceil(date_part('epoch', min(least(until, expires_at)) - #{now}::timestamptz) * 1000)::bigint as next_in
                from flow_wait
                """.formatted(OVER))
                .with("limit", limit)
                .with("now", now)
                .one(row ->
                        new Look(List.of(row.getArrayOfLongs("ids")), row.getBoolean("any"), row.getLong("next_in")));
    }

    /** A flow run's timeout comes last, so that what happened in time still counts. */
    static Future<List<Over>> over(Tx tx, Collection<Long> flowRunIds, Instant now) {
        return tx.sql(OVER + "and flow_run_id = any(#{runs}) order by position desc")
                .with("runs", Columns.longs(flowRunIds))
                .with("now", now)
                .list(row -> new Over(watch(row), row.getString("message")));
    }

    public static Future<List<Watch>> of(Tx tx, long flowRunId) {
        return tx.sql("select * from flow_wait where flow_run_id = #{run} and position >= 0")
                .with("run", flowRunId)
                .list(FlowWaitStore::watch);
    }

    private static Watch watch(Row row) {
        return new Watch(
                FlowStepStore.key(row),
                row.getInteger("group_id"),
                row.getString("event"),
                row.getLong("flow_id"),
                row.getLocalDate("business_date"),
                Rows.instantOrNull(row, "until"),
                Rows.instantOrNull(row, "expires_at"));
    }
}
