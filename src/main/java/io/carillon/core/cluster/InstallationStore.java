package io.carillon.core.cluster;

import io.carillon.core.job.AlertRules;
import io.carillon.core.trouble.TroubleStore;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What all nodes agree on. */
public final class InstallationStore {
    /** Well within a lease, and the shortest gap in renewals that counts as an outage. */
    private static final Duration LONGEST_SILENT_LOCK = Duration.ofSeconds(2);

    private InstallationStore() {}

    /** Locks the installation's row, in a way that a node which freezes cannot keep up. */
    public static Future<?> lock(Tx tx) {
        return tx.endIfIdleFor(LONGEST_SILENT_LOCK)
                .compose(limited -> tx.command("select from installation for update"));
    }

    /** Stores the chosen zone; with none, keeps the stored one, or else takes the host's. */
    public static Future<ZoneId> settleZone(Tx tx, @Nullable ZoneId chosen, ZoneId host) {
        return tx.sql("update installation set zone = coalesce(#{chosen}, zone, #{host}) returning zone")
                .with("chosen", chosen == null ? null : chosen.getId())
                .with("host", host.getId())
                .one(row -> ZoneId.of(row.getString("zone")));
    }

    /** Holds all firing. Gives whether it was going on. */
    public static Future<Boolean> hold(Tx tx) {
        tx.tellAll(Topic.CLUSTER);
        return tx.sql("update installation set held = true where not held")
                .execute()
                .map(changed -> changed > 0);
    }

    /** Ends a hold, and gives whether there was one. What it left more than {@code threshold} late is a misfire. */
    public static Future<Boolean> release(Tx tx, Duration threshold) {
        tx.tellAll(Topic.CLUSTER);
        return tx.now()
                .compose(now -> tx.sql("""
                                update installation set held = false, restored = false, misfire_before = #{late} where held
                                """).with("late", now.minus(threshold)).execute())
                .compose(changed -> TroubleStore.keep(tx, AlertRules.Event.RESTORE, List.of())
                        .map(changed > 0));
    }

    public static Future<Optional<String>> adminTokenHash(Tx tx) {
        return tx.sql("select admin_token_hash from installation where admin_token_hash is not null")
                .first(row -> row.getString("admin_token_hash"));
    }

    /** Without {@code replace}, only if there is none. Gives whether it was stored. */
    public static Future<Boolean> setAdminTokenHash(Tx tx, String hash, boolean replace) {
        tx.tellAll(Topic.ACCESS);
        return tx.sql("update installation set admin_token_hash = #{hash} where #{replace} or admin_token_hash is null")
                .with("hash", hash)
                .with("replace", replace)
                .execute()
                .map(changed -> changed > 0);
    }

    public static Future<ClusterView> cluster(Tx tx) {
        return tx.sql("""
                        select id, name, url, started_at, lease_until > now() as alive,
                               array(select slice.id from slice where owner = node.id order by 1) as slices
                        from node order by started_at
                        """)
                .list(InstallationStore::member)
                .compose(nodes -> tx.sql("select zone, held, restored, clock_ahead_ms, now() as now from installation")
                        .one(row -> new ClusterView(
                                row.getString("zone"),
                                row.getBoolean("held"),
                                row.getBoolean("restored"),
                                Rows.instant(row, "now").minusMillis(row.getLong("clock_ahead_ms")),
                                row.getLong("clock_ahead_ms"),
                                nodes,
                                Slices.COUNT
                                        - nodes.stream()
                                                .filter(ClusterView.Member::alive)
                                                .mapToInt(node -> node.slices().size())
                                                .sum())));
    }

    private static ClusterView.Member member(Row row) {
        return new ClusterView.Member(
                row.getString("id"),
                row.getString("name"),
                row.getString("url"),
                Rows.instant(row, "started_at"),
                row.getBoolean("alive"),
                List.of(row.getArrayOfIntegers("slices")));
    }
}
