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
        return tx.sql("""
                insert into job_script (job_id, version, language, source, author, note, created_at, number)
                select new.*, row_number() over (partition by job_id order by version)
                              + (select coalesce(max(number), 0) from job_script where job_id = new.job_id)
                from unnest(#{jobs}::bigint[], #{versions}::bigint[], #{languages}::text[], #{sources}::text[],
                            #{authors}::text[], #{notes}::text[], #{created}::timestamptz[]) new(job_id, version)
                on conflict do nothing
                """)
                .with("jobs", jobIds)
                .with("versions", Columns.longs(entries, entry -> entry.script().version()))
                .with(
                        "languages",
                        Columns.words(entries, entry -> entry.script().language()))
                .with("sources", Columns.texts(entries, entry -> entry.script().source()))
                .with("authors", Columns.texts(entries, entry -> entry.script().author()))
                .with("notes", Columns.texts(entries, entry -> entry.script().note()))
                .with(
                        "created",
                        Columns.instants(entries, entry -> entry.script().createdAt()))
                .execute()
                .compose(added ->
                        tx.sql("""
                        delete from job_script s where job_id = any(#{jobs}) and version <= (
                            select version from job_script where job_id = s.job_id order by version desc offset #{kept}::int limit 1)
                        """).with("jobs", jobIds).with("kept", KEPT).execute())
                .mapEmpty();
    }

    /** Newest first, without their sources. */
    public static Future<List<ScriptVersion>> list(Tx tx, long jobId) {
        return tx.sql("select version, number, language, null as source, author, note, created_at"
                        + " from job_script where job_id = #{job} order by version desc")
                .with("job", jobId)
                .list(ScriptStore::version);
    }

    public static Future<Optional<ScriptVersion>> find(Tx tx, long jobId, long version) {
        return tx.sql("select * from job_script where job_id = #{job} and version = #{version}")
                .with("job", jobId)
                .with("version", version)
                .first(ScriptStore::version);
    }

    private static ScriptVersion version(Row row) {
        return new ScriptVersion(
                row.getLong("version"),
                row.getInteger("number"),
                Rows.word(row, "language", Action.Language.class),
                row.getString("source"),
                row.getString("author"),
                row.getString("note"),
                Rows.instant(row, "created_at"));
    }
}
