package io.carillon.engine.dispatch;

import io.carillon.core.cluster.ClusterStore;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.job.JobChangeStore;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.LiveRunStore;
import io.carillon.core.run.PermitStore;
import io.carillon.engine.signal.Room;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Statement;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the live runs that an earlier owner had taken in, as many as there is room for. */
public final class AdoptionStore {
    /**
     * Each job gets an equal part: first what is running and the retries that may be, which a waiting retry must not pass,
     * then other retries and what is written ahead, then its queue in order.
     *
     * @param runs in the order in which they are due, and then any that hold permits or that an edit withdraws
     * @param unreadFrom for each job that has more, when the earliest of those is due
     */
    public record Portion(List<LiveRun> runs, Map<Long, Instant> unreadFrom) {
        Portion plus(List<LiveRun> more) {
            return new Portion(Stream.concat(runs.stream(), more.stream()).toList(), unreadFrom);
        }
    }

    /**
     * One statement, so that a retry cannot slip in between the rows that are taken and those that are left. {@code cut}
     * is a single number, and rows are fetched by {@code = any(array)}, so no plan can compare every row with every other.
     */
    private static final String PORTION = """
            with ranked as (
                select id, job_id, due_at, detail, row_number() over (partition by job_id order by
                    case when state in ('running', 'stopping') or (attempt > 1 and executor is not null) then 0
                         when executor is not null or attempt > 1 or state = 'scheduled' then 1 else 2 end,
                    due_at, fire_id, id) as place
                from live_run where (intake_at is null or route > 0) and %s),
            lined as (select id, job_id, due_at, detail, row_number() over (order by place, id) as turn from ranked),
            cut as (
                select coalesce(max(turn), 0) as turn
                from (select turn, sum(length(coalesce(detail::text, ''))) over (order by turn) as text
                      from lined where turn <= #{most}::int) weighed
                where text <= #{text}::int)
            select %s, left_out
            from (values (false, array(select id from lined where turn <= (select turn from cut))),
                         (true, array(select distinct on (job_id) id from lined where turn > (select turn from cut)
                                      order by job_id, due_at))) part(left_out, ids),
                 live_run r
            where r.id = any(ids)
            order by due_at, fire_id, id
            """;

    private static final String COLUMNS =
            LiveRunStore.COLUMNS.replace("r.detail", "case when not left_out then r.detail end as detail");

    private AdoptionStore() {}

    /**
     * For slices that are new to this node. Whatever the room, it adds the runs that edits withdraw from partly read jobs:
     * left unread, they would run beside those that the new schedule makes.
     */
    public static Future<Portion> first(Tx tx, HeldSlices slices, Room room, List<JobChangeStore.Change> changes) {
        return withHolders(tx, slices, room).compose(portion -> {
            Set<Long> crowded = new HashSet<>(changes.isEmpty() ? List.of() : room.crowded());
            List<JobChangeStore.Change> retimed = changes.stream()
                    .filter(change -> change.retimedAt() != null
                            && (crowded.contains(change.jobId())
                                    || portion.unreadFrom().containsKey(change.jobId())))
                    .toList();
            return retimed.isEmpty()
                    ? Future.succeededFuture(portion)
                    : writtenPast(tx, retimed).map(portion::plus);
        });
    }

    private static Future<List<LiveRun>> writtenPast(Tx tx, List<JobChangeStore.Change> edits) {
        return tx.sql("select " + LiveRunStore.COLUMNS + """
        from unnest(#{jobs}::bigint[], #{times}::timestamptz[]) edit(job, at), live_run r
        where r.job_id = any(array[edit.job]) and r.trigger = 'schedule' and r.scheduled_at > edit.at
            and (r.intake_at is null or r.route > 0)
        order by r.due_at, r.fire_id, r.id
        """)
                .with("jobs", Columns.longs(edits, JobChangeStore.Change::jobId))
                .with("times", Columns.instants(edits, JobChangeStore.Change::retimedAt))
                .list(LiveRunStore::run);
    }

    /** Left unread, a run that holds a permit could keep waiting the very runs that fill memory. */
    private static Future<Portion> withHolders(Tx tx, HeldSlices slices, Room room) {
        return slices.isEmpty()
                ? Future.succeededFuture(new Portion(List.of(), Map.of()))
                : PermitStore.adopt(tx, slices)
                        .compose(holders -> read(
                                        tx.sql(PORTION.formatted("(job_id % 32)::int = any(#{slices})", COLUMNS))
                                                .with("slices", ClusterStore.slices(slices)),
                                        room)
                                .map(portion -> portion.plus(holders)));
    }

    /** For jobs that were read in part. */
    static Future<Portion> more(Tx tx, List<Long> jobIds, List<Long> knownRunIds, Room room) {
        return read(
                tx.sql(PORTION.formatted(
                                "job_id = any(#{jobs}) and id not in (select unnest(#{known}::bigint[]))", COLUMNS))
                        .with("jobs", Columns.longs(jobIds))
                        .with("known", Columns.longs(knownRunIds)),
                room);
    }

    private static Future<Portion> read(Statement portion, Room room) {
        Portion found = new Portion(new ArrayList<>(), new HashMap<>());
        return portion.with("most", room.forText() ? room.runs() : 0)
                .with("text", Room.TEXT_PER_READING)
                .list(row -> {
                    LiveRun run = LiveRunStore.run(row);
                    if (row.getBoolean("left_out")) {
                        found.unreadFrom().put(run.jobId(), run.dueAt());
                    } else {
                        found.runs().add(run);
                    }
                    return run;
                })
                .map(found);
    }
}
