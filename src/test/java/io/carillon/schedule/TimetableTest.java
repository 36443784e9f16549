package io.carillon.schedule;

import static io.carillon.schedule.Schedules.ANCHOR;
import static io.carillon.schedule.Schedules.calendar;
import static io.carillon.schedule.Schedules.schedule;
import static io.carillon.schedule.Schedules.timetable;
import static java.time.Instant.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.schedule.calendar.WorkCalendar;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TimetableTest {
    /** 1 January 2027 is a Friday. */
    private static final WorkCalendar BANK =
            calendar("holidays", List.of("2027-01-01", "2027-01-04"), "workingDays", List.of("2027-01-31"));

    @Test
    void countsAYearOfSecondsExactly() {
        Timetable timetable = timetable(null, "cron", "* * * * * ?", "zone", "Europe/Berlin");
        Instant before = parse("2028-01-01T00:00:00Z");
        assertThat(timetable.missed(ANCHOR, before, 100))
                .isEqualTo(new Missed(
                        new Stretch(ANCHOR, before.minusSeconds(101), 365 * 86_400 - 100), before.minusSeconds(100)));
    }

    @Test
    void anIntervalWithoutAStartCountsFromItsAnchor() {
        assertThat(timetable(null, "every", "7s").preview(ANCHOR, 2))
                .containsExactly(ANCHOR.plusSeconds(7), ANCHOR.plusSeconds(14));
    }

    @Test
    void startAndEndAreIncluded() {
        assertThat(timetable(null, "cron", "@daily", "start", "2027-02-01T00:00:00Z", "end", "2027-02-02T00:00:00Z")
                        .preview(Instant.MIN, 5))
                .containsExactly(parse("2027-02-01T00:00:00Z"), parse("2027-02-02T00:00:00Z"));
    }

    @Test
    void jitterIsStableAndSpreadsJobs() {
        Schedule schedule = schedule("cron", "@daily", "jitter", "10m");
        List<Duration> offsets = LongStream.range(0, 200)
                .mapToObj(id -> Timetable.of(schedule, ANCHOR, id, null).jitterOffset())
                .toList();
        assertThat(offsets).allMatch(offset -> !offset.isNegative() && offset.toMinutes() < 10);
        assertThat(offsets.stream().map(Duration::toMinutes).distinct()).hasSize(10);
        assertThat(Timetable.of(schedule, Instant.EPOCH, 7, null).next(ANCHOR)).isEqualTo(ANCHOR.plus(offsets.get(7)));
    }

    @Test
    void aDelayHonoursStartEndAndCalendar() {
        Timetable bounded =
                timetable(null, "delay", "1h", "start", "2027-01-02T00:00:00Z", "end", "2027-01-02T01:00:00Z");
        assertThat(bounded.preview(ANCHOR, 5))
                .containsExactly(parse("2027-01-02T00:00:00Z"), parse("2027-01-02T01:00:00Z"));
        assertThat(timetable(BANK, "delay", "1h", "calendar", "bank").nextStop(ANCHOR))
                .isEqualTo(parse("2027-01-05T00:00:00Z"));
        assertThat(timetable(BANK, "delay", "1h", "calendar", "bank", "onDayOff", "next")
                        .next(ANCHOR))
                .isEqualTo(parse("2027-01-05T01:00:00Z"));
    }

    @Test
    void aDelayMissesOnlyOneInstant() {
        Timetable timetable = timetable(null, "delay", "1s");
        assertThat(timetable.missed(ANCHOR, ANCHOR.plusSeconds(99), 1)).isEqualTo(new Missed(null, ANCHOR));
        assertThat(timetable.missed(ANCHOR, ANCHOR.plusSeconds(99), 0))
                .isEqualTo(new Missed(new Stretch(ANCHOR, ANCHOR, 1), null));
    }

    @Test
    void aSingleInstantOnADayOffIsSkippedOnRecordOrMoved() {
        Instant at = parse("2027-01-02T09:00:00Z");
        Timetable skipped = timetable(BANK, "at", at.toString(), "calendar", "bank");
        assertThat(skipped.next(ANCHOR)).isNull();
        assertThat(skipped.dayOff(skipped.nextStop(ANCHOR))).isEqualTo(new Stretch(at, at, 1));
        assertThat(timetable(BANK, "at", at.toString(), "calendar", "bank", "onDayOff", "previous")
                        .preview(Instant.EPOCH, 2))
                .containsExactly(parse("2026-12-31T09:00:00Z"));
    }

    @Test
    void theLastWorkingDayMayBeAMakeUpDay() {
        assertThat(timetable(BANK, "cron", "0 18 * * *", "calendar", "bank", "workingDay", "last")
                        .preview(ANCHOR, 2))
                .containsExactly(parse("2027-01-31T18:00:00Z"), parse("2027-02-26T18:00:00Z"));
    }

    @Test
    void searchesThatCanFindNothingEnd() {
        WorkCalendar closed = calendar("workingWeek", List.of());
        for (String onDayOff : List.of("skip", "next", "previous")) {
            assertThat(timetable(closed, "cron", "* * * * * ?", "calendar", "c", "onDayOff", onDayOff)
                            .next(ANCHOR))
                    .isNull();
        }
        assertThat(timetable(closed, "delay", "1s", "calendar", "c").next(ANCHOR))
                .isNull();
        assertThat(timetable(calendar(), "cron", "0 9 * * SAT", "calendar", "c").next(ANCHOR))
                .isNull();
        assertThat(timetable(calendar(), "cron", "0 9 * * *", "calendar", "c", "workingDay", 25)
                        .next(ANCHOR))
                .isNull();
        assertThat(timetable(null, "cron", "0 * 30 2 *", "zone", "Europe/Berlin")
                        .next(ANCHOR))
                .isNull();
        assertThat(timetable(null, "every", "1s").next(Instant.MAX)).isNull();
        assertThatThrownBy(() -> closed.plusWorkingDays(LocalDate.of(2027, 1, 1), 1))
                .hasMessage("the calendar has no working day after 2027-01-01");
    }

    @Test
    void addsWorkingDays() {
        assertThat(BANK.plusWorkingDays(LocalDate.of(2026, 12, 31), 1)).isEqualTo("2027-01-05");
        assertThat(BANK.plusWorkingDays(LocalDate.of(2027, 2, 1), -2)).isEqualTo("2027-01-29");
        assertThat(BANK.plusWorkingDays(LocalDate.of(2027, 1, 2), 0)).isEqualTo("2027-01-02");
    }
}
