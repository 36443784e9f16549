package io.carillon.engine.recovery;

import io.carillon.core.cluster.InstallationStore;
import io.carillon.core.cluster.Renewal;
import io.carillon.core.job.AlertRules;
import io.carillon.core.trouble.Trouble;
import io.carillon.core.trouble.TroubleStore;
import io.carillon.input.Phrase;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Which database the cluster is on, and how far its ids have come. */
final class RecoveryStore {
    static final Phrase RESTORED = Phrase.of("cluster.restored");

    /** Past any pulse or epoch that a node can have seen in the time that was lost. */
    private static final long LEAP = 1_000_000_000;

    /** An executor that claims an id further ahead than this is wrong, and must not use up the sequence. */
    private static final long FURTHEST_ID = 1L << 40;

    private static final Duration LONGEST_SILENT_LOCK = Duration.ofSeconds(10);

    private RecoveryStore() {}

    static Future<?> claim(Tx tx) {
        return tx.sql("""
                        update installation set identity = database_identity(), timeline = database_timeline()
                        where identity is null
                        """).execute();
    }

    /**
     * Makes this the cluster's database and ends every lease in it, unless another node has since {@code seen}. Any run
     * that is due by now may have been sent.
     */
    static Future<Boolean> takeOn(Tx tx, Renewal.Lineage seen, long highestPulse, boolean restored) {
        return tx.endIfIdleFor(LONGEST_SILENT_LOCK)
                .compose(limited -> tx.sql("""
                                update installation set identity = database_identity(), timeline = database_timeline(),
                                    pulse = greatest(pulse, #{highest}) + #{leap},
                                    held = held or #{restored}, restored = restored or #{restored}
                                where pulse < #{seen}::bigint + #{leap}
                                """)
                        .with("highest", highestPulse)
                        .with("leap", LEAP)
                        .with("restored", restored)
                        .with("seen", seen.pulse())
                        .execute())
                .compose(changed -> changed == 0
                        ? Future.succeededFuture(false)
                        : endLeases(tx)
                                .compose(ended -> restored ? alert(tx) : Future.succeededFuture())
                                .map(true));
    }

    /** Waits a while for any other node that is taking the database on. Fails if that one still is. */
    static Future<?> takeTurn(Tx tx, Duration patience) {
        return tx.command("set local lock_timeout = " + patience.toMillis())
                .compose(set -> tx.sql(
                                "select pg_advisory_lock(hashtext('carillon recovery in ' || current_schema()), 0)")
                        .execute());
    }

    static Future<?> endTurn(Tx tx) {
        return tx.sql("select pg_advisory_unlock_all()").execute();
    }

    /** Keeps the other nodes from taking it on until the transaction ends. */
    static Future<Boolean> isYetToTakeOn(Tx tx, Renewal.Lineage seen) {
        return tx.endIfIdleFor(LONGEST_SILENT_LOCK)
                .compose(
                        limited -> tx.sql("select from installation where pulse < #{seen}::bigint + #{leap} for update")
                                .with("seen", seen.pulse())
                                .with("leap", LEAP)
                                .execute())
                .map(rows -> rows > 0);
    }

    /** Keeps the hold from being released until the transaction ends. */
    static Future<Boolean> isStillRestored(Tx tx) {
        return InstallationStore.lock(tx)
                .compose(locked -> tx.sql("select restored from installation").one(row -> row.getBoolean("restored")));
    }

    static Future<?> moveIdsPast(Tx tx, long id) {
        return tx.sql("""
                        select setval('run_id', #{id}) from run_id
                        where #{id}::bigint between last_value and last_value + #{furthest}
                        """).with("id", id).with("furthest", FURTHEST_ID).execute();
    }

    /** Twice what the gap would have used, at the higher of the rates of the last minute and the last day before it. */
    static Future<Long> estimateLastId(Tx tx, Instant knownUntil, Duration gap) {
        return tx.sql("""
                        select last_value + 1000 + least(500000000, 2 * #{seconds}::bigint * greatest(
                            (select count(*) / 60.0 from run where scheduled_at > #{until}::timestamptz - interval '1 minute'),
                            (select sum(succeeded + failed + stopped) / 86400.0 from group_hour
                             where hour > #{until}::timestamptz - interval '1 day')))::bigint as id
                        from run_id
                        """)
                .with("seconds", gap.toSeconds())
                .with("until", knownUntil)
                .one(row -> row.getLong("id"));
    }

    private static Future<?> endLeases(Tx tx) {
        tx.tellAll(Topic.CLUSTER);
        return tx.sql("select setval('slice_epoch', last_value + #{leap}) from slice_epoch")
                .with("leap", LEAP)
                .execute()
                .compose(leapt -> tx.now())
                .compose(now -> tx.sql("""
                                with nodes as (delete from node returning sends_until)
                                update slice set owner = null, epoch = nextval('slice_epoch'),
                                    sent_until = greatest(sent_until, #{now}, (select max(sends_until) from nodes))
                                """).with("now", now).execute());
    }

    private static Future<Void> alert(Tx tx) {
        return TroubleStore.keep(
                tx, AlertRules.Event.RESTORE, List.of(Trouble.ofInstallation(AlertRules.Event.RESTORE, RESTORED)));
    }
}
