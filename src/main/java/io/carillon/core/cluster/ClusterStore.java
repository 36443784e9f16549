package io.carillon.core.cluster;

import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Database;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Nodes, their leases and their slices. Lease statements commit by themselves, so a frozen node holds no lock there. */
public final class ClusterStore {
    /**
     * What a renewal found.
     *
     * @param nodes those with a valid lease that have settled
     * @param settled this node joined long enough ago to have finished its start
     * @param owned how many slices the database says that this node has
     * @param expired whether some node's lease has run out
     */
    public record Renewal(
            Instant now,
            boolean held,
            Instant misfireBefore,
            Instant backAt,
            int nodes,
            boolean settled,
            int owned,
            int free,
            boolean expired) {}

    private ClusterStore() {}

    public static Future<Void> join(Tx tx, String nodeId, String name, String url, Duration lease) {
        tx.tellAll(Topic.CLUSTER);
        return tx.sql("""
                        insert into node (id, name, url, lease_until)
                        values (#{id}, #{name}, #{url}, clock_timestamp() + #{lease}::bigint * interval '1 ms')
                        """)
                .with("id", nodeId)
                .with("name", name)
                .with("url", url)
                .with("lease", lease.toMillis())
                .list(row -> row)
                .mapEmpty();
    }

    /**
     * Extends a lease that has not run out; empty if it has. If no node renewed for longer than {@code outage}, notes that
     * an outage ends now, and that what it left more than {@code threshold} late is a misfire.
     */
    public static Future<Optional<Renewal>> renew(
            Tx tx, String nodeId, Duration lease, Duration outage, Duration threshold) {
        return tx.first("""
                        with renewed as (
                            update node set lease_until = clock_timestamp() + $2::bigint * interval '1 ms'
                            where id = $1 and lease_until > clock_timestamp()
                            returning id)
                        update installation set
                            alive_at = now(),
                            back_at = case when alive_at < now() - $3::bigint * interval '1 ms' then now() else back_at end,
                            misfire_before = case when alive_at < now() - $3::bigint * interval '1 ms'
                                then now() - $4::bigint * interval '1 ms' else misfire_before end
                        where exists (select from renewed)
                        returning held, misfire_before, back_at,
                            (select count(*)::int from node where lease_until > now() and started_at < now() - interval '2 s') as nodes,
                            (select started_at < now() - interval '2 s' from node where id = $1) as settled,
                            (select count(*)::int from slice where owner = $1) as owned,
                            (select count(*)::int from slice where owner is null) as free,
                            exists (select from node where lease_until <= now()) as expired,
                            clock_timestamp() as now
                        """, ClusterStore::renewal, nodeId, lease.toMillis(), outage.toMillis(), threshold.toMillis());
    }

    /** Removes the nodes whose lease has run out, and frees their slices. Gives their names. */
    public static Future<List<String>> evictExpired(Tx tx) {
        return tx.execute("""
                        select pg_terminate_backend(pid) from pg_stat_activity
                        where datname = current_database() and usename = current_user and pid <> pg_backend_pid()
                          and application_name in (select $1 || id from node where lease_until <= clock_timestamp())
                        """, Database.SESSION_PREFIX).compose(ended -> remove(tx, null));
    }

    /** Removes a node that sends nothing any more, and frees its slices. */
    public static Future<Void> leave(Tx tx, String nodeId) {
        return remove(tx, nodeId).mapEmpty();
    }

    /** Frees all of a node's slices but those kept. It must have stopped sending for them. */
    public static Future<Void> release(Tx tx, String nodeId, HeldSlices kept) {
        tx.tellAll(Topic.CLUSTER);
        return tx.execute("""
                        update slice set owner = null, epoch = nextval('slice_epoch'),
                            sent_until = case when sending then greatest(sent_until, clock_timestamp()) else sent_until end
                        where id in (select id from slice where owner = $1 and epoch <> all($2) order by id for update)
                        """, nodeId, epochs(kept)).mapEmpty();
    }

    /** Takes up to {@code count} free slices. The lock on the node's row keeps an eviction from missing them. */
    public static Future<HeldSlices> claim(Tx tx, String nodeId, int count, boolean sending) {
        return tx.list(
                        """
                        with me as materialized (select id from node where id = $1 for key share),
                        free as materialized (
                            select id from slice where owner is null and exists (select from me) order by id limit $2::int for update)
                        update slice set owner = $1, epoch = nextval('slice_epoch'), sending = $3
                        from free where slice.id = free.id
                        returning slice.id, epoch, sent_until
                        """,
                        row -> new HeldSlices.Grant(
                                row.getInteger("id"), row.getLong("epoch"), Rows.instant(row, "sent_until")),
                        nodeId,
                        count,
                        sending)
                .map(grants -> HeldSlices.of(grants.stream()));
    }

    /** Takes the row locks that keep edits and other owners out. Gives the slices that are still held. */
    public static Future<HeldSlices> lock(Tx tx, HeldSlices tenure) {
        return stillHeld(tx, tenure, "select epoch from slice where epoch = any($1) order by id for no key update");
    }

    /** Keeps the slices from changing owner until the transaction ends, and nothing else. Gives those still held. */
    public static Future<HeldSlices> fence(Tx tx, HeldSlices tenure) {
        return stillHeld(tx, tenure, "select epoch from slice where epoch = any($1) order by id for key share");
    }

    /** Holds all firing, or releases it; what the hold left more than {@code threshold} late is then a misfire. */
    public static Future<Boolean> hold(Tx tx, boolean held, Duration threshold) {
        tx.tellAll(Topic.CLUSTER);
        return tx.execute("""
                        update installation set held = $1,
                            misfire_before = case when $1 then misfire_before else now() - $2::bigint * interval '1 ms' end
                        where held <> $1
                        """, held, threshold.toMillis()).map(changed -> changed > 0);
    }

    /** Two statements, so that the second sees the slices of a claim that the first had to wait for. */
    private static Future<List<String>> remove(Tx tx, @Nullable String leaving) {
        record Removed(String id, String name, Instant sentUntil) {}
        tx.tellAll(Topic.CLUSTER);
        return tx.list(
                        """
                        delete from node where case when $1::text is null then lease_until <= clock_timestamp() else id = $1 end
                        returning id, name, least(lease_until, clock_timestamp()) as sent_until
                        """,
                        row -> new Removed(row.getString("id"), row.getString("name"), Rows.instant(row, "sent_until")),
                        leaving)
                .compose(nodes -> tx.execute(
                                """
                                update slice set owner = null, epoch = nextval('slice_epoch'),
                                    sent_until = case when sending then greatest(slice.sent_until, gone.sent_until) else slice.sent_until end
                                from unnest($1::text[], $2::timestamptz[]) gone(id, sent_until)
                                where slice.owner = gone.id
                                  and slice.id in (select id from slice where owner = any($1) order by id for update)
                                """, Columns.texts(nodes, Removed::id), Columns.instants(nodes, Removed::sentUntil))
                        .map(nodes.stream().map(Removed::name).toList()));
    }

    private static Future<HeldSlices> stillHeld(Tx tx, HeldSlices tenure, String locking) {
        return tx.list(locking, row -> row.getLong("epoch"), epochs(tenure))
                .map(held ->
                        HeldSlices.of(tenure.grants().values().stream().filter(grant -> held.contains(grant.epoch()))));
    }

    public static Object slices(HeldSlices tenure) {
        return Columns.ints(tenure.grants().values(), HeldSlices.Grant::slice);
    }

    private static Object epochs(HeldSlices tenure) {
        return Columns.longs(tenure.grants().values(), HeldSlices.Grant::epoch);
    }

    private static Renewal renewal(Row row) {
        return new Renewal(
                Rows.instant(row, "now"),
                row.getBoolean("held"),
                Rows.instant(row, "misfire_before").truncatedTo(ChronoUnit.MILLIS),
                Rows.instant(row, "back_at"),
                row.getInteger("nodes"),
                row.getBoolean("settled"),
                row.getInteger("owned"),
                row.getInteger("free"),
                row.getBoolean("expired"));
    }
}
