package io.carillon.bench;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Fills the 30 days before today with runs, and the hourly totals to match. Each day is loaded and indexed as a table of
 * its own, then attached. Nine runs in ten belong to the first few jobs; one in 50 failed, and one in 10,000 was lost.
 */
record HistoryLoader(Stage stage, int rows, long firstJob, int jobs) {
    static final int DAYS = 30;

    private static final int BUSY_JOBS = 500;

    private static final String FILL = """
            drop table if exists %1$s;
            create table %1$s (like run including defaults);
            insert into %1$s (id, fire_id, job_id, group_id, stored_at, scheduled_at, started_at, ended_at,
                              shard_index, shard_total, attempt, trigger, state, executor, message)
            select n, n, job_id, (select array_agg(id order by id) from job_group)[1 + (job_id - %5$d) %% %8$d],
                   at + '30 ms', at, at + '10 ms', at + '20 ms', 0, 1, 1, 'schedule', state, 'http://127.0.0.1:9999/',
                   case when state <> 'succeeded' then 'The ledger is locked' end
            from (select n, '%2$s 00:00Z'::timestamptz + (n - %3$d) * 86400 / %4$d * interval '1 s' as at,
                         %5$d + case when n %% 10 = 0 then n / 10 %% %6$d else n / 10 %% %7$d end as job_id,
                         case when n %% 10007 = 0 then 'lost' when n %% 53 = 0 then 'failed' else 'succeeded' end as state
                  from generate_series(%3$d::bigint, %3$d + %4$d - 1) n) made;
            insert into job_hour
            select job_id, date_trunc('hour', stored_at, 'UTC'), count(*) filter (where state = 'succeeded'),
                   count(*) filter (where state <> 'succeeded'), 0, 0, max(id) filter (where state = 'succeeded'),
                   max(ended_at) filter (where state = 'succeeded')
            from %1$s group by 1, 2;
            insert into group_hour
            select date_trunc('hour', stored_at, 'UTC'), group_id, count(*) filter (where state = 'succeeded'),
                   count(*) filter (where state <> 'succeeded'), 0, 0, count(*), 10 * count(*), 10
            from %1$s group by 1, 2
            """;

    void load() {
        long groups = stage.sql.number("select count(*) from job_group");
        List<String> indexes = stage.sql.column("select indexdef from pg_indexes where tablename = 'run'");
        LocalDate first = LocalDate.now(ZoneOffset.UTC).minusDays(DAYS);
        IntStream.range(0, DAYS).parallel().forEach(day -> loadDay(first.plusDays(day), day, groups, indexes));
        stage.sql.execute("select setval('run_id', %d)", rows + DAYS);

        stage.sql.execute("vacuum analyze job, job_schedule, job_hour, group_hour");
    }

    private void loadDay(LocalDate date, int day, long groups, List<String> indexes) {
        String table = "run_" + DateTimeFormatter.BASIC_ISO_DATE.format(date);
        long perDay = (rows + DAYS - 1) / DAYS;
        try (Sql sql = new Sql(stage.database)) {
            sql.execute("set work_mem = '128MB'; set maintenance_work_mem = '256MB'; set jit = off");
            sql.execute(FILL, table, date, 1 + day * perDay, perDay, firstJob, jobs, Math.min(jobs, BUSY_JOBS), groups);
            indexes.forEach(
                    index -> sql.execute("%s", index.replaceFirst("INDEX \\S+ ON ONLY \\S+", "INDEX ON " + table)));
            sql.execute("vacuum analyze %s", table);
            sql.execute(
                    "alter table run attach partition %s for values from ('%s 00:00Z') to ('%s 00:00Z')",
                    table, date, date.plusDays(1));
        }
    }
}
