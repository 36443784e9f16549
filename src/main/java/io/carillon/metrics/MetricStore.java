package io.carillon.metrics;

import io.carillon.platform.db.Database;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;

/** The figures for monitoring that only the database knows. */
public final class MetricStore {
    /**
     * Connections are this node's; the rest is the whole installation's.
     *
     * @param scheduleLagSeconds how long the oldest instant that no node has read has been due
     * @param failingDeliveries alert messages that wait to be tried again
     */
    public record Figures(
            long nodes,
            double scheduleLagSeconds,
            long busyConnections,
            long idleConnections,
            long openAlerts,
            long failingDeliveries) {}

    private MetricStore() {}

    public static Future<Figures> read(Tx tx, String nodeId) {
        return tx.sql("""
                        select (select count(*) from node where lease_until > now()) as nodes,
                               (select greatest(0, date_part('epoch', now() - min(next_at))) from job_schedule) as lag,
                               count(*) filter (where state <> 'idle' and pid <> pg_backend_pid()) as busy,
                               count(*) filter (where state = 'idle' or pid = pg_backend_pid()) as idle,
                               (select count(*) from alert where closed_at is null and resolved_at is null) as alerts,
                               (select count(*) from alert_delivery where state = 'pending' and error is not null) as failing
                        from pg_stat_activity where application_name = #{session}
                        """)
                .with("session", Database.sessionName(nodeId))
                .one(row -> new Figures(
                        row.getLong("nodes"),
                        row.getDouble("lag"),
                        row.getLong("busy"),
                        row.getLong("idle"),
                        row.getLong("alerts"),
                        row.getLong("failing")));
    }
}
