package io.carillon.schedule;

import static io.carillon.schedule.Schedules.calendar;
import static io.carillon.schedule.Schedules.map;
import static io.carillon.schedule.Schedules.schedule;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.input.InvalidInput;
import io.carillon.input.Value;
import io.carillon.schedule.calendar.WorkCalendar;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest {
    private static Schedule of(String fields) {
        return schedule((Object[]) fields.split("[=;]"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            zone=UTC | schedule: expected exactly one of cron, every, delay or at; got none
            cron=@daily;every=1s | got cron and every
            every=99ms | schedule.every: expected a duration from 100ms
            every=1s;jitter=2s | schedule.jitter: expected at most the interval
            every=1s;calender=x | did you mean "calendar"?
            every=1s;onDayOff=skip | schedule.onDayOff: needs a calendar
            every=1d;calendar=c;onDayOff=next | schedule.onDayOff: an every schedule can only skip
            delay=1d;calendar=c;onDayOff=previous | schedule.onDayOff: a delay schedule cannot move
            every=1d;calendar=c;workingDay=1 | schedule.workingDay: needs a cron
            cron=0 9 1 * *;calendar=c;workingDay=1 | schedule.workingDay: picks the day itself
            cron=@daily;calendar=c;workingDay=0 | schedule.workingDay: expected 1 to 31
            cron=@daily;calendar=c;workingDay=1;onDayOff=next | schedule.onDayOff: cannot go with workingDay
            at=2027-01-01T00:00:00Z;end=2027-01-01T00:00:00Z | schedule.end: cannot go with at
            every=1s;start=2027-01-02T00:00:00Z;end=2027-01-01T00:00:00Z | schedule.end: must not be before start
            cron=0 0 24 * * ? | schedule.cron: hour field: expected 0 to 23; got 24
            cron=0 */90 * * * ? | minute field: a step must be from 1 to 60; got 90
            cron=0 0 9 * * 1 | day of week field: "1" is ambiguous
            cron=0 0 9 1 JANVIER ? | month field: expected 1 to 12 or JAN to DEC
            cron=0 9 * * ? | day of week field: ? belongs to the six-field form
            cron=0 0 9 ? * 2#6 | the number after # must be from 1 to 5
            """)
    void refusesNamingTheFieldAndTheCause(String fields, String message) {
        assertThatThrownBy(() -> of(fields)).isInstanceOf(InvalidInput.class).hasMessageContaining(message);
    }

    @Property(tries = 5000, seed = "7")
    void anyCronFieldIsReadOrRefusedByName(
            @ForAll @Chars({'0', '1', '2', '7', '*', '/', '-', ',', '?', 'L', 'W', '#'}) @StringLength(min = 1, max = 5)
                    String field,
            @ForAll @IntRange(max = 6) int position) {
        String[] fields = {"0", "0", "0", position == 5 ? "?" : "*", "*", "?", "*"};
        fields[position] = field;
        // A list goes on after a comma and a space, so the next field would become part of this one.
        Assume.that(!field.endsWith(","));
        try {
            assertThat(schedule("cron", String.join(" ", fields)).describe(Locale.ENGLISH))
                    .endsWith("(UTC)");
        } catch (InvalidInput e) {
            assertThat(e).hasMessageContaining(" field: ");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cron=0 30 2 * * ? | At 02:30 every day (UTC) | 每天 02:30（UTC）
            cron=* * * * * ? | Every second (UTC) | 每秒（UTC）
            cron=*/5 * * * * | Every 5 minutes (UTC) | 每5分钟（UTC）
            cron=@hourly | Every hour (UTC) | 每小时（UTC）
            cron=30 */2 * * * | Every 2 hours at minute 30 (UTC) | 每2小时的第30分（UTC）
            cron=0 0/45 * * * ? | Every hour at minutes 0 and 45 (UTC) | 每小时的第0、45分（UTC）
            cron=0 9,18 * * 1-5 | At 09:00 and 18:00 every Monday to Friday (UTC) | 每周一至周五 09:00、18:00（UTC）
            cron=*/15 22-2 * * * | Every 15 minutes from 22:00 to 02:45 (UTC) | 22:00至02:45 每15分钟（UTC）
            cron=30 9-17 * * SAT | Every hour from 09:30 to 17:30, every Saturday (UTC) | 每周六，09:30至17:30 每小时（UTC）
            cron=0 0 0 1,L * ? | At 00:00 on the 1st and the last day of every month (UTC) | 每月1日、最后一天 00:00（UTC）
            cron=@yearly | At 00:00 on the 1st of January (UTC) | 每年1月1日 00:00（UTC）
            cron=0 0 9 ? * FRI#3 | At 09:00 on the 3rd Friday of every month (UTC) | 每月第3个周五 09:00（UTC）
            every=90m | Every 1 hour 30 minutes | 每1小时30分钟
            delay=10s;jitter=1s | 10 seconds after the previous fire ends, up to 1 second later | 上次执行结束10秒后，最多推迟1秒
            at=2027-01-31T10:30:00Z | Once, at 2027-01-31 10:30 (UTC) | 仅在 2027-01-31 10:30 执行一次（UTC）
            cron=0 18 * * *;calendar=5%s;workingDay=last | At 18:00 on the last working day of every month, by calendar 5%s (UTC) | 每月最后一个工作日 18:00，按日历 5%s（UTC）
            """)
    void describesItselfAndRoundTrips(String fields, String english, String chinese) {
        Schedule schedule = of(fields);
        assertThat(schedule.describe(Locale.FRENCH)).isEqualTo(english);
        assertThat(schedule.describe(Locale.SIMPLIFIED_CHINESE)).isEqualTo(chinese);
        assertThat(Schedule.read(Value.of(schedule.toMap()), Schedules.UTC)).isEqualTo(schedule);
    }

    @Test
    void storesTheDefaultZoneOnlyWhereItMatters() {
        assertThat(of("cron= 0  9 * * *").toMap()).isEqualTo(map("cron", "0 9 * * *", "zone", "UTC"));
        assertThat(of("every=1s;calendar=c").toMap()).containsEntry("zone", "UTC");
        assertThat(of("every=1s").toMap()).isEqualTo(map("every", "1s"));
    }

    @Test
    void aCalendarRoundTripsAndRefusesAContradiction() {
        WorkCalendar gulf = calendar("name", "gulf", "workingWeek", "Sun-Thursday", "holidays", List.of("2027-03-10"));
        assertThat(gulf.toMap()).containsEntry("workingWeek", List.of("mon", "tue", "wed", "thu", "sun"));
        assertThat(WorkCalendar.read(Value.of(gulf.toMap()))).isEqualTo(gulf);
        assertThatThrownBy(() -> calendar("holidays", List.of("2027-03-10"), "workingDays", List.of("2027-03-10")))
                .hasMessage("workingDays: 2027-03-10 is also among the holidays");
    }
}
