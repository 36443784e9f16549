package io.carillon.calendar;

import io.carillon.core.job.JobKind;
import io.carillon.core.job.JobName;
import io.carillon.core.job.JobRows;
import io.carillon.core.job.NamedCalendar;
import io.carillon.platform.db.Rows;
import io.carillon.platform.db.Statement;
import io.carillon.platform.db.Tx;
import io.carillon.platform.http.Page;
import io.carillon.platform.http.Paging;
import io.carillon.schedule.calendar.WorkCalendar;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Named calendars, and who uses them. */
public final class CalendarStore {
    private CalendarStore() {}

    /** By name. Here and below, a calendar comes without its users. */
    public static Future<Page<CalendarView>> list(Tx tx, Paging paging) {
        return tx.sql("select * from calendar where name > #{after} order by name limit #{rows}")
                .with("after", Objects.requireNonNullElse(paging.after(name -> name), ""))
                .with("rows", paging.rows())
                .list(CalendarStore::stored)
                .map(rows -> paging.page(rows, row -> row.calendar().name()));
    }

    public static Future<Optional<CalendarView>> find(Tx tx, String name) {
        return tx.sql("select * from calendar where name = #{name}")
                .with("name", name)
                .first(CalendarStore::stored);
    }

    /** Until the transaction ends, nobody else changes the calendar or saves a job that follows it. */
    public static Future<Optional<CalendarView>> lock(Tx tx, String name) {
        return tx.sql("select * from calendar where name = #{name} for update")
                .with("name", name)
                .first(CalendarStore::stored);
    }

    /** Those of the named calendars that exist; nulls are passed over. */
    public static Future<Map<String, WorkCalendar>> named(Tx tx, Stream<@Nullable String> names) {
        return JobRows.calendars(tx, names, "");
    }

    /** As {@link #named}, and keeps them from being deleted until the transaction ends. */
    public static Future<Map<String, WorkCalendar>> pinned(Tx tx, Stream<@Nullable String> names) {
        return JobRows.calendars(tx, names, "for key share");
    }

    /** Gives false if the name is taken. */
    public static Future<Boolean> insert(Tx tx, NamedCalendar calendar) {
        return write(tx.sql("""
                insert into calendar (name, definition, known_through) values (#{name}, #{definition}, #{knownThrough})
                on conflict do nothing
                """), calendar).map(rows -> rows == 1);
    }

    public static Future<Void> update(Tx tx, NamedCalendar calendar) {
        return write(tx.sql("""
                update calendar
                set definition = #{definition}, known_through = #{knownThrough}, version = version + 1, updated_at = now()
                where name = #{name}
                """), calendar).mapEmpty();
    }

    private static Future<Integer> write(Statement statement, NamedCalendar calendar) {
        return statement
                .with("name", calendar.name())
                .with("definition", calendar.days().toMap())
                .with("knownThrough", calendar.days().knownThrough())
                .execute();
    }

    public static Future<Void> delete(Tx tx, String name) {
        return tx.sql("delete from calendar where name = #{name}")
                .with("name", name)
                .execute()
                .mapEmpty();
    }

    public static Future<List<CalendarView.User>> users(Tx tx, String name) {
        return tx.sql("""
                select job.id, job.group_id, g.name as group_name, job.name, job.kind,
                       job.calendar is not distinct from #{name} as scheduled
                from job join job_group g on g.id = job.group_id
                where job.id in (select id from job where calendar = #{name}
                                 union all select flow_id from flow_version where calendar = #{name})
                order by job.id
                """)
                .with("name", name)
                .list(row -> new CalendarView.User(
                        Rows.word(row, "kind", JobKind.class),
                        new JobName(
                                row.getLong("id"),
                                row.getInteger("group_id"),
                                row.getString("group_name"),
                                row.getString("name")),
                        row.getBoolean("scheduled")));
    }

    private static CalendarView stored(Row row) {
        return new CalendarView(
                new NamedCalendar(row.getString("name"), WorkCalendar.read(Rows.json(row, "definition"))),
                row.getInteger("version"),
                Rows.instant(row, "updated_at"),
                List.of(),
                false);
    }
}
