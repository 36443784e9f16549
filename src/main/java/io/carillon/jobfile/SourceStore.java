package io.carillon.jobfile;

import io.carillon.input.Words;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which source has marked an entry. A mark is not a setting, so it changes no version. */
final class SourceStore {
    private SourceStore() {}

    /** Those of the jobs that have a mark. */
    static Future<Map<Long, String>> marks(Tx tx, Collection<Long> ids) {
        return tx.sql("select id, source from job where id = any(#{ids}) and source is not null")
                .with("ids", Columns.longs(ids))
                .list(row -> Map.entry(row.getLong("id"), row.getString("source")))
                .map(marks -> marks.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /** Those of the groups, calendars or resources that have a mark. */
    static Future<Map<String, String>> marks(Tx tx, Entry.Kind kind, List<String> names) {
        return tx.sql("select name, source from " + table(kind) + " where name = any(#{names}) and source is not null")
                .with("names", Columns.texts(names, name -> name))
                .list(row -> Map.entry(row.getString("name"), row.getString("source")))
                .map(marks -> marks.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    static Future<Integer> mark(Tx tx, Entry.Kind kind, List<String> names, @Nullable String source) {
        return tx.sql("update " + table(kind) + " set source = #{source} where name = any(#{names})")
                .with("names", Columns.texts(names, name -> name))
                .with("source", source)
                .execute();
    }

    private static String table(Entry.Kind kind) {
        return kind == Entry.Kind.GROUP ? "job_group" : Words.of(kind);
    }

    /** A child among these jobs whose parent another source has marked. */
    record ForeignParent(long childId, String source) {}

    static Future<Optional<ForeignParent>> foreignParent(Tx tx, Collection<Long> ids, @Nullable String source) {
        return tx.sql("""
                select child, j.source
                from job j, unnest(j.children) child
                where j.children <> '{}' and j.children && #{ids}::bigint[] and child = any(#{ids}::bigint[])
                  and j.source is not null and j.source is distinct from #{source}::text
                order by j.id limit 1
                """)
                .with("ids", Columns.longs(ids))
                .with("source", source)
                .list(row -> new ForeignParent(row.getLong("child"), row.getString("source")))
                .map(found -> found.stream().findFirst());
    }

    static Future<Integer> mark(Tx tx, Collection<Long> ids, @Nullable String source) {
        return tx.sql("update job set source = #{source} where id = any(#{ids})")
                .with("ids", Columns.longs(ids))
                .with("source", source)
                .execute();
    }
}
