package io.carillon.core.cluster;

import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Instant;

/** The slices, and who holds them. */
public final class ClusterStore {
    private ClusterStore() {}

    /**
     * Frees all of a node's slices but those kept. It must have stopped sending for them.
     *
     * @param latest the latest time that the node's clock has shown. That clock lags the database's, by under a second
     */
    public static Future<?> release(Tx tx, String nodeId, HeldSlices kept, Instant latest) {
        tx.tellAll(Topic.CLUSTER);
        return tx.sql("""
                        select free_slices(#{id}, #{kept},
                            greatest(#{latest}::timestamptz, least(clock_timestamp(), #{latest}::timestamptz + interval '1 s')))::text
                        """)
                .with("id", nodeId)
                .with("kept", epochs(kept))
                .with("latest", latest)
                .execute();
    }

    /** Takes up to {@code count} free slices. The lock on the node's row keeps an eviction from missing them. */
    public static Future<HeldSlices> claim(Tx tx, String nodeId, int count, boolean sending) {
        return tx.sql("""
                        with me as materialized (select id from node where id = #{id} for key share),
                        free as materialized (
                            select id from slice where owner is null and exists (select from me)
                            order by id limit #{count}::int for update)
                        update slice set owner = #{id}, epoch = nextval('slice_epoch'), sending = #{sending}
                        from free where slice.id = free.id
                        returning slice.id, epoch, sent_until
                        """)
                .with("id", nodeId)
                .with("count", count)
                .with("sending", sending)
                .list(row -> new HeldSlices.Grant(
                        row.getInteger("id"), row.getLong("epoch"), Rows.instant(row, "sent_until")))
                .map(grants -> HeldSlices.of(grants.stream()));
    }

    /** Takes the row locks that keep edits and other owners out. Gives the slices that are still held. */
    public static Future<HeldSlices> lock(Tx tx, HeldSlices slices) {
        return stillHeld(tx, slices, "select epoch from slice where epoch = any($1) order by id for no key update");
    }

    /** Keeps the slices from changing owner until the transaction ends, and nothing else. Gives those still held. */
    public static Future<HeldSlices> fence(Tx tx, HeldSlices slices) {
        return stillHeld(tx, slices, "select epoch from slice where epoch = any($1) order by id for key share");
    }

    /** Their numbers, as an array argument. */
    public static Object slices(HeldSlices slices) {
        return Columns.ints(slices.grants().values(), HeldSlices.Grant::slice);
    }

    private static Future<HeldSlices> stillHeld(Tx tx, HeldSlices slices, String locking) {
        return tx.list(locking, row -> row.getLong("epoch"), epochs(slices))
                .map(held ->
                        HeldSlices.of(slices.grants().values().stream().filter(grant -> held.contains(grant.epoch()))));
    }

    private static Object epochs(HeldSlices slices) {
        return Columns.longs(slices.grants().values(), HeldSlices.Grant::epoch);
    }
}
