package io.carillon.run;

import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.TextBudget;
import io.carillon.core.fire.Trigger;
import io.carillon.core.job.JobKind;
import io.carillon.core.run.Reasons;
import io.carillon.core.run.RunState;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.platform.auth.GroupScope;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.platform.db.Where;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Live runs and history as one list. Each read is one statement, so a run that ends meanwhile is seen exactly once. */
public final class RunViewStore {
    private record Position(Instant scheduledAt, long id) {
        static Position parse(String text) {
            String[] parts = text.split(" ", 2);
            return new Position(Value.of(parts[0]).instant(), Long.parseLong(parts[1]));
        }
    }

    private static final String COMMON_COLUMNS =
            "id, fire_id, job_id, group_id, trigger, state, scheduled_at, started_at, executor, attempt, shard_index, shard_total, detail";

    public static final String LIVE = "select " + COMMON_COLUMNS + """
            , coalesce(stop_reason, message) as message, case when stop_reason is null then reason else stop_phrase end as reason,
              due_at, progress, null::timestamptz as ended_at,
              null::bigint as instants, null::timestamptz as last_instant, null::jsonb as late_result from live_run r
            """;

    public static final String ENDED = "select " + COMMON_COLUMNS
            + ", message, reason, null::timestamptz as due_at, null::int as progress, ended_at, instants, last_instant, late_result from run r ";

    public static final String NEWEST_FIRST = " order by scheduled_at desc, id desc";

    public static final String MESSAGE_BYTES =
            "coalesce(octet_length(r.message), 0) + coalesce(octet_length(r.late_result ->> 'message'), 0)";

    private static final String BRIEF_DETAIL = "r.detail - '{param,flowParam,inputs}'::text[] as detail";

    /** Far above any fire but one whose thousand shards each fail many times; that one is shown by its newest runs. */
    private static final int RUNS_OF_FIRE = 20_000;

    private RunViewStore() {}

    public static Future<Optional<RunView>> find(Tx tx, long runId) {
        return tx.sql(named(
                        LIVE + "where id = #{id} union all " + ENDED + "where id = #{id}",
                        "r.message, r.late_result, r.detail"))
                .with("id", runId)
                .first(RunViewStore::view);
    }

    /** Newest first. The filter's group is the caller's to put in the scope. */
    public static Future<Page<RunView>> list(Tx tx, RunFilter filter, GroupScope scope, Paging paging) {
        Where where = new Where();
        String runs = named(newest(where, filter, scope, paging), "r.message, r.late_result, " + BRIEF_DETAIL);
        return new TextBudget(runs, MESSAGE_BYTES, NEWEST_FIRST)
                .page(tx, where, RunViewStore::view, paging, run -> run.scheduledAt() + " " + run.id());
    }

    /** Newest first. If their messages are more than a page holds, each is cut to an even share. */
    public static Future<List<RunView>> ofFire(Tx tx, long fireId) {
        Where where = new Where();
        String runs =
                "select r.*, case when sum(%1$s) over () > %2$s then (%2$s / count(*) over ())::int end as share from (%3$s) r"
                        .formatted(
                                MESSAGE_BYTES,
                                TextBudget.PAGE,
                                newest(
                                        where,
                                        RunFilter.ofFire(fireId),
                                        GroupScope.ALL,
                                        new Paging(RUNS_OF_FIRE, null)));
        String texts = "%s as message, jsonb_set(r.late_result, '{message}', to_jsonb(%s)) as late_result, %s"
                .formatted(cutToShare("r.message"), cutToShare("(r.late_result ->> 'message')"), BRIEF_DETAIL);
        return tx.sql(named(runs, texts) + NEWEST_FIRST).with(where).list(RunViewStore::view);
    }

    private static String cutToShare(String text) {
        return "case when length(%1$s) > share then left(%1$s, share) || '...' else %1$s end".formatted(text);
    }

    /** A query of the rows of one page and the one after them. Its arguments go into {@code where}. */
    private static String newest(Where where, RunFilter filter, GroupScope scope, Paging paging) {
        where.and("job_id = ?", filter.job())
                // The first run of a fire is found by its id, and only the others are in the index by fire.
                .and("fire_id = ? and (id = ? or fire_id <> id and fire_id = ?)", filter.fire())
                .and("trigger = ?", filter.trigger())
                .and("scheduled_at >= ?", filter.from())
                .and("scheduled_at < ?", filter.to());
        Position after = paging.after(Position::parse);
        if (after != null) {
            where.and("(scheduled_at, id) < (" + where.bind(after.scheduledAt()) + ", " + where.bind(after.id()) + ")");
        }
        String limit = NEWEST_FIRST + " limit " + where.bind(paging.rows());
        Object groupIds = Where.groups(scope);
        String groups = groupIds == null ? null : where.bind(groupIds) + "::int[]";
        String inScope = groups == null ? "" : " and group_id = any(" + groups + ")";
        List<String> branches = new ArrayList<>();
        liveStates(filter)
                .ifPresent(states -> branches.add("(" + LIVE + "where" + where + states + inScope + limit + ")"));
        for (String states : endedStates(filter.states())) {
            // An index gives the order for one group at a time.
            branches.add(
                    groups != null && filter.job() == null && filter.fire() == null
                            ? "select r.* from unnest(" + groups + ") wanted, lateral (" + ENDED + "where" + where
                                    + states + " and group_id = wanted" + limit + ") r"
                            : "(" + ENDED + "where" + where + states + inScope + limit + ")");
        }
        return "select * from (" + String.join(" union all ", branches) + ") r" + limit;
    }

    /** The end of its log that came with a run's result. */
    public static Future<Optional<String>> logTail(Tx tx, long runId) {
        return tx.sql("select log from run where id = #{id} and log is not null")
                .with("id", runId)
                .first(row -> row.getString("log"));
    }

    /** The live runs of a fire that nobody has asked to stop. */
    public static Future<List<Long>> unstopped(Tx tx, long jobId, long fireId) {
        return tx.sql("select id from live_run where job_id = #{job} and fire_id = #{fire} and stop_reason is null")
                .with("job", jobId)
                .with("fire", fireId)
                .list(row -> row.getLong("id"));
    }

    /** The live runs of the steps of a flow run. */
    static Future<List<RunView>> ofSteps(Tx tx, long flowRunId) {
        return tx.sql(named(
                        LIVE + "where trigger = 'flow' and detail -> 'flowRunId' = to_jsonb(#{id}::bigint)",
                        "null as message, r.late_result, " + BRIEF_DETAIL))
                .with("id", flowRunId)
                .list(RunViewStore::view);
    }

    /** The later fires of this run's {@link #line}, oldest first. */
    static Future<List<Long>> repeats(Tx tx, RunView run) {
        return tx.sql(line("#{job}", "#{at}", "#{fire}") + "where fire_id > #{fire} order by fire_id")
                .with("job", run.jobId())
                .with("at", run.scheduledAt())
                .with("fire", run.fireId())
                .list(row -> row.getLong("fire_id"));
    }

    /**
     * A query of the fires that do the same work as one: those that it repeats, and all that repeat any of them. They
     * share its job and instant. The arguments are SQL.
     */
    public static String line(String jobId, String scheduledAt, String fireId) {
        return """
                with recursive made_again as materialized (
                    select distinct fire_id, (detail ->> 'sourceFireId')::bigint as source
                    from (select job_id, scheduled_at, fire_id, trigger, detail from run
                          union all select job_id, scheduled_at, fire_id, trigger, detail from live_run) any_run
                    where job_id = %s and scheduled_at = %s and trigger in ('rerun', 'flow') and detail -> 'sourceFireId' is not null),
                line as (select %s::bigint as fire_id
                         union select case when m.source = line.fire_id then m.fire_id else m.source end
                               from made_again m join line on line.fire_id in (m.source, m.fire_id))
                select fire_id from line
                """.formatted(jobId, scheduledAt, fireId);
    }

    /** Adds to a query of {@link #LIVE} or {@link #ENDED} rows what {@link #view} needs. {@code texts} selects the message, late result and detail. */
    public static String named(String runs, String texts) {
        return """
                select r.id, r.fire_id, r.job_id, r.group_id, r.trigger, r.state, r.scheduled_at, r.due_at, r.started_at, r.ended_at,
                       r.executor, r.attempt, r.shard_index, r.shard_total, r.progress, r.instants, r.last_instant,
                       %s, r.reason, coalesce(r.due_at <= now(), true) as due, r.due_at < now() - interval '1 s' as overdue,
                       (select held from installation) as held,
                       coalesce((select kind from job where id = r.job_id), 'job') as kind,
                       coalesce((select name from job where id = r.job_id), '(deleted)') as job_name,
                       coalesce((select name from job_group where id = r.group_id), '(deleted)') as group_name
                from (%s) r
                """.formatted(texts, runs);
    }

    public static RunView view(Row row) {
        RunState state = Rows.word(row, "state", RunState.class);

        Phrase message = message(row, state);
        return new RunView(
                row.getLong("id"),
                row.getLong("fire_id"),
                row.getLong("job_id"),
                Rows.word(row, "kind", JobKind.class),
                row.getString("job_name"),
                row.getInteger("group_id"),
                row.getString("group_name"),
                Rows.word(row, "trigger", Trigger.class),
                state,
                Rows.instant(row, "scheduled_at"),
                Rows.instantOrNull(row, "due_at"),
                Rows.instantOrNull(row, "started_at"),
                Rows.instantOrNull(row, "ended_at"),
                row.getString("executor"),
                row.getInteger("attempt"),
                row.getInteger("shard_index"),
                row.getInteger("shard_total"),
                message,
                message.code().equals("dispatch.waitsForFire")
                        ? Long.valueOf(message.arguments().get(0).toString())
                        : null,
                row.getInteger("progress"),
                Objects.requireNonNullElse(row.getLong("instants"), 1L),
                Rows.instantOrNull(row, "last_instant"),
                Rows.json(row, "late_result").orNull(RunView.LateResult::read),
                Rows.json(row, "detail").or(FireDetail.NONE, FireDetail::read));
    }

    /** Nothing is written to a run that a hold keeps back, or that waits on its executor, so these are told by their state. */
    private static Phrase message(Row row, RunState state) {
        boolean due = row.getBoolean("due");
        if (due && row.getBoolean("held") && (state == RunState.SCHEDULED || state == RunState.WAITING)) {
            return Phrase.of("run.held");
        }
        String text = row.getString("message");
        if (text == null
                && state == RunState.SCHEDULED
                && row.getBoolean("overdue")
                && row.getString("executor") != null) {
            return Phrase.of("run.waitsForWorker", row.getString("executor"));
        }
        return text == null || text.isBlank()
                ? RunView.usualReason(state, Rows.word(row, "kind", JobKind.class), row.getInteger("attempt"), due)
                : Reasons.phrase(text, Reasons.coded(row, "reason"));
    }

    /** States are written into the statement, so that the planner can use the index that leaves out the succeeded. */
    public static String among(Collection<RunState> states) {
        return states.stream()
                .sorted()
                .map(state -> "'" + Words.of(state) + "'")
                .collect(Collectors.joining(", ", " and state in (", ")"));
    }

    private static Optional<String> liveStates(RunFilter filter) {
        if (filter.states().isEmpty()) {
            return Optional.of(
                    filter.fire() != null
                            ? ""
                            : " and not (trigger in ('schedule', 'manual') and attempt = 1 and due_at > now())");
        }
        List<RunState> live =
                filter.states().stream().filter(state -> !state.isFinal()).toList();
        return live.isEmpty() ? Optional.empty() : Optional.of(among(live));
    }

    /** One condition for each scan of history. The index by state gives the order for one state at a time. */
    private static List<String> endedStates(Set<RunState> states) {
        if (states.isEmpty()) {
            return List.of("");
        }
        return states.stream()
                .filter(RunState::isFinal)
                .sorted()
                .map(state -> among(List.of(state)))
                .toList();
    }
}
