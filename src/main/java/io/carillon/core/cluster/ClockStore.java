package io.carillon.core.cluster;

import io.carillon.core.job.AlertRules;
import io.carillon.core.trouble.Trouble;
import io.carillon.core.trouble.TroubleStore;
import io.carillon.input.Durations;
import io.carillon.input.Phrase;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;

/** What the cluster makes of the database's clock after an outage or a step. Each call needs a transaction. */
public final class ClockStore {
    /**
     * How the cluster goes on.
     *
     * @param aheadMs how much of the clock's reading is not believed
     * @param jumped that doubt is new
     * @param lostMs how far the believed time has just stepped back
     * @param missed the believed time has run on past instants that no node could fire
     */
    public record Resumption(long aheadMs, boolean jumped, long lostMs, boolean missed) {}

    private ClockStore() {}

    /**
     * Records the break that a renewal found, unless another node has. Executors' silence counts from here again, so
     * none of their times may lie in the future. Nor may the time from which a sharded fire's runs are looked for in
     * history. What is more than {@code threshold} late is a misfire.
     */
    public static Future<Boolean> resume(Tx tx, Renewal.Clock seen, Resumption next, Duration threshold) {
        return InstallationStore.lock(tx)
                .compose(locked -> tx.sql("""
                                with resumed as (
                                    update installation set alive_at = #{now}, back_at = #{now}, clock_ahead_ms = #{ahead},
                                        clock_lost_ms = clock_lost_ms + #{lost},
                                        clock_doubted_at = case when #{jumped} then #{now} when #{ahead}::bigint > 0 then clock_doubted_at end,
                                        misfire_before = case when #{missed} then #{late} else least(misfire_before, #{late}) end
                                    where alive_at = #{aliveAt} returning 1),
                                nodes as (update node set doubts_clock = true where #{jumped} and exists (select from resumed)),
                                fires as (
                                    update live_fire set created_at = '-infinity'
                                    where created_at > #{now}::timestamptz + interval '30 minutes' and exists (select from resumed)),
                                executors as (
                                    update executor set beat_at = least(beat_at, #{now}),
                                        registered_at = case when registered_at > #{now} then #{now} else registered_at end
                                    where (beat_at > #{now} or registered_at > #{now}) and exists (select from resumed))
                                select exists (select from resumed) as resumed
                                """)
                        .with("now", seen.now())
                        .with("ahead", next.aheadMs())
                        .with("lost", next.lostMs())
                        .with("jumped", next.jumped())
                        .with("missed", next.missed())
                        .with("late", seen.now().minusMillis(next.aheadMs()).minus(threshold))
                        .with("aliveAt", seen.aliveAt())
                        .one(row -> row.getBoolean("resumed")))
                .compose(resumed -> resumed && (next.jumped() || next.aheadMs() != seen.aheadMs())
                        ? alert(tx, next.aheadMs()).map(true)
                        : Future.succeededFuture(resumed));
    }

    /** Ends the doubt, and gives whether there was any. The instants that the jump passes are misfires. */
    public static Future<Boolean> believe(Tx tx, Duration threshold) {
        return InstallationStore.lock(tx)
                .compose(locked ->
                        tx.sql("""
                                update installation set clock_ahead_ms = 0, clock_doubted_at = null,
                                    misfire_before = clock_timestamp() - #{threshold}::bigint * interval '1 ms'
                                where clock_ahead_ms > 0
                                """).with("threshold", threshold.toMillis()).execute())
                .compose(changed -> changed > 0 ? alert(tx, 0).map(true) : Future.succeededFuture(false));
    }

    public static Phrase jump(long aheadMs) {
        return Phrase.of("cluster.clockJump", Durations.format(Duration.ofSeconds(Math.round(aheadMs / 1000.0))));
    }

    private static Future<Void> alert(Tx tx, long aheadMs) {
        tx.tellAll(Topic.CLUSTER);
        return TroubleStore.keep(
                tx,
                AlertRules.Event.CLOCK,
                aheadMs == 0 ? List.of() : List.of(Trouble.ofInstallation(AlertRules.Event.CLOCK, jump(aheadMs))));
    }
}
