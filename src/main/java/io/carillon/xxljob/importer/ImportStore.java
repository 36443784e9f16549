package io.carillon.xxljob.importer;

import io.carillon.platform.bus.Topic;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Statement;
import io.carillon.platform.db.Tx;
import io.carillon.xxljob.Imported;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What earlier imports made, and the room that an import needs among our ids. */
final class ImportStore {
    /**
     * A job id that is in use, or once was by an import.
     *
     * @param exists false once the job is deleted
     * @param origin null for a job that was made here
     * @param edited whether it has changed here since it was last taken from the source
     */
    record Known(
            long id,
            String group,
            String name,
            List<Long> children,
            boolean exists,
            boolean enabled,
            @Nullable String origin,
            @Nullable String fingerprint,
            boolean edited,
            boolean cutOver) {
        /** Whether the source still decides what the job is. */
        boolean followsSource() {
            return exists && origin != null && !enabled && !cutOver;
        }
    }

    /** The old admin goes on issuing ids until the cut-over, so ours start this far above its highest. */
    private static final long RUN_ROOM = 10_000_000_000L;

    /** With less than this, keeping run ids within 32 bits is not worth the risk of meeting the old admin's. */
    private static final long LEAST_RUN_ROOM = 100_000_000;

    private static final long JOB_ROOM = 1_000_000;
    private static final long GROUP_ROOM = 10_000;

    private ImportStore() {}

    /** All imported jobs, all parents, and the jobs with these ids or in these groups. */
    static Future<Map<Long, Known>> known(Tx tx, List<Long> ids, Collection<Integer> groupIds) {
        return tx.sql("""
                        select coalesce(job.id, i.job_id) as id, coalesce(g.name, '') as group_name, coalesce(job.name, '') as name,
                               coalesce(children, '{}') as children, job.id is not null and deleted_at is null as present,
                               enabled is true as enabled, origin, fingerprint, (job.version <> i.version) is true as edited,
                               cut_over_at is not null as cut_over
                        from job full join imported_job i on i.job_id = job.id left join job_group g on g.id = job.group_id
                        where origin is not null or children <> '{}' or job.id in (select unnest(#{ids}::bigint[]))
                           or (kind = 'job' and group_id = any(#{groups}))
                        """)
                .with("ids", Columns.longs(ids))
                .with("groups", Columns.ints(groupIds, id -> id))
                .list(ImportStore::known)
                .map(known -> known.stream().collect(Collectors.toMap(Known::id, each -> each)));
    }

    /** Notes that these jobs now are as the source has them. */
    static Future<Integer> remember(Tx tx, List<Imported.Job> jobs) {
        return tx.sql("""
                insert into imported_job (job_id, origin, fingerprint, version)
                select id, origin, fingerprint, version
                from unnest(#{ids}::bigint[], #{origins}::text[], #{fingerprints}::text[]) taken(id, origin, fingerprint)
                join job using (id)
                on conflict (job_id) do update set fingerprint = excluded.fingerprint, version = excluded.version
                """)
                .with("ids", Columns.longs(jobs, Imported.Job::id))
                .with("origins", Columns.texts(jobs, Imported.Job::origin))
                .with("fingerprints", Columns.texts(jobs, Imported.Job::fingerprint))
                .execute();
    }

    static Future<Integer> markCutOver(Tx tx, List<Long> ids) {
        return tx.sql("update imported_job set cut_over_at = now() where job_id = any(#{ids})")
                .with("ids", Columns.longs(ids))
                .execute();
    }

    /**
     * Enters executors as if they had just registered, in the groups that have jobs yet to be cut over. Nodes probe
     * them, and drop those that do not answer. Says how many were new.
     */
    static Future<Integer> addExecutors(Tx tx, List<Imported.Registered> executors) {
        tx.tellAll(Topic.EXECUTORS);
        return tx.sql("""
                insert into executor (group_id, instance, address, stock, token, status, registered_at)
                select g.id, gen_random_uuid()::text, old.address, true, g.token, 'up', now()
                from unnest(#{groups}::text[], #{addresses}::text[]) old(name, address) join job_group g using (name)
                where g.addresses = '{}'
                  and exists (select from job join imported_job on job_id = job.id where group_id = g.id and cut_over_at is null)
                  and not exists (select from executor where group_id = g.id and address = old.address)
                """)
                .with("groups", Columns.texts(executors, Imported.Registered::group))
                .with("addresses", Columns.texts(executors, Imported.Registered::address))
                .execute();
    }

    /** The stock executors that were up when a node last looked. */
    static Future<List<Imported.Registered>> stockExecutors(Tx tx) {
        return tx.sql("""
                        select distinct g.name, e.address from executor e join job_group g on g.id = e.group_id
                        where e.stock and e.status = 'up' and not e.replaced order by 1, 2
                        """).list(row -> new Imported.Registered(row.getString("name"), row.getString("address")));
    }

    /** Lays the grid of each paused, locked {@code every} job through its next instant. */
    static Future<Integer> keepPhase(Tx tx, List<Imported.Job> jobs) {
        return aboutNextInstants(tx, jobs, """
                update job set anchor = old.next_at, version = version + 1
                from unnest(#{ids}::bigint[], #{next}::timestamptz[]) old(id, next_at)
                where job.id = old.id and old.next_at is not null and not enabled and spec #> '{schedule,every}' is not null
                """).execute();
    }

    /**
     * For each job that has dealt here with an instant at or after its old next one, the last such instant. Runs that
     * are only written ahead do not count: a pause withdraws them, and a stopped cluster never sends them.
     */
    static Future<Map<Long, Instant>> firedHere(Tx tx, List<Imported.Job> jobs) {
        return aboutNextInstants(tx, jobs, """
                        select old.id, max(at) as at from unnest(#{ids}::bigint[], #{next}::timestamptz[]) old(id, next_at), lateral (
                            select scheduled_at as at, trigger, detail from live_run
                            where job_id = old.id and scheduled_at >= next_at and state <> 'scheduled'
                            union all
                            select coalesce(last_instant, scheduled_at), trigger, detail from run
                            where job_id = old.id and scheduled_at >= next_at) own
                        where (trigger in ('schedule', 'misfire') and detail is null)
                           or (trigger = 'backfill' and detail ->> 'by' = #{importer})
                        group by old.id
                        """)
                .with("importer", Imported.BY)
                .list(row -> Map.entry(row.getLong("id"), Rows.instant(row, "at")))
                .map(last -> last.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /** Those of the jobs that have a run that is due and has not ended. */
    static Future<List<Long>> stillBusy(Tx tx, List<Imported.Job> jobs) {
        return tx.sql("select distinct job_id from live_run where job_id = any(#{ids}) and state <> 'scheduled'")
                .with("ids", Columns.longs(jobs, Imported.Job::id))
                .list(row -> row.getLong("job_id"));
    }

    /** Moves the ids of our runs and jobs above the source's. A rollback does not undo this, and need not. */
    static Future<Void> makeRoom(Tx tx, Imported source) {
        long lastJob = source.jobs().stream().mapToLong(Imported.Job::id).max().orElse(0);
        return advance(tx, "'run_id'", source.lastRunId(), runRoom(source.lastRunId()))
                .compose(done -> advance(tx, "pg_get_serial_sequence('job', 'id')", lastJob, JOB_ROOM));
    }

    static Future<Void> makeRoomForGroups(Tx tx, Imported source) {
        long lastGroup =
                source.groups().stream().mapToLong(Imported.Group::id).max().orElse(0);
        return advance(tx, "pg_get_serial_sequence('job_group', 'id')", lastGroup, GROUP_ROOM);
    }

    /** Some executors, such as DotXxlJob, serve logs only for ids of 32 bits. A quarter of what is left of them is the room. */
    private static long runRoom(long lastOld) {
        long quarter = (Integer.MAX_VALUE - lastOld) / 4;
        return quarter >= LEAST_RUN_ROOM ? quarter : RUN_ROOM;
    }

    /** Moves only a sequence that is far behind the target, so that no concurrent {@code nextval} is overtaken. */
    private static Future<Void> advance(Tx tx, String sequence, long lastOld, long room) {
        return tx.sql("""
                        select setval(seqrelid, #{last}::bigint + room)
                        from pg_sequence, least(#{room}::bigint, (seqmax - #{last}::bigint) / 2) room
                        where seqrelid = %s::regclass
                          and coalesce(pg_sequence_last_value(seqrelid), 0) < #{last}::bigint + room / 2
                        """.formatted(sequence))
                .with("last", lastOld)
                .with("room", room)
                .execute()
                .mapEmpty();
    }

    private static Statement aboutNextInstants(Tx tx, List<Imported.Job> jobs, String sql) {
        return tx.sql(sql)
                .with("ids", Columns.longs(jobs, Imported.Job::id))
                .with("next", Columns.instants(jobs, Imported.Job::nextAt));
    }

    private static Known known(Row row) {
        return new Known(
                row.getLong("id"),
                row.getString("group_name"),
                row.getString("name"),
                List.of(row.getArrayOfLongs("children")),
                row.getBoolean("present"),
                row.getBoolean("enabled"),
                row.getString("origin"),
                row.getString("fingerprint"),
                row.getBoolean("edited"),
                row.getBoolean("cut_over"));
    }
}
