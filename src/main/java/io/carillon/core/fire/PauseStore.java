package io.carillon.core.fire;

import io.carillon.core.job.Job;
import io.carillon.core.job.JobEdit;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.schedule.Timetable;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The pauses of jobs and flows. Whoever writes one holds its job's lock. */
public final class PauseStore {
    private PauseStore() {}

    /** Begins and ends pauses as these edits do, and gives one record for the instants that each ended pause passed over. */
    public static Future<List<PassedOver>> follow(Tx tx, List<JobEdit> edits, List<Job> edited, Instant now) {
        List<Long> begun = new ArrayList<>();
        Map<Long, Integer> ended = new HashMap<>();
        for (int i = 0; i < edits.size(); i++) {
            Job before = edits.get(i).before();
            Job.Status status = edited.get(i).status();
            if (status != before.status() && status == Job.Status.PAUSED) {
                begun.add(before.id());
            } else if (status != before.status() && before.status() == Job.Status.PAUSED) {
                ended.put(before.id(), i);
            }
        }
        if (begun.isEmpty() && ended.isEmpty()) {
            return Future.succeededFuture(List.of());
        }
        return tx.sql("""
                with begun as (insert into job_pause (job_id, since) select unnest(#{begun}::bigint[]), #{now}::timestamptz)
                delete from job_pause where job_id = any(#{ended}) returning *
                """)
                .with("begun", Columns.longs(begun))
                .with("ended", Columns.longs(ended.keySet()))
                .with("now", now)
                .list(row -> row)
                .compose(rows -> tx.mapAll(rows, row -> {
                    int i = Objects.requireNonNull(ended.get(row.getLong("job_id")));
                    return passedOver(edits.get(i), edited.get(i), read(row), now);
                }))
                .map(records -> records.stream().flatMap(Optional::stream).toList());
    }

    /** Says who paused these jobs, why and until when. A job that was made paused has its pause from now. */
    public static Future<?> describe(Tx tx, Collection<Long> jobIds, Pause pause) {
        return tx.sql("""
                insert into job_pause (job_id, paused_by, reason, since, until)
                select unnest(#{jobs}::bigint[]), #{by}::text, #{reason}::text, #{since}::timestamptz, #{until}::timestamptz
                on conflict (job_id) do update set paused_by = excluded.paused_by, reason = excluded.reason, until = excluded.until
                """)
                .with("jobs", Columns.longs(jobIds))
                .with("by", pause.by())
                .with("reason", pause.reason())
                .with("since", pause.since())
                .with("until", pause.until())
                .execute();
    }

    /** Names the author of those pauses of these jobs that have none yet. */
    public static Future<?> sign(Tx tx, List<Long> jobIds, String by) {
        if (jobIds.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.sql("update job_pause set paused_by = #{by} where job_id = any(#{jobs}) and paused_by is null")
                .with("jobs", Columns.longs(jobIds))
                .with("by", by)
                .execute();
    }

    /** Some of the jobs whose pause is over by then, each with its end. */
    public static Future<Map<Long, Instant>> over(Tx tx, Instant now) {
        Map<Long, Instant> ends = new HashMap<>();
        return tx.sql("select job_id, until from job_pause where until <= #{now} order by until, job_id limit 1000")
                .with("now", now)
                .list(row -> ends.put(row.getLong("job_id"), Rows.instant(row, "until")))
                .map(ends);
    }

    public static Pause read(Row row) {
        return new Pause(
                row.getString("paused_by"),
                row.getString("reason"),
                Rows.instant(row, "since"),
                Rows.instantOrNull(row, "until"));
    }

    /** By the schedule that the job had as the pause ended. */
    private static Optional<PassedOver> passedOver(JobEdit edit, Job job, Pause pause, Instant now) {
        Timetable timetable = edit.before().timetable();
        Instant first = timetable == null ? null : timetable.next(pause.since());
        Instant end = Objects.requireNonNullElse(edit.resumeAt(), now.plusMillis(1));
        if (timetable == null || first == null || !first.isBefore(end)) {
            return Optional.empty();
        }
        return Optional.ofNullable(timetable.missed(first, end, 0).passed())
                .map(stretch -> new PassedOver(job, Trigger.SCHEDULE, stretch, pause.phrase()));
    }
}
