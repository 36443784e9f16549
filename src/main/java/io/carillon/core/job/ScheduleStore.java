package io.carillon.core.job;

import io.carillon.core.cluster.ClusterStore;
import io.carillon.core.cluster.HeldSlices;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.schedule.Timetable;
import io.vertx.core.Future;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How far each job's schedule has been written ahead. */
public final class ScheduleStore {
    /** A job whose first unwritten instant is {@code nextAt}. */
    public record Due(long jobId, int version, Instant nextAt) {}

    /** Null if the job has no further instant, or waits for a fire to end. */
    public record Advance(long jobId, @Nullable Instant nextAt) {}

    /** The instants from {@code nextAt} on that have a run already: it was sent or stopped before the owner heard of an edit. */
    public record Overtaken(Instant nextAt, Set<Instant> written) {
        public Instant last() {
            return Collections.max(written);
        }

        /** The instants before the last written one that have no run. They lie within one read-ahead. */
        public List<Instant> gaps(Job job) {
            Timetable timetable = job.activeTimetable();
            if (timetable == null || job.spec().followsEnd()) {
                return List.of();
            }
            Instant last = last();
            return Stream.iterate(
                            timetable.next(nextAt.minusMillis(1)),
                            at -> at != null && at.isBefore(last),
                            timetable::next)
                    .filter(at -> !written.contains(at))
                    .toList();
        }
    }

    /**
     * The instants of the scheduled runs of the job {@code s.job_id}, from the given column up to now. The range of one job
     * keeps the planner to the index even if its statistics were taken while a fan-out filled the live table.
     */
    private static final String RUNS_SINCE = """
            select scheduled_at from live_run
            where job_id between s.job_id and s.job_id and trigger = 'schedule' and scheduled_at between %1$s and statement_timestamp()
            union all
            select scheduled_at from run
            where job_id = s.job_id and trigger = 'schedule' and scheduled_at between %1$s and statement_timestamp()
              and instants is null
            """;

    private ScheduleStore() {}

    /** The jobs due in {@code [from, until]}, earliest first. */
    public static Future<List<Due>> due(
            Tx tx, HeldSlices slices, Instant from, Instant until, Collection<Long> except, int limit) {
        return tx.list(
                """
                select job_id, version, next_at from job_schedule
                where next_at between $1 and $2 and (job_id % 32)::int = any($3)
                  and job_id not in (select unnest($4::bigint[]))
                order by next_at limit $5::int
                """,
                row -> new Due(
                        row.getLong(0),
                        row.getInteger(1),
                        row.getOffsetDateTime(2).toInstant()),
                from,
                until,
                ClusterStore.slices(slices),
                Columns.longs(except),
                limit);
    }

    public static Future<Void> advance(Tx tx, List<Advance> advances) {
        return move(tx, advances, "");
    }

    /** Starts the wait of {@code delay} jobs, unless an edit has given them another kind of schedule meanwhile. */
    public static Future<Void> restartDelays(Tx tx, List<Advance> advances) {
        advances.forEach(advance -> tx.tellOwner(Topic.SCHEDULES, advance.jobId()));
        return move(tx, advances, " and after_end");
    }

    /** Those of these jobs that have runs for instants from their {@code next_at} up to now. An edit has set them back. */
    public static Future<Map<Long, Overtaken>> overtaken(Tx tx, Collection<Long> jobIds) {
        return tx.sql("""
                select s.job_id, s.next_at, kept.instants from job_schedule s, lateral (
                    select array_agg(distinct scheduled_at) as instants from (%s) r) kept
                where s.job_id = any(#{jobs}) and kept.instants is not null
                """.formatted(RUNS_SINCE.formatted("s.next_at")))
                .with("jobs", Columns.longs(jobIds))
                .list(row -> Map.entry(
                        row.getLong("job_id"),
                        new Overtaken(
                                Rows.instant(row, "next_at"),
                                Stream.of(row.getArrayOfOffsetDateTimes("instants"))
                                        .map(OffsetDateTime::toInstant)
                                        .collect(Collectors.toSet()))))
                .map(ScheduleStore::byJob);
    }

    /** Makes these jobs' pauses begin after the runs that were sent before the owner heard of them, for their record. */
    static Future<Integer> shortenPauses(Tx tx, List<Long> jobIds) {
        return tx.sql(
                        "update job_pause s set since = greatest(since, (select max(scheduled_at) from (%s) r)) where job_id = any(#{jobs})"
                                .formatted(RUNS_SINCE.formatted("s.since")))
                .with("jobs", Columns.longs(jobIds))
                .execute();
    }

    /** Instants before this go by the misfire policy. While firing is held, that is all up to now. */
    static Future<Instant> misfireBefore(Tx tx, Instant now) {
        return tx.sql("select case when held then #{now} else misfire_before end as at from installation")
                .with("now", now)
                .one(row -> Rows.instant(row, "at"));
    }

    /** Gives the {@code next_at} of those that have one. */
    static Future<Map<Long, Instant>> lock(Tx tx, List<Long> jobIds) {
        return tx.sql("select job_id, next_at from job_schedule where job_id = any(#{jobs}) order by job_id for update")
                .with("jobs", Columns.longs(jobIds))
                .list(row -> row)
                .map(rows -> byJob(rows.stream()
                        .filter(row -> row.getValue("next_at") != null)
                        .map(row -> Map.entry(row.getLong("job_id"), Rows.instant(row, "next_at")))
                        .toList()));
    }

    static Future<Integer> put(Tx tx, List<Job> jobs, Function<Job, @Nullable Instant> nextAt) {
        jobs.forEach(job -> tx.tellOwner(Topic.SCHEDULES, job.id()));
        return tx.sql("""
                insert into job_schedule (job_id, next_at, version, after_end)
                select * from unnest(#{jobs}::bigint[], #{next}::timestamptz[], #{versions}::int[], #{afterEnd}::boolean[])
                on conflict (job_id) do update
                set next_at = excluded.next_at, version = excluded.version, after_end = excluded.after_end
                """)
                .with("jobs", Columns.longs(jobs, Job::id))
                .with("next", Columns.instants(jobs, nextAt))
                .with("versions", Columns.ints(jobs, Job::version))
                .with("afterEnd", Columns.flags(jobs, job -> job.spec().followsEnd()))
                .execute();
    }

    /**
     * {@code = any(array[...])} cannot be a hash or merge join's condition, so each row is found through the index even
     * when stale statistics make a scan of the whole table look cheaper.
     */
    private static Future<Void> move(Tx tx, List<Advance> advances, String condition) {
        if (advances.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.execute(
                        """
                        update job_schedule s set next_at = a.next_at
                        from unnest($1::bigint[], $2::timestamptz[]) a(job_id, next_at) where s.job_id = any(array[a.job_id])
                        """ + condition,
                        Columns.longs(advances, Advance::jobId),
                        Columns.instants(advances, Advance::nextAt))
                .mapEmpty();
    }

    private static <T> Map<Long, T> byJob(List<Map.Entry<Long, T>> entries) {
        return entries.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
