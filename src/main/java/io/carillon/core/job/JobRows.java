package io.carillon.core.job;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.input.Words;
import io.carillon.platform.db.Columns;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Tx;
import io.carillon.protocol.Messages;
import io.carillon.schedule.Schedule;
import io.carillon.schedule.Timetable;
import io.carillon.schedule.calendar.WorkCalendar;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns rows of {@code job} into jobs. A row that cannot be read becomes a job with a problem, never a failure. */
public final class JobRows {
    /** What {@link #jobs} needs, from {@code job}. */
    static final String COLUMNS = """
            job.id, job.group_id, job.kind, job.name, job.spec, job.children, job.calendar, job.enabled, job.version,
            job.anchor, job.script_version, job.problem, job.deleted_at is not null as deleted
            """;

    /** Stands in for settings that cannot be read. */
    static final JobSpec UNREADABLE = JobSpec.read(Value.of(Map.of("handler", "(unreadable)")), ZoneOffset.UTC);

    private JobRows() {}

    static Future<List<Job>> jobs(Tx tx, List<Row> rows) {
        return calendars(tx, rows.stream().map(row -> row.getString("calendar")), "")
                .map(calendars -> rows.stream().map(row -> job(row, calendars)).toList());
    }

    /** The named calendars that exist and can be read; nulls are passed over. */
    public static Future<Map<String, WorkCalendar>> calendars(Tx tx, Stream<@Nullable String> names, String locking) {
        List<String> wanted = names.filter(Objects::nonNull).distinct().toList();
        if (wanted.isEmpty()) {
            return Future.succeededFuture(Map.of());
        }
        return tx.sql("select name, definition from calendar where name = any(#{names}) " + locking)
                .with("names", Columns.texts(wanted, name -> name))
                .list(JobRows::calendar)
                .map(found -> found.stream()
                        .flatMap(Optional::stream)
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    public static @Nullable Timetable timetable(
            long jobId, @Nullable Schedule schedule, Instant anchor, Map<String, WorkCalendar> calendars) {
        if (schedule == null) {
            return null;
        }
        String name = schedule.calendar();
        if (name != null && !calendars.containsKey(name)) {
            throw new InvalidInput("schedule.calendar", Phrase.of("job.noCalendar", Words.quote(name)));
        }
        return Timetable.of(schedule, anchor, jobId, name == null ? null : calendars.get(name));
    }

    private static Optional<Map.Entry<String, WorkCalendar>> calendar(Row row) {
        try {
            return Optional.of(Map.entry(row.getString("name"), WorkCalendar.read(Rows.json(row, "definition"))));
        } catch (InvalidInput e) {
            return Optional.empty();
        }
    }

    private static Job job(Row row, Map<String, WorkCalendar> calendars) {
        try {
            Value stored = Rows.json(row, "spec");
            JobSpec spec = row.getString("kind").equals("flow")
                    ? JobSpec.read(stored, ZoneOffset.UTC, new Action.Flow())
                    : JobSpec.read(stored, ZoneOffset.UTC);
            return job(
                    row,
                    spec,
                    timetable(row.getLong("id"), spec.schedule(), Rows.instant(row, "anchor"), calendars),
                    row.getString("problem"));
        } catch (RuntimeException e) {
            return job(row, UNREADABLE, null, Messages.cut("The stored settings cannot be read: " + e.getMessage()));
        }
    }

    private static Job job(Row row, JobSpec spec, @Nullable Timetable timetable, @Nullable String problem) {
        Job.Status status = row.getBoolean("enabled") ? Job.Status.ENABLED : Job.Status.PAUSED;
        return new Job(
                row.getLong("id"),
                row.getInteger("group_id"),
                row.getString("name"),
                row.getInteger("version"),
                row.getBoolean("deleted") ? Job.Status.DELETED : status,
                spec,
                Arrays.stream(row.getArrayOfLongs("children"))
                        .filter(Objects::nonNull)
                        .toList(),
                Rows.instant(row, "anchor"),
                row.getLong("script_version"),
                timetable,
                problem);
    }
}
