package io.carillon.job;

import io.carillon.core.fire.PauseStore;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobNameStore;
import io.carillon.core.job.JobRows;
import io.carillon.core.job.JobStore;
import io.carillon.core.run.RunState;
import io.carillon.input.Words;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.carillon.schedule.Schedule;
import io.carillon.schedule.Timetable;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds jobs, and tells how they stand. A job's live runs are sought with {@code between}, which the planner takes to be
 * selective whatever its statistics say. Those taken during a fan-out say that every row has the same job, and an equality
 * would then scan the table for each job.
 */
public final class JobViewStore {

    private static final String FINISHED = """
            (job.enabled and job.problem is null and job.spec -> 'schedule' is not null
             and (select next_at is null from job_schedule where job_id = job.id)
             and (select true from live_run where job_id between job.id and job.id and trigger in ('schedule', 'misfire') limit 1) is null)
            """;

    /** The failures that stand. A flow run that has failed and holds back later ones is one, although its fire has not ended. */
    static final String FAILING = """
            (select distinct on (job_id) * from (
                select flow_id as job_id, fire_id, fire_id as run_id, 'failed' as state, coalesce(ended_at, started_at) as ended_at
                from flow_run where state = 'failed' and fire_id is not null
                union all
                select job_id, fire_id, run_id, state, ended_at from job_result where failing) standing
             order by job_id, ended_at desc)
            """;

    /** The last result is a failure that stands, or else the later of the one in {@code job_result} and the newest plain success. */
    private static final String STANDING = """
            select job.id, job.version, g.name as group_name, job.problem, job.source, job.created_at, job.updated_at, %s as finished,
                   coalesce((select min(scheduled_at) from live_run
                             where job_id between job.id and job.id and trigger = 'schedule' and scheduled_at > now() and stop_reason is null),
                            (select next_at from job_schedule where job_id = job.id)) as next_at,
                   last.fire_id, last.run_id, last.state, last.ended_at, pause.paused_by, pause.reason, pause.since, pause.until
            from job join job_group g on g.id = job.group_id
            left join job_pause pause on pause.job_id = job.id
            left join job_result other on other.job_id = job.id
            left join (select * from %s failing where job_id = any(#{ids})) failure on failure.job_id = job.id
            left join lateral (
                select failure.fire_id, failure.run_id, failure.state, failure.ended_at where failure.job_id is not null
                union all
                select other.fire_id, other.run_id, other.state, other.ended_at where other.job_id is not null and failure.job_id is null
                union all
                (select last_run_id, last_run_id, 'succeeded', last_at from job_hour
                 where job_id = job.id and hour > coalesce(other.ended_at - interval '2 hours', '-infinity')
                   and last_run_id is not null and failure.job_id is null
                 order by hour desc limit 1)
                order by ended_at desc, run_id desc limit 1) last on true
            where job.id = any(#{ids})
            """.formatted(FINISHED, FAILING);

    private static final int PAGE_TEXT = 4 << 20;

    private final JobStore jobs;

    public JobViewStore(JobStore jobs) {
        this.jobs = jobs;
    }

    /** The ids of the jobs that match, in rising order. The filter's group is the caller's to put in the scope. */
    public static Future<Page<Long>> find(Tx tx, JobKind kind, JobFilter filter, GroupScope scope, Paging paging) {
        Where where = new Where()
                .and("deleted_at is null and kind = ?", Words.of(kind))
                .within(scope, "group_id")
                .and("name = ?", filter.name())
                .and("enabled = ?", filter.enabled())
                .and("spec ->> 'handler' = ?", filter.handler())
                .and("calendar = ?", filter.calendar())
                .and("strpos(search, lower(?)) > 0", filter.q())
                .and("id > ?", paging.after(Long::valueOf));
        if (filter.state() != null) {
            where.and(condition(filter.state()));
        }
        String sql = "select id from job where" + where + "order by id limit " + where.bind(paging.rows());
        return tx.sql(sql).with(where).list(row -> row.getLong("id")).map(ids -> paging.page(ids, id -> id));
    }

    /** The page, ended early if the parameters and scripts of its jobs would make too large a reply. */
    public static Future<Page<Long>> fitting(Tx tx, Page<Long> page, Paging paging) {
        return tx.sql("""
                select count(*)::int as fitting from (
                    select sum(coalesce(length(spec ->> 'param'), 0) + coalesce(length(spec #>> '{script,source}'), 0)) over (order by id) as text
                    from job where id = any(#{ids})) running
                where text <= #{budget}::int
                """)
                .with("ids", Columns.longs(page.items()))
                .with("budget", PAGE_TEXT)
                .one(row -> Math.max(1, row.getInteger("fitting")))
                .map(fit ->
                        fit >= page.items().size() ? page : paging.atMost(fit).page(page.items(), id -> id));
    }

    /** These jobs in the given order, each with up to {@code recent} runs. Shows nothing from outside the scope. */
    public Future<List<JobView>> of(Tx tx, List<Long> ids, GroupScope scope, int recent) {
        return tx.sql(STANDING).with("ids", Columns.longs(ids)).list(row -> row).compose(rows -> {
            Map<Long, Row> byId = rows.stream().collect(Collectors.toMap(row -> row.getLong("id"), row -> row));
            return jobs.atLeast(
                            tx,
                            rows.stream()
                                    .collect(Collectors.toMap(
                                            row -> row.getLong("id"), row -> row.getInteger("version"))))
                    .map(found -> ids.stream()
                            .map(found::get)
                            .filter(job -> job != null && scope.contains(job.groupId()))
                            .toList())
                    .compose(found -> views(tx, found, byId, scope, recent));
        });
    }

    /** The timetable that the job would have if it had been saved with the schedule at {@code anchor}. */
    public static Future<Timetable> timetable(Tx tx, long jobId, Schedule schedule, Instant anchor) {
        return JobRows.calendars(tx, Stream.of(schedule.calendar()), "")
                .map(calendars -> Objects.requireNonNull(JobRows.timetable(jobId, schedule, anchor, calendars)));
    }

    private static Future<List<JobView>> views(
            Tx tx, List<Job> found, Map<Long, Row> rows, GroupScope scope, int recent) {
        Set<Long> childIds =
                found.stream().flatMap(job -> job.children().stream()).collect(Collectors.toSet());
        return JobNameStore.of(tx, childIds)
                .compose(names -> recentRuns(tx, found, recent)
                        .map(runs -> found.stream()
                                .map(job -> {
                                    Row row = Objects.requireNonNull(rows.get(job.id()));
                                    List<String> children = job.children().stream()
                                            .map(names::get)
                                            .filter(child -> child != null && scope.contains(child.groupId()))
                                            .map(child -> child.seenFrom(job.groupId()))
                                            .toList();
                                    return new JobView(
                                            job,
                                            row.getString("group_name"),
                                            children,
                                            standing(job, row),
                                            runs.getOrDefault(job.id(), List.of()));
                                })
                                .toList()));
    }

    private static Future<Map<Long, List<JobView.RecentRun>>> recentRuns(Tx tx, List<Job> found, int count) {
        if (count == 0) {
            return Future.succeededFuture(Map.of());
        }
        // The sum keeps the planner off the index by group, which leaves it the one by job.
        return tx.sql("""
                select job.id as job_id, r.* from unnest(#{jobs}::bigint[], #{groups}::int[]) job(id, group_id), lateral (
                    select id, fire_id, state, scheduled_at, started_at, null as ended_at from live_run
                    where job_id between job.id and job.id and group_id = job.group_id and due_at <= now()
                    union all
                    (select id, fire_id, state, scheduled_at, started_at, ended_at from run
                     where job_id = job.id and group_id + 0 = job.group_id order by scheduled_at desc, id desc limit #{count}::int)
                    order by scheduled_at desc, id desc limit #{count}::int) r
                """)
                .with("jobs", Columns.longs(found, Job::id))
                .with("groups", Columns.ints(found, Job::groupId))
                .with("count", count)
                .list(row -> row)
                .map(rows -> rows.stream()
                        .collect(Collectors.groupingBy(
                                row -> row.getLong("job_id"),
                                Collectors.mapping(JobViewStore::recentRun, Collectors.toList()))));
    }

    private static JobView.RecentRun recentRun(Row row) {
        return new JobView.RecentRun(
                row.getLong("id"),
                row.getLong("fire_id"),
                Rows.word(row, "state", RunState.class),
                Rows.instant(row, "scheduled_at"),
                Rows.instantOrNull(row, "started_at"),
                Rows.instantOrNull(row, "ended_at"));
    }

    private static JobView.Standing standing(Job job, Row row) {
        JobView.LastResult last = row.getValue("run_id") == null
                ? null
                : new JobView.LastResult(
                        row.getLong("fire_id"),
                        row.getLong("run_id"),
                        Rows.word(row, "state", RunState.class),
                        Rows.instant(row, "ended_at"));
        return new JobView.Standing(
                nextFire(job, Rows.instantOrNull(row, "next_at")),
                row.getBoolean("finished"),
                job.problem() != null ? job.problem() : row.getString("problem"),
                last,
                row.getValue("since") == null ? null : PauseStore.read(row),
                row.getString("source"),
                Rows.instant(row, "created_at"),
                Rows.instant(row, "updated_at"));
    }

    /** The schedule also stops on days off, to put them on record. */
    private static @Nullable Instant nextFire(Job job, @Nullable Instant stop) {
        Timetable timetable = job.activeTimetable();
        if (timetable == null || stop == null) {
            return null;
        }
        return timetable.dayOff(stop) == null ? stop : timetable.next(stop);
    }

    private static String condition(JobFilter.State state) {
        return switch (state) {
            case FAILING -> "id in (select job_id from " + FAILING + " failing)";
            case FINISHED -> FINISHED;
            case FLAGGED -> "problem is not null";
            case RUNNING -> "id in (select job_id from live_run where state in ('running', 'stopping'))";
            case WAITING -> "id in (select job_id from live_run where state = 'waiting')";
        };
    }
}
