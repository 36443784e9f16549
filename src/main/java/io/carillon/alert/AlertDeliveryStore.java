package io.carillon.alert;

import io.carillon.alert.AlertDelivery.Destination;
import io.carillon.core.run.Reasons;
import io.carillon.input.Phrase;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The queue of messages. A destination has at most two pending: one being tried, and one that gathers news. */
public final class AlertDeliveryStore {
    /** Pending deliveries that nothing earlier holds up, each with when it may be tried. */
    private static final String READY = """
            select d.id, d.channel, case
                when d.claimed_by is not null
                     and not exists (select from node where id = d.claimed_by and lease_until > now()) then now()
                when d.attempts > 0 then d.next_at
                else greatest(d.next_at, coalesce(i.millis, 0) * interval '1 ms' + (
                    select max(ended_at) from alert_delivery e where (e.channel, e.recipient) = (d.channel, d.recipient)))
                end as at
            from alert_delivery d left join unnest(#{channels}::text[], #{intervals}::bigint[]) i(channel, millis) using (channel)
            where d.state = 'pending' and d.channel <> all(#{busy}::text[])
              and not exists (select from alert_delivery e
                              where e.state = 'pending' and (e.channel, e.recipient) = (d.channel, d.recipient) and e.id < d.id)
            """;

    /** Leaves out logs and reasons, which a list does not show and which make a row large. */
    private static final String BRIEF = """
            select id, channel, recipient, total, state, attempts, error, error_code, created_at, next_at, ended_at,
                   (select jsonb_agg(piece - 'reasonCode' || '{"log": "", "reason": ""}' order by place)
                    from jsonb_array_elements(news) with ordinality n(piece, place)) as news
            from alert_delivery
            """;

    /** The next delivery of a channel, and how long until it may be tried. */
    public record Next(long id, Duration after) {
        public boolean isDue() {
            return after.toMillis() <= 0;
        }
    }

    private AlertDeliveryStore() {}

    /** Adds news to each destination's gathering message, and gives those messages' ids. */
    static Future<Map<Destination, Long>> add(Tx tx, Map<Destination, List<AlertNews>> news, Duration gather) {
        var entries = news.entrySet();
        return tx.sql("""
                        insert into alert_delivery as d (channel, recipient, news, total, next_at)
                        select channel, recipient, news::jsonb, total, now() + #{gather}::bigint * interval '1 ms'
                        from unnest(#{channels}::text[], #{recipients}::text[], #{news}::text[], #{totals}::bigint[]) n(channel, recipient, news, total)
                        on conflict (channel, recipient) where attempts = 0 do update set total = d.total + excluded.total,
                            news = jsonb_path_query_array(d.news || excluded.news, '$[0 to %d]')
                        returning id, channel, recipient
                        """.formatted(AlertDelivery.MAX_NEWS - 1))
                .with("channels", Columns.texts(entries, entry -> entry.getKey().channel()))
                .with(
                        "recipients",
                        Columns.texts(entries, entry -> entry.getKey().recipient()))
                .with(
                        "news",
                        Columns.json(
                                entries,
                                entry -> entry.getValue().stream()
                                        .limit(AlertDelivery.MAX_NEWS)
                                        .map(AlertNews::stored)
                                        .toList()))
                .with("totals", Columns.longs(entries, entry ->
                        (long) entry.getValue().size()))
                .with("gather", gather.toMillis())
                .list(row -> Map.entry(destination(row), row.getLong("id")))
                .map(ids -> ids.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /** One for each channel that is not busy. {@code intervals} is each channel's least time between messages. */
    static Future<List<Next>> next(Tx tx, Map<String, Duration> intervals, Collection<String> busy) {
        return tx.sql(
                        "select distinct on (channel) id, ceil(date_part('epoch', at - now()) * 1000)::bigint as wait from ("
                                + READY + ") ready order by channel, at, id")
                .with("channels", Columns.texts(intervals.entrySet(), Map.Entry::getKey))
                .with(
                        "intervals",
                        Columns.longs(
                                intervals.entrySet(), entry -> entry.getValue().toMillis()))
                .with("busy", Columns.texts(busy, name -> name))
                .list(row -> new Next(row.getLong("id"), Duration.ofMillis(row.getLong("wait"))));
    }

    static Future<List<AlertDelivery>> claim(Tx tx, List<Long> ids, String nodeId, Duration hold) {
        if (ids.isEmpty()) {
            return Future.succeededFuture(List.of());
        }
        return tx.sql("""
                update alert_delivery set attempts = attempts + 1, claimed_by = #{node}, next_at = now() + #{hold}::bigint * interval '1 ms'
                where id = any(#{ids}) and state = 'pending' returning *
                """)
                .with("ids", Columns.longs(ids))
                .with("node", nodeId)
                .with("hold", hold.toMillis())
                .list(AlertDeliveryStore::delivery);
    }

    static Future<Integer> sent(Tx tx, AlertDelivery claimed) {
        return tx.sql("update alert_delivery set state = 'sent', claimed_by = null, error = null, error_code = null,"
                        + " ended_at = now() where id = #{id}")
                .with("id", claimed.id())
                .execute();
    }

    /** Gives up if there is no {@code wait}. Does nothing if another node has taken the delivery over. */
    static Future<Integer> failed(Tx tx, AlertDelivery claimed, Phrase error, @Nullable Duration wait) {
        return tx.sql("""
                update alert_delivery set claimed_by = null, error = #{error}, error_code = #{errorCode}::jsonb,
                    next_at = now() + coalesce(#{wait}::bigint, 0) * interval '1 ms',
                    state = case when #{wait} is null then 'failed' else state end, ended_at = case when #{wait} is null then now() end
                where id = #{id} and attempts = #{attempts} and state = 'pending'
                """)
                .with("id", claimed.id())
                .with("attempts", claimed.attempts())
                .with("error", Reasons.text(error))
                .with("wait", wait == null ? null : wait.toMillis())
                .with("errorCode", Reasons.stored(error))
                .execute();
    }

    /** Cuts short the back-off of a channel's deliveries. */
    public static Future<Integer> hurry(Tx tx, String channel) {
        return tx.sql(
                        "update alert_delivery set next_at = now() where channel = #{channel} and state = 'pending' and claimed_by is null")
                .with("channel", channel)
                .execute();
    }

    public static Future<Integer> abandon(Tx tx, String channel, Phrase reason) {
        return tx.sql("""
                update alert_delivery set state = 'failed', error = #{error}, error_code = #{errorCode}::jsonb, claimed_by = null, ended_at = now(),
                    attempts = greatest(attempts, 1)
                where channel = #{channel} and state = 'pending'
                """)
                .with("channel", channel)
                .with("error", Reasons.text(reason))
                .with("errorCode", Reasons.stored(reason))
                .execute();
    }

    static Future<Integer> purge(Tx tx, Duration retention) {
        return tx.sql("delete from alert_delivery where ended_at < now() - #{retention}::bigint * interval '1 s'")
                .with("retention", retention.toSeconds())
                .execute();
    }

    /** Newest first. */
    static Future<Page<AlertDelivery>> list(
            Tx tx, @Nullable String channel, AlertDelivery.@Nullable State state, Paging paging) {
        Where where = new Where()
                .and("channel = ?", channel)
                .and("state = ?", AlertStore.word(state))
                .and("id < ?", paging.after(Long::valueOf));
        String sql = BRIEF + "where" + where + "order by id desc limit " + where.bind(paging.rows());
        return tx.sql(sql)
                .with(where)
                .list(AlertDeliveryStore::delivery)
                .map(rows -> paging.page(rows, AlertDelivery::id));
    }

    /** Those that carry the latest news of an alert. */
    static Future<List<AlertDelivery>> of(Tx tx, long alertId) {
        return tx.sql(
                        BRIEF
                                + "where id in (select unnest(deliveries) from alert_told where alert_id = #{alertId}) order by id")
                .with("alertId", alertId)
                .list(AlertDeliveryStore::delivery);
    }

    private static Destination destination(Row row) {
        return new Destination(row.getString("channel"), row.getString("recipient"));
    }

    private static AlertDelivery delivery(Row row) {
        return new AlertDelivery(
                row.getLong("id"),
                destination(row),
                Rows.json(row, "news").list(AlertDelivery.MAX_NEWS, AlertNews::read),
                row.getLong("total"),
                Rows.word(row, "state", AlertDelivery.State.class),
                row.getInteger("attempts"),
                Reasons.read(row, "error", "error_code"),
                Rows.instant(row, "created_at"),
                Rows.instant(row, "next_at"),
                Rows.instantOrNull(row, "ended_at"));
    }
}
