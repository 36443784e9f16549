package io.carillon.core.cluster;

import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What all nodes agree on. */
public final class InstallationStore {
    private InstallationStore() {}

    /** Stores the chosen zone; with none, keeps the stored one, or else takes the host's. */
    public static Future<ZoneId> settleZone(Tx tx, @Nullable ZoneId chosen, ZoneId host) {
        return tx.list(
                        "update installation set zone = coalesce($1, zone, $2) returning zone",
                        row -> ZoneId.of(row.getString(0)),
                        chosen == null ? null : chosen.getId(),
                        host.getId())
                .map(rows -> rows.get(0));
    }

    public static Future<Optional<String>> adminTokenHash(Tx tx) {
        return tx.first(
                "select admin_token_hash from installation where admin_token_hash is not null",
                row -> row.getString(0));
    }

    /** Without {@code replace}, only if there is none. Gives whether it was stored. */
    public static Future<Boolean> setAdminTokenHash(Tx tx, String hash, boolean replace) {
        tx.tellAll(Topic.ACCESS);
        return tx.execute(
                        "update installation set admin_token_hash = $1 where $2 or admin_token_hash is null",
                        hash,
                        replace)
                .map(changed -> changed > 0);
    }

    public static Future<ClusterView> cluster(Tx tx) {
        return tx.list("""
                select id, name, url, started_at, lease_until > now() as alive,
                       array(select slice.id from slice where owner = node.id order by 1) as slices
                from node order by started_at
                """, InstallationStore::member)
                .compose(nodes -> tx.list(
                        "select zone, held, now() as now from installation",
                        row -> new ClusterView(
                                row.getString("zone"),
                                row.getBoolean("held"),
                                Rows.instant(row, "now"),
                                nodes,
                                Slices.COUNT
                                        - nodes.stream()
                                                .filter(ClusterView.Member::alive)
                                                .mapToInt(node -> node.slices().size())
                                                .sum())))
                .map(rows -> rows.get(0));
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
