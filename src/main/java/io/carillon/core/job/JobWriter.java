package io.carillon.core.job;

import io.carillon.core.cluster.Slices;
import io.carillon.core.fire.FireLedger;
import io.carillon.core.fire.PauseStore;
import io.carillon.core.run.LiveRunStore;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Locks;
import io.carillon.platform.db.Statement;
import io.carillon.platform.db.Tx;
import io.carillon.schedule.Timetable;
import io.carillon.schedule.calendar.WorkCalendar;
import io.vertx.core.Future;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Creates and changes jobs, keeping their schedules and owners in step. To change jobs: {@link #lock}, then {@link
 * #update}, commit, and wait for {@link JobChangeStore#confirmed} before answering.
 */
public final class JobWriter {
    /** The jobs as they now are, and the changes that their owners have to confirm. */
    public record Saved(List<Job> jobs, List<Long> changeIds) {}

    private static final String PINNED = "for share";
    private static final String NEW_ROWS = """
            unnest(#{ids}::bigint[], #{groups}::int[], #{kinds}::text[], #{names}::text[], #{specs}::text[],
                   #{children}::text[], #{calendars}::text[], #{statuses}::text[], #{versions}::int[],
                   #{anchors}::timestamptz[], #{scriptVersions}::bigint[], #{problems}::text[])
            new(id, group_id, kind, name, spec, children, calendar, status, version, anchor, script_version, problem)
            """;

    private final JobStore jobs;
    private final FireLedger ledger;

    public JobWriter(JobStore jobs, FireLedger ledger) {
        this.jobs = jobs;
        this.ledger = ledger;
    }

    /** Ids for new jobs, taken first so that drafts can name each other as children. */
    public Future<List<Long>> newIds(Tx tx, int count) {
        return tx.sql(
                        "select nextval((select pg_get_serial_sequence('job', 'id')::regclass)) as id from generate_series(1, #{count}::int)")
                .with("count", count)
                .list(row -> row.getLong("id"));
    }

    /** Fails with {@link JobRefused}, or with a unique violation of {@code job_name}. */
    public Future<List<Job>> insert(Tx tx, List<JobDraft> drafts) {
        return calendars(tx, drafts.stream())
                .compose(calendars -> tx.now()
                        .compose(now -> tx.mapAll(drafts, draft -> assemble(draft, null, now, calendars))
                                .compose(created -> insertRows(tx, created)
                                        .compose(inserted -> ScheduleStore.put(tx, created, job -> next(job, now)))
                                        .map(created))));
    }

    private Future<Integer> insertRows(Tx tx, List<Job> created) {
        jobs.remember(tx, created);
        return withColumns(tx.sql("""
                insert into job (id, group_id, kind, name, spec, children, calendar, enabled, anchor, script_version)
                select id, group_id, kind, name, spec::jsonb, children::bigint[], calendar, status = 'enabled', anchor, script_version
                from
                """ + NEW_ROWS), created).execute();
    }

    /** Keeps the pre-read and other edits off these jobs until the transaction ends, and gives them as they are. */
    public Future<Map<Long, Job>> lock(Tx tx, Collection<Long> ids) {
        return tx.isRehearsal() ? jobs.current(tx, ids) : Locks.edits(tx).compose(admitted -> lockSlices(tx, ids));
    }

    private Future<Map<Long, Job>> lockSlices(Tx tx, Collection<Long> ids) {
        Object slices = Columns.ints(ids.stream().map(Slices::of).distinct().toList(), slice -> slice);
        return tx.sql("select from slice where id = any(#{slices}) order by id for no key update")
                .with("slices", slices)
                .execute()
                .compose(locked -> jobs.current(tx, ids));
    }

    /** Edits, pauses, resumes or deletes locked jobs. Fails as {@link #insert} does. */
    public Future<Saved> update(Tx tx, List<JobEdit> edits) {
        List<Long> ids = edits.stream().map(edit -> edit.before().id()).toList();
        return calendars(tx, edits.stream().map(JobEdit::after))
                .compose(calendars -> tx.now()
                        .compose(now -> ScheduleStore.lock(tx, tx.isRehearsal() ? List.of() : ids)
                                .compose(nextAt -> tx.mapAll(
                                                edits, edit -> assemble(edit.after(), edit.before(), now, calendars))
                                        .compose(changed -> apply(tx, edits, changed, nextAt, now)))));
    }

    private Future<Saved> apply(Tx tx, List<JobEdit> edits, List<Job> changed, Map<Long, Instant> nextAt, Instant now) {
        if (tx.isRehearsal()) {
            return updateRows(tx, changed).map(new Saved(changed, List.of()));
        }
        Map<Long, JobEdit> byId =
                edits.stream().collect(Collectors.toMap(edit -> edit.before().id(), edit -> edit));
        return updateRows(tx, changed)
                .compose(updated -> OverdueInstants.settle(tx, ledger, edits, changed, nextAt, now))
                .compose(recorded -> OverdueInstants.beforeResuming(tx, edits, now))
                .compose(ready -> PauseStore.follow(tx, edits, changed, now))
                .compose(paused -> ledger.passOver(tx, paused))
                .compose(recorded -> LiveRunStore.followMove(tx, moved(edits)))
                .compose(recorded -> ScheduleStore.put(
                        tx,
                        changed,
                        job -> next(Objects.requireNonNull(byId.get(job.id())), job, nextAt.get(job.id()), now)))
                .compose(scheduled -> LiveRunStore.surface(tx, deleted(changed)))
                .compose(surfaced -> JobChangeStore.add(tx, edits, now))
                .map(changeIds -> new Saved(changed, changeIds));
    }

    private Future<Integer> updateRows(Tx tx, List<Job> changed) {
        jobs.remember(tx, changed);
        return withColumns(tx.sql("""
                update job set group_id = new.group_id, name = new.name, spec = coalesce(new.spec::jsonb, job.spec),
                    children = new.children::bigint[], enabled = new.status = 'enabled', version = new.version,
                    calendar = case when new.status = 'deleted' then null when new.spec is null then job.calendar else new.calendar end,
                    anchor = new.anchor, script_version = new.script_version, problem = new.problem, updated_at = now(),
                    deleted_at = case when new.status = 'deleted' then now() end
                from
                """ + NEW_ROWS + "where job.id = new.id"), changed)
                .execute();
    }

    /** Gives {@link #NEW_ROWS} its values. Settings that could not be read are null, which keeps the stored ones. */
    private static Statement withColumns(Statement statement, List<Job> jobs) {
        return statement
                .with("ids", Columns.longs(jobs, Job::id))
                .with("groups", Columns.ints(jobs, Job::groupId))
                .with("kinds", Columns.words(jobs, JobKind::of))
                .with("names", Columns.texts(jobs, Job::name))
                .with(
                        "specs",
                        Columns.json(
                                jobs, job -> job.problem() == null ? job.spec().toMap() : null))
                .with("children", Columns.texts(jobs, JobWriter::children))
                .with("calendars", Columns.texts(jobs, job -> job.spec().calendar()))
                .with("statuses", Columns.words(jobs, Job::status))
                .with("versions", Columns.ints(jobs, Job::version))
                .with("anchors", Columns.instants(jobs, Job::anchor))
                .with("scriptVersions", Columns.longs(jobs, Job::scriptVersion))
                .with("problems", Columns.texts(jobs, Job::problem));
    }

    private static Future<Map<String, WorkCalendar>> calendars(Tx tx, Stream<JobDraft> drafts) {
        return JobRows.calendars(tx, drafts.map(draft -> draft.spec().calendar()), PINNED);
    }

    private static Job assemble(
            JobDraft draft, @Nullable Job before, Instant now, Map<String, WorkCalendar> calendars) {
        JobSpec spec = draft.spec();
        Instant anchor = now.truncatedTo(ChronoUnit.SECONDS);
        long scriptVersion = now.toEpochMilli();
        boolean newSchedule = true;
        if (before != null) {
            newSchedule = !Objects.equals(before.spec().schedule(), spec.schedule());
            anchor = newSchedule ? anchor : before.anchor();
            boolean sameScript = before.spec().action().equals(spec.action());
            scriptVersion = sameScript ? before.scriptVersion() : Math.max(scriptVersion, before.scriptVersion() + 1);
        }
        try {
            Timetable timetable = JobRows.timetable(draft.id(), spec.schedule(), anchor, calendars);
            if (newSchedule && timetable != null && timetable.next(now) == null) {
                throw new InvalidInput("schedule", Phrase.of("flow.neverFires", now));
            }
            int version = before == null ? 1 : before.version() + 1;
            String problem = before != null && spec.equals(JobRows.UNREADABLE) ? before.problem() : null;
            return new Job(
                    draft.id(),
                    draft.groupId(),
                    draft.name(),
                    version,
                    draft.status(),
                    spec,
                    draft.children(),
                    anchor,
                    scriptVersion,
                    timetable,
                    problem);
        } catch (InvalidInput e) {
            throw new JobRefused(draft.id(), e);
        }
    }

    private static @Nullable Instant next(Job job, Instant after) {
        Timetable timetable = job.activeTimetable();
        return timetable == null ? null : timetable.nextStop(after);
    }

    /** Runs written ahead for after {@code now} are withdrawn, so the schedule goes back to there. */
    private static @Nullable Instant next(JobEdit edit, Job job, @Nullable Instant nextAt, Instant now) {
        Instant resumeAt = edit.resumeAt();
        if (resumeAt != null && edit.before().status() == Job.Status.PAUSED) {
            return job.spec().followsEnd() ? resumeAt : next(job, resumeAt.minusMillis(1));
        }
        boolean behind = nextAt != null && !nextAt.isAfter(now);
        return !edit.withdrawsRuns() || (behind && !edit.changesInstants()) ? nextAt : next(job, now);
    }

    private static List<Long> moved(List<JobEdit> edits) {
        return edits.stream()
                .filter(edit -> edit.before().groupId() != edit.after().groupId())
                .map(edit -> edit.before().id())
                .toList();
    }

    private static List<Long> deleted(List<Job> changed) {
        return changed.stream()
                .filter(job -> job.status() == Job.Status.DELETED)
                .map(Job::id)
                .toList();
    }

    /** An array literal, since {@code unnest} would flatten an array of arrays. */
    private static String children(Job job) {
        return job.children().stream().map(String::valueOf).collect(Collectors.joining(",", "{", "}"));
    }
}
