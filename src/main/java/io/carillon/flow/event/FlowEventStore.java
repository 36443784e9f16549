package io.carillon.flow.event;

import io.carillon.core.fire.TextBudget;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows of events. They are purged with flow runs. */
final class FlowEventStore {
    private FlowEventStore() {}

    /**
     * A repeat changes nothing, but it too commits a write, so that its answer proves the event to be on the standby. A
     * row that was inserted rather than updated has no {@code xmax}.
     */
    static Future<FlowEvents.Posted> put(Tx tx, int groupId, FlowEvent.Post post, String by) {
        tx.tellThisNode(Topic.FLOW_WAITS);
        return tx.sql("""
                insert into flow_event as e (group_id, name, business_date, message, posted_by)
                values (#{group}, #{name}, #{date}, #{message}, #{by})
                on conflict (group_id, business_date, name) do update set message = e.message
                returning *, xmax <> 0 as duplicate
                """)
                .with("group", groupId)
                .with("name", post.name())
                .with("date", post.businessDate())
                .with("message", post.message())
                .with("by", by)
                .one(row -> new FlowEvents.Posted(event(row), row.getBoolean("duplicate")));
    }

    /** Newest first. */
    static Future<Page<FlowEvent>> list(Tx tx, int groupId, @Nullable LocalDate date, Paging paging) {
        Where where = new Where()
                .and("group_id = ?", groupId)
                .and("business_date = ?", date)
                .and("id < ?", paging.after(Long::valueOf));
        return new TextBudget(
                        "select * from flow_event where" + where + "order by id desc limit "
                                + where.bind(paging.rows()),
                        "octet_length(r.message)",
                        "order by id desc")
                .page(tx, where, FlowEventStore::event, paging, FlowEvent::id);
    }

    static Future<Optional<FlowEvent>> delete(Tx tx, int groupId, long id) {
        return tx.sql("delete from flow_event where id = #{id} and group_id = #{group} returning *")
                .with("id", id)
                .with("group", groupId)
                .first(FlowEventStore::event);
    }

    private static FlowEvent event(Row row) {
        return new FlowEvent(
                row.getLong("id"),
                row.getString("name"),
                row.getLocalDate("business_date"),
                row.getString("message"),
                row.getString("posted_by"),
                Rows.instant(row, "posted_at"));
    }
}
