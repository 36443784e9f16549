package io.carillon.xxljob.importer;

import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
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
public final class ImportStore {
    /**
     * A job id that is in use, or once was by an import.
     *
     * @param exists false once the job is deleted
     * @param origin null for a job that was made here
     * @param edited whether it has changed here since it was last taken from the source
     */
    public record Known(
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
        public boolean followsSource() {
            return exists && origin != null && !enabled && !cutOver;
        }
    }

    /** The old admin goes on issuing ids until the cut-over, so ours start this far above its highest. */
    private static final long RUN_ROOM = 10_000_000_000L;

    private static final long JOB_ROOM = 1_000_000;
    private static final long GROUP_ROOM = 10_000;

    private ImportStore() {}

    /** All imported jobs, all parents, and the jobs with these ids or in these groups. */
    public static Future<Map<Long, Known>> known(Tx tx, List<Long> ids, Collection<Integer> groupIds) {
        return tx.list("""
                        select coalesce(job.id, i.job_id) as id, coalesce(g.name, '') as group_name, coalesce(job.name, '') as name,
                               coalesce(children, '{}') as children, job.id is not null and deleted_at is null as present,
                               enabled is true as enabled, origin, fingerprint, (job.version <> i.version) is true as edited,
                               cut_over_at is not null as cut_over
                        from job full join imported_job i on i.job_id = job.id left join job_group g on g.id = job.group_id
                        where origin is not null or children <> '{}' or job.id in (select unnest($1::bigint[]))
                           or (kind = 'job' and group_id = any($2))
                        """, ImportStore::known, Columns.longs(ids), Columns.ints(groupIds, id -> id))
                .map(known -> known.stream().collect(Collectors.toMap(Known::id, each -> each)));
    }

    /** Notes that these jobs now are as the source has them. */
    public static Future<Integer> remember(Tx tx, List<Imported.Job> jobs) {
        return tx.execute(
                """
                insert into imported_job (job_id, origin, fingerprint, version)
                select id, origin, fingerprint, version
                from unnest($1::bigint[], $2::text[], $3::text[]) taken(id, origin, fingerprint) join job using (id)
                on conflict (job_id) do update set fingerprint = excluded.fingerprint, version = excluded.version
                """,
                Columns.longs(jobs, Imported.Job::id),
                Columns.texts(jobs, Imported.Job::origin),
                Columns.texts(jobs, Imported.Job::fingerprint));
    }

    public static Future<Integer> markCutOver(Tx tx, List<Long> ids) {
        return tx.execute("update imported_job set cut_over_at = now() where job_id = any($1)", Columns.longs(ids));
    }

    /** Lays the grid of each paused, locked {@code every} job through its next instant. */
    public static Future<Integer> keepPhase(Tx tx, List<Imported.Job> jobs) {
        return tx.execute("""
                update job set anchor = old.next_at, version = version + 1
                from unnest($1::bigint[], $2::timestamptz[]) old(id, next_at)
                where job.id = old.id and old.next_at is not null and not enabled and spec #> '{schedule,every}' is not null
                """, Columns.longs(jobs, Imported.Job::id), Columns.instants(jobs, Imported.Job::nextAt));
    }

    /** For each job that has fired here by its schedule at or after its old next instant, the last such instant. */
    public static Future<Map<Long, Instant>> firedHere(Tx tx, List<Imported.Job> jobs) {
        return tx.list(
                        """
                        select old.id, max(at) as at from unnest($1::bigint[], $2::timestamptz[]) old(id, next_at), lateral (
                            select scheduled_at as at from live_run
                            where job_id = old.id and scheduled_at >= next_at and trigger in ('schedule', 'misfire')
                            union all
                            select coalesce(last_instant, scheduled_at) from run
                            where job_id = old.id and scheduled_at >= next_at and trigger in ('schedule', 'misfire')
                              and detail is null) own
                        group by old.id
                        """,
                        row -> Map.entry(row.getLong("id"), Rows.instant(row, "at")),
                        Columns.longs(jobs, Imported.Job::id),
                        Columns.instants(jobs, Imported.Job::nextAt))
                .map(last -> last.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /** Moves the ids of our runs and jobs above the source's. A rollback does not undo this, and need not. */
    public static Future<Void> makeRoom(Tx tx, Imported source) {
        long lastJob = source.jobs().stream().mapToLong(Imported.Job::id).max().orElse(0);
        return advance(tx, "'run_id'", source.lastRunId(), RUN_ROOM)
                .compose(done -> advance(tx, "pg_get_serial_sequence('job', 'id')", lastJob, JOB_ROOM));
    }

    public static Future<Void> makeRoomForGroups(Tx tx, Imported source) {
        long lastGroup =
                source.groups().stream().mapToLong(Imported.Group::id).max().orElse(0);
        return advance(tx, "pg_get_serial_sequence('job_group', 'id')", lastGroup, GROUP_ROOM);
    }

    /** Moves only a sequence that is far behind the target, so that no concurrent {@code nextval} is overtaken. */
    private static Future<Void> advance(Tx tx, String sequence, long lastOld, long room) {
        return tx.execute("""
                        select setval(seqrelid, $1::bigint + room)
                        from pg_sequence, least($2::bigint, (seqmax - $1::bigint) / 2) room
                        where seqrelid = %s::regclass and coalesce(pg_sequence_last_value(seqrelid), 0) < $1::bigint + room / 2
                        """.formatted(sequence), lastOld, room).mapEmpty();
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
