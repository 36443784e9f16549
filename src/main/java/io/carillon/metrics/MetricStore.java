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
        return tx.list(
                        """
                        select (select count(*) from node where lease_until > now()),
                               (select greatest(0, date_part('epoch', now() - min(next_at))) from job_schedule),
                               count(*) filter (where state <> 'idle' and pid <> pg_backend_pid()),
                               count(*) filter (where state = 'idle' or pid = pg_backend_pid()),
                               (select count(*) from alert where closed_at is null and resolved_at is null),
                               (select count(*) from alert_delivery where state = 'pending' and error is not null)
                        from pg_stat_activity where application_name = $1
                        """,
                        row -> new Figures(
                                row.getLong(0),
                                row.getDouble(1),
                                row.getLong(2),
                                row.getLong(3),
                                row.getLong(4),
                                row.getLong(5)),
                        Database.sessionName(nodeId))
                .map(rows -> rows.get(0));
    }
}
