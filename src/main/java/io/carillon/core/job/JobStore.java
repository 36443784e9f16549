package io.carillon.core.job;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Tx;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Jobs by id, deleted ones included, through a cache that versions keep true. Safe to share between verticles. */
public final class JobStore {
    private static final int BYTES_PER_JOB = 700;
    private static final long CACHE_BYTES =
            Math.min(128 << 20, Runtime.getRuntime().maxMemory() / 6);

    private final Cache<Long, Job> cache = Caffeine.newBuilder()
            .maximumWeight(CACHE_BYTES)
            .weigher((Long id, Job job) -> bytes(job))
            .executor(Runnable::run)
            .build();

    /** The jobs as they are now. Ids that never existed are left out. */
    public Future<Map<Long, Job>> current(Tx tx, Collection<Long> ids) {
        if (ids.isEmpty()) {
            return Future.succeededFuture(Map.of());
        }
        Map<Long, Integer> versions = new HashMap<>();
        return tx.list(
                        "select id, version from job where id = any($1)",
                        row -> versions.put(row.getLong("id"), row.getInteger("version")),
                        Columns.longs(ids))
                .compose(read -> atLeast(tx, versions));
    }

    /** The jobs, each in the given version or a later one. Needs no query if all are cached. */
    public Future<Map<Long, Job>> atLeast(Tx tx, Map<Long, Integer> versions) {
        Map<Long, Job> jobs = new HashMap<>(2 * versions.size());
        List<Long> missing = new ArrayList<>();
        versions.forEach((id, version) -> {
            Job cached = cache.getIfPresent(id);
            if (cached != null && cached.version() >= version) {
                jobs.put(id, cached);
            } else {
                missing.add(id);
            }
        });
        if (missing.isEmpty()) {
            return Future.succeededFuture(jobs);
        }
        return tx.list("select " + JobRows.COLUMNS + " from job where id = any($1)", row -> row, Columns.longs(missing))
                .compose(rows -> JobRows.jobs(tx, rows))
                .map(loaded -> {
                    loaded.forEach(job -> jobs.put(job.id(), job));
                    remember(tx, loaded);
                    return jobs;
                });
    }

    /** Records that these jobs cannot be read, so that lists can show them. */
    public Future<Void> flag(Tx tx, List<Job> unreadable) {
        if (unreadable.isEmpty()) {
            return Future.succeededFuture();
        }
        return tx.sql(
                        "update job set problem = p.problem from unnest(#{ids}::bigint[], #{problems}::text[]) p(id, problem) where job.id = any(array[p.id])")
                .with("ids", Columns.longs(unreadable, Job::id))
                .with("problems", Columns.texts(unreadable, Job::problem))
                .execute()
                .mapEmpty();
    }

    /** For when the database has gone back, and will give the same ids and versions to other settings. */
    public void forgetAll() {
        cache.invalidateAll();
    }

    /** Only on commit: a version that is rolled back will be used again, for other settings. */
    void remember(Tx tx, List<Job> jobs) {
        tx.afterCommit(() -> jobs.forEach(job -> cache.put(job.id(), job)));
    }

    private static int bytes(Job job) {
        JobSpec spec = job.spec();
        int script = spec.action() instanceof Action.Script text ? text.source().length() : 0;
        return BYTES_PER_JOB + spec.param().length() + spec.description().length() + script;
    }
}
