package io.carillon.xxljob.management;

import static io.carillon.run.RunViewStore.NEWEST_FIRST;

import io.carillon.core.fire.TextBudget;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.carillon.run.RunView;
import io.carillon.run.RunViewStore;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Jobs and runs by position, for XXL-JOB's lists. These have no flows. */
final class NumberedViewStore {
    private static final String JOB_BYTES =
            "(select octet_length(concat(spec ->> 'param', spec #>> '{script,source}')) from job where id = r.id)";
    private static final String RUN_BYTES =
            RunViewStore.MESSAGE_BYTES + " + octet_length(concat(r.detail ->> 'param'))";

    private NumberedViewStore() {}

    static Future<Optional<String>> groupName(Tx tx, int groupId) {
        return tx.sql("select name from job_group where id = #{id}")
                .with("id", groupId)
                .first(row -> row.getString("name"));
    }

    /** Ids, highest first. */
    static Future<Numbered<Long>> jobs(Tx tx, Numbered.Jobs filter, GroupScope scope, Numbered.Window window) {
        Where where = new Where()
                .and("deleted_at is null and kind = 'job'")
                .within(scope, "group_id")
                .and("enabled = ?", filter.enabled())
                .and("strpos(lower(name), lower(?)) > 0", unlessEmpty(filter.name()))
                .and("strpos(lower(spec ->> 'handler'), lower(?)) > 0", unlessEmpty(filter.handler()))
                .and("strpos(lower(spec ->> 'owner'), lower(?)) > 0", unlessEmpty(filter.owner()));
        String jobs = "select id from job where" + where;
        String order = "order by id desc";
        return count(tx, jobs, where)
                .compose(total -> new TextBudget(jobs + order + page(where, window), JOB_BYTES, order)
                        .whole(tx, where, row -> row.getLong("id"), NumberedViewStore::tooMuchText)
                        .map(ids -> new Numbered<>(total, ids)));
    }

    /** Newest first, without those that are only written ahead. */
    static Future<Numbered<RunView>> runs(Tx tx, Numbered.Runs filter, GroupScope scope, Numbered.Window window) {
        Where where = new Where()
                .within(scope, "group_id")
                .and("job_id = ?", filter.jobId())
                .and("scheduled_at >= ?", filter.from())
                .and("scheduled_at < ?", filter.to())
                .and("job_id <> all(array(select id from job where kind = 'flow'))");
        String conditions = "where" + where + (filter.states().isEmpty() ? "" : RunViewStore.among(filter.states()));
        String live = RunViewStore.LIVE + conditions + " and due_at <= now()";
        String ended = RunViewStore.ENDED + conditions;
        return count(tx, "select from (" + live + " union all " + ended + ") r limit " + Numbered.DEEPEST, where)
                .compose(total -> {
                    String newest = NEWEST_FIRST + " limit " + where.bind((long) window.offset() + window.size());
                    String runs = "select * from (" + live + " union all (" + ended + newest + ")) r" + NEWEST_FIRST
                            + page(where, window);
                    String texts = "r.message, r.late_result, r.detail - '{flowParam,inputs}'::text[] as detail";
                    return new TextBudget(RunViewStore.named(runs, texts), RUN_BYTES, NEWEST_FIRST)
                            .whole(tx, where, RunViewStore::view, NumberedViewStore::tooMuchText)
                            .map(views -> new Numbered<>(total, views));
                });
    }

    /** When the oldest of the newest {@code count} runs was stored; empty if there are fewer. */
    static Future<Optional<Instant>> storedAt(Tx tx, @Nullable Long jobId, GroupScope scope, int count) {
        Where where = new Where().within(scope, "group_id").and("job_id = ?", jobId);
        String newest = "select stored_at from run where" + where + NEWEST_FIRST + " limit " + count;
        return tx.sql("select min(stored_at) as at from (" + newest + ") newest having count(*) = " + count)
                .with(where)
                .first(row -> Rows.instant(row, "at"));
    }

    /** The jobs, deleted ones too, that have runs stored before the instant. */
    static Future<List<Long>> withHistory(Tx tx, @Nullable Long jobId, GroupScope scope, Instant before) {
        Where where = new Where()
                .and("kind = 'job'")
                .within(scope, "group_id")
                .and("id = ?", jobId)
                .and("(select true from run where job_id = job.id and stored_at < ? limit 1)", before);
        return tx.sql("select id from job where" + where).with(where).list(row -> row.getLong("id"));
    }

    /** A page that goes by position cannot end early: its client would pass over the rest. */
    static InvalidInput tooMuchText() {
        return new InvalidInput("", Phrase.of("xxljob.pageTooLarge", TextBudget.WHOLE));
    }

    private static Future<Long> count(Tx tx, String rows, Where where) {
        return tx.sql("select count(*) as total from (" + rows + ") counted")
                .with(where)
                .one(row -> row.getLong("total"));
    }

    private static String page(Where where, Numbered.Window window) {
        return " offset " + where.bind((long) window.offset()) + " limit " + where.bind((long) window.size());
    }

    private static @Nullable String unlessEmpty(String text) {
        return text.isEmpty() ? null : text;
    }
}
