package io.carillon.job;

import io.carillon.core.job.Action;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.Optional;

/** The versions of jobs' scripts, the current one among them. */
public final class ScriptStore {
    private static final int KEPT = 100;

    /** A version to keep, with its source. */
    public record Entry(long jobId, ScriptVersion script) {}

    private ScriptStore() {}

    /** Adds versions, and drops the oldest of each job beyond those that are kept. */
    public static Future<Void> add(Tx tx, List<Entry> entries) {
        if (entries.isEmpty()) {
            return Future.succeededFuture();
        }
        Object jobIds = Columns.longs(entries, Entry::jobId);
        return tx.execute(
                        """
                insert into job_script (job_id, version, language, source, author, note, created_at)
                select * from unnest($1::bigint[], $2::bigint[], $3::text[], $4::text[], $5::text[], $6::text[], $7::timestamptz[])
                on conflict do nothing
                """,
                        jobIds,
                        Columns.longs(entries, entry -> entry.script().version()),
                        Columns.words(entries, entry -> entry.script().language()),
                        Columns.texts(entries, entry -> entry.script().source()),
                        Columns.texts(entries, entry -> entry.script().author()),
                        Columns.texts(entries, entry -> entry.script().note()),
                        Columns.instants(entries, entry -> entry.script().createdAt()))
                .compose(added -> tx.execute("""
                        delete from job_script s where job_id = any($1) and version <= (
                            select version from job_script where job_id = s.job_id order by version desc offset $2::int limit 1)
                        """, jobIds, KEPT))
                .mapEmpty();
    }

    /** Newest first, without their sources. */
    public static Future<List<ScriptVersion>> list(Tx tx, long jobId) {
        return tx.list(
                "select version, language, null as source, author, note, created_at from job_script where job_id = $1 order by version desc",
                ScriptStore::version,
                jobId);
    }

    public static Future<Optional<ScriptVersion>> find(Tx tx, long jobId, long version) {
        return tx.first(
                "select * from job_script where job_id = $1 and version = $2", ScriptStore::version, jobId, version);
    }

    private static ScriptVersion version(Row row) {
        return new ScriptVersion(
                row.getLong("version"),
                Rows.word(row, "language", Action.Language.class),
                row.getString("source"),
                row.getString("author"),
                row.getString("note"),
                Rows.instant(row, "created_at"));
    }
}
