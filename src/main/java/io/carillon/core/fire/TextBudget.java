package io.carillon.core.fire;

import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** Bounds the text of what is read or written at once: a thousand rows may hold a few bytes, or more than the heap. */
public final class TextBudget {
    /** For a list that can end early. */
    public static final int PAGE = 4 << 20;

    /** For what must be whole or else refused, so that a larger heap lifts the limit. */
    public static final long WHOLE = Runtime.getRuntime().maxMemory() / 32;

    private final String rows;
    private final String bytes;
    private final String order;

    /**
     * @param rows a query
     * @param bytes the size of one of its rows, which is {@code r}; never null
     * @param order an {@code order by} clause
     */
    public TextBudget(String rows, String bytes, String order) {
        this.rows = rows;
        this.bytes = bytes;
        this.order = order;
    }

    /** Each shard is stored, and held in memory, with a copy of the fire's parameters and inputs. */
    public static long of(NewFire fire) {
        return (long) fire.shards().size() * fire.detail().length();
    }

    /** The page, ended early by the row that uses up {@link #PAGE}. */
    public <T> Future<Page<T>> page(
            Tx tx, Where where, Function<Row, T> mapper, Paging paging, Function<T, Object> position) {
        return read(tx, where, mapper, PAGE).map(read -> {
            int fitting = (int) read.stream().filter(Map.Entry::getValue).count();
            return paging.atMost(fitting).page(items(read), position);
        });
    }

    /** All rows, or the refusal if they are over {@link #WHOLE}. */
    public <T> Future<List<T>> whole(Tx tx, Where where, Function<Row, T> mapper, Supplier<RuntimeException> refusal) {
        return read(tx, where, mapper, WHOLE).map(read -> {
            if (!read.stream().allMatch(Map.Entry::getValue)) {
                throw refusal.get();
            }
            return items(read);
        });
    }

    /** The rows that begin within the budget, and the one after them, each with whether it does. */
    private <T> Future<List<Map.Entry<T, Boolean>>> read(Tx tx, Where where, Function<Row, T> mapper, long budget) {
        String sql = """
                select * from (
                    select r.*, coalesce(sum(bytes) over (%3$s rows between unbounded preceding and 1 preceding), 0) < %4$s as fits,
                                coalesce(sum(bytes) over (%3$s rows between unbounded preceding and 2 preceding), 0) < %4$s as wanted
                    from (select r.*, %2$s as bytes from (%1$s) r offset 0) r) r
                where wanted %3$s
                """.formatted(rows, bytes, order, budget);
        return tx.sql(sql).with(where).list(row -> Map.entry(mapper.apply(row), row.getBoolean("fits")));
    }

    private static <T> List<T> items(List<Map.Entry<T, Boolean>> read) {
        return read.stream().map(Map.Entry::getKey).toList();
    }
}
