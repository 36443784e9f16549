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
import java.util.stream.IntStream;

/** Nodes and their leases. A renewal or an eviction is one statement, so a node that freezes holds no lock there. */
public final class LeaseStore {
    /** A node sends nothing once this long has passed since it last asked for a renewal that succeeded. */
    public static final Duration LEASE = Duration.ofSeconds(3);

    /**
     * Renews only if the database is the one that the node knows, and its clock has run on evenly. The shared row is
     * passed over while locked, so that no renewal waits behind another, or behind whoever changes the installation.
     */
    private static final String RENEW = """
            with found as materialized (
                select i.*, me.id is not null as member, now, lease,
                    i.identity is null as unclaimed,
                    coalesce(i.identity <> database_identity(), false) as copied,
                    coalesce(i.timeline <> database_timeline(), false) as branched,
                    now between alive_at - interval '1 s' and alive_at + #{outage}::bigint * interval '1 ms'
                        or coalesce(now between me.lease_until - lease and me.lease_until, false) as continuous
                from installation i left join node me on me.id = #{id},
                    (select clock_timestamp() as now, #{lease}::bigint * interval '1 ms' as lease) present),
            renewed as (
                update node set beat = beat + 1, lease_until = now + lease,
                    sends_until = greatest(sends_until, now - clock_ahead_ms * interval '1 ms' + lease),
                    doubts_clock = now > #{doubtAfter}
                from found
                where id = #{id} and continuous and not (unclaimed or copied or branched) and pulse >= #{pulse}
                returning beat),
            alive as (
                update installation set alive_at = (select now from found), pulse = pulse + 1
                where only_row = (select only_row from installation where exists (select from renewed) for update skip locked))
            select found.*, peers.*, (select beat from renewed) as beat,
                (select count(*)::int from slice where owner = #{id}) as owned,
                (select count(*)::int from slice where owner is null) as free,
                (select last_value from run_id) as last_run_id
            from found, lateral (
                select array_agg(id) as ids, array_agg(beat) as beats, array_agg(lease_until < now - lease) as long_gone,
                    not coalesce(bool_or(doubts_clock), false) as agreed,
                    (count(*) filter (where settled))::int as nodes,
                    coalesce(bool_or(settled and id = #{id}), false) as settled
                from (select *, started_at not between now - interval '2 s' and now as settled from node) n) peers
            """;

    /** A node whose counter stands still at {@code beat}: for a whole lease, or only for a renewal or more. */
    public record Silent(String id, long beat, boolean forWholeLease) {}

    /** {@code hadSessions}: some of its sessions were still open, and were ended. */
    public record Evicted(String id, String name, boolean hadSessions) {}

    private LeaseStore() {}

    /** The row has no lease until it is renewed. {@code beat} goes on from the last, so that no peer sees one twice. */
    public static Future<?> join(Tx tx, String nodeId, String name, String url, long beat) {
        tx.tellAll(Topic.CLUSTER);
        return tx.sql("""
                        insert into node (id, name, url, beat, lease_until, doubts_clock)
                        values (#{id}, #{name}, #{url}, #{beat}, clock_timestamp(), true) on conflict (id) do nothing
                        """)
                .with("id", nodeId)
                .with("name", name)
                .with("url", url)
                .with("beat", beat)
                .execute();
    }

    /**
     * Extends the lease of a node that has not been evicted, however long ago it ran out.
     *
     * @param outage the longest gap between the cluster's renewals that counts as none
     * @param timeOfDay by the node's own machine
     */
    public static Future<Renewal> renew(Tx tx, String nodeId, long seenPulse, Duration outage, Instant timeOfDay) {
        return tx.sql(RENEW)
                .with("id", nodeId)
                .with("lease", LEASE.toMillis())
                .with("outage", outage.toMillis())
                .with("doubtAfter", timeOfDay.plus(Tx.LARGE_JUMP))
                .with("pulse", seenPulse)
                .one(row -> renewal(row, nodeId));
    }

    /**
     * Removes those of the nodes whose counters have still not moved, ends their sessions, and frees their slices. One
     * that has no session left has most likely crashed, and need not have been silent for a whole lease. If it lives
     * after all, it may send until its lease ends, which the slices' {@code sent_until} allows for. Edits would wait
     * as long, so one that has yet to take an edit, which may have been acknowledged, is given its whole lease.
     */
    public static Future<List<Evicted>> evict(Tx tx, List<Silent> silent) {
        return tx.sql("""
                        with evicted as (
                            select e.* from (
                                select array_agg(id) as ids, array_agg(beat) as beats
                                from unnest(#{ids}::text[], #{beats}::bigint[], #{whole}::boolean[]) silent(id, beat, whole)
                                where whole or not exists (select from pg_stat_activity where application_name = #{prefix}::text || silent.id)
                                    and not exists (select from job_change join slice on slice.id = job_id % 32 where owner = silent.id)
                                having count(*) > 0) gone, evict_nodes(ids, beats, #{prefix}) e),
                        noted as (update node_process p set sessions_closed = not had_sessions from evicted e where p.node_id = e.node_id)
                        select * from evicted
                        """)
                .with("ids", Columns.texts(silent, Silent::id))
                .with("beats", Columns.longs(silent, Silent::beat))
                .with("whole", Columns.flags(silent, Silent::forWholeLease))
                .with("prefix", Database.SESSION_PREFIX)
                .list(row -> {
                    tx.tellAll(Topic.CLUSTER);
                    return new Evicted(
                            row.getString("node_id"), row.getString("node_name"), row.getBoolean("had_sessions"));
                });
    }

    /** Removes a node that has released its slices. */
    public static Future<?> leave(Tx tx, String nodeId) {
        tx.tellAll(Topic.CLUSTER);
        return tx.sql("delete from node where id = #{id}").with("id", nodeId).execute();
    }

    /**
     * Ends the node's sessions that have done nothing for so long, since the server may not know that they were dropped:
     * those that may hold locks, or with {@code idleToo} all.
     */
    public static Future<?> endStaleSessions(Tx tx, String nodeId, Duration untouched, boolean idleToo) {
        return tx.sql("""
                        select pg_terminate_backend(pid) from pg_stat_activity
                        where datname = current_database() and usename = session_user and application_name = #{name}
                          and (#{idleToo} or state <> 'idle') and pid <> pg_backend_pid()
                          and state_change < clock_timestamp() - #{millis}::bigint * interval '1 ms'
                        """)
                .with("name", Database.sessionName(nodeId))
                .with("millis", untouched.toMillis())
                .with("idleToo", idleToo)
                .execute();
    }

    /** The statement that keeps a running node's other sessions off a database that it would not renew on. */
    public static String requireKnownDatabase(long seenPulse) {
        return "select require_known_database(" + seenPulse + ")";
    }

    private static Renewal renewal(Row row, String nodeId) {
        return new Renewal(
                row.getLong("beat"),
                row.getBoolean("member"),
                row.getBoolean("continuous"),
                new Renewal.Clock(
                        Rows.instant(row, "now"),
                        Rows.instant(row, "alive_at"),
                        row.getLong("clock_ahead_ms"),
                        Rows.instantOrNull(row, "clock_doubted_at"),
                        row.getBoolean("agreed"),
                        row.getLong("clock_lost_ms")),
                new Renewal.Lineage(
                        row.getLong("pulse"),
                        row.getBoolean("unclaimed"),
                        row.getBoolean("copied"),
                        row.getBoolean("branched")),
                row.getBoolean("held"),
                row.getBoolean("restored"),
                Rows.instant(row, "misfire_before").truncatedTo(ChronoUnit.MILLIS),
                Rows.instant(row, "back_at"),
                peers(row, nodeId),
                row.getInteger("nodes"),
                row.getBoolean("settled"),
                row.getInteger("owned"),
                row.getInteger("free"),
                row.getLong("last_run_id"));
    }

    private static List<Renewal.Peer> peers(Row row, String nodeId) {
        String[] ids = row.getArrayOfStrings("ids");
        Long[] beats = row.getArrayOfLongs("beats");
        Boolean[] longGone = row.getArrayOfBooleans("long_gone");
        return IntStream.range(0, ids == null ? 0 : ids.length)
                .filter(i -> !ids[i].equals(nodeId))
                .mapToObj(i -> new Renewal.Peer(ids[i], beats[i], longGone[i]))
                .toList();
    }
}
