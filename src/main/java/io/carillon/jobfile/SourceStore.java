package io.carillon.jobfile;

import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which source has marked a job or flow. A mark is not a setting, so it changes no version. */
final class SourceStore {
    private SourceStore() {}

    /** Those of the jobs that have a mark. */
    static Future<Map<Long, String>> marks(Tx tx, Collection<Long> ids) {
        return tx.sql("select id, source from job where id = any(#{ids}) and source is not null")
                .with("ids", Columns.longs(ids))
                .list(row -> Map.entry(row.getLong("id"), row.getString("source")))
                .map(marks -> marks.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    static Future<Integer> mark(Tx tx, Collection<Long> ids, @Nullable String source) {
        return tx.sql("update job set source = #{source} where id = any(#{ids})")
                .with("ids", Columns.longs(ids))
                .with("source", source)
                .execute();
    }
}
