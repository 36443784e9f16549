package io.carillon.calendar.file;

import static io.carillon.calendar.file.Imports.ics;
import static io.carillon.calendar.file.Imports.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.input.InvalidInput;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CalendarFileTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "2027-01-31",
                "2027/1/31",
                "20270131",
                "2027年1月31日",
                "31.01.2027",
                "31 Jan 2027",
                "1/31/2027",
                "31/01/2027",
                "\"Sunday, January 31st, 2027\",Workers' Day",
                "２０２７－０１－３１",
                "31-JAN-2027",
                "2027-01-31 00:00:00",
                "Total Defence Day,2027-01-31",
                "31 Jan 2027 updated in May",
                "7;Non-working day;2027.1.31",
                "2027-01-31 - 4th of July # not work",
                "\uFEFFBank holidays 2027-2028\r\nExported on 2026-12-01\r\n\r\nDate,Name\r\n,\r\n# x\r\n2027-01-31,A\r\n"
            })
    void readsADateHoweverItIsWritten(String text) {
        assertThat(read(text)).isEqualTo("[01-31] []");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2027-02-06..2027-02-08\n2027-02-14 work",
                "6 Feb 2027 to 8 Feb 2027, Spring Festival\n14 Feb 2027, Make-up working day",
                "2027年2月6日（周六）至8日 春节 休\n2027年2月14日 春节 班",
                "日期\t名称\t类型\n20270206-20270208\t春节\t休\n20270214\t春节\t班",
                "name;start date;end date;type\nA;2027-02-06;2027-02-08;holiday\nB;2027-02-14;;Work",
                "date,isOffDay\n2027-02-06~2027-02-08,TRUE\n2027-02-14,false",
                "Holidays:\n2027-02-06, 2027-02-07, 2027-02-08\nWorking days:\n2027-02-14"
            })
    void readsRangesAndMakeUpDays(String text) {
        assertThat(read(text)).isEqualTo("[02-06, 02-07, 02-08] [02-14]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            2027-02-30 | there is no such date
            31/01/27 | expected a date
            46418 | expected a date
            Easter Monday | expected a date
            6-12 Feb 2027 | expected a date
            2027-02-06 - 02-12 | expected a date
            2027-01-30T16:00:00Z | expected a date
            Spring,2027-02-06,2027-02-12 | cannot tell what the dates in
            2027-02-06..2072-02-12 | a range must run forwards and cover at most 366 days
            2027-02-08 is off and so is 2027-02-09 | cannot tell what the dates in
            "2027-02-08,Spring | a quotation mark is opened
            """)
    void refusesALineThatItCouldMisread(String line, String message) {
        assertThatThrownBy(() -> read("2027-01-01\n" + line))
                .isInstanceOf(InvalidInput.class)
                .hasMessageStartingWith("line 2: " + message);
    }

    @Test
    void readsTheEventsOfAnICalendarFile() {
        String text = ics(
                "DTSTART;VALUE=DATE:20270206|DTEND;VALUE=DATE:20270208|SUMMARY:春节|BEGIN:VALARM|DURATION:P9D|END:VALARM",
                "DTSTART;VALUE=DATE:20270214|SUMMARY:春节（| 班）",
                "DTSTART;TZID=Nowhere Standard Time:20270220T090000|DTEND:20270220T180000|SUMMARY:春节 补班 第2天",
                "DTSTART:20270228T160000Z|DURATION:P2D|SUMMARY:In UTC",
                "DTSTART:20270401|STATUS:CANCELLED",
                "DTSTART:20270402|DESCRIPTION:Observance\\nNot a day off",
                "UID:a|DTSTART:20270503|RRULE:FREQ=MONTHLY;BYDAY=1MO;UNTIL=20270801T160000Z|EXDATE:20270607",
                "UID:a|RECURRENCE-ID:20270705|DTSTART:20270706");
        assertThat(read("\uFEFF" + text, "off=(empty)"))
                .isEqualTo("[02-06, 02-07, 03-01, 03-02, 05-03, 07-06, 08-02] [02-14, 02-20]")
                .isEqualTo(read(text.replace("\nBEGIN", "\n\nBEGIN").replace("\n", "\r\n"), "off=*"));
    }

    @Test
    void aWeekStartsOnMondayInAnyLocale() {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.US);
        try {
            String rule = "SUMMARY:Day off|DTSTART:20270803|RRULE:FREQ=WEEKLY;INTERVAL=2;COUNT=4;BYDAY=TU,SU";
            assertThat(read(ics(rule))).isEqualTo("[08-03, 08-08, 08-17, 08-22] []");
            assertThat(read(ics(rule + ";WKST=SU"))).isEqualTo("[08-03, 08-15, 08-17, 08-29] []");
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void aChangeCanHoldForTheLaterOccurrences() {
        assertThat(read(ics(
                        "UID:a|DTSTART:20270104|RRULE:FREQ=WEEKLY;COUNT=6",
                        "UID:a|RECURRENCE-ID;RANGE=THISANDFUTURE:20270111|DTSTART:20270113|DTEND:20270115",
                        "UID:a|RECURRENCE-ID:20270118|DTSTART:20270122",
                        "UID:a|RECURRENCE-ID;RANGE=THISANDFUTURE:20270201|DTSTART:20270201|STATUS:CANCELLED")))
                .isEqualTo("[01-04, 01-13, 01-14, 01-22, 01-27, 01-28] []");
    }

    @Test
    void anAllDayEventMayEndAtATime() {
        assertThat(read(ics(
                        "DTSTART;VALUE=DATE:20270101|DTEND:20270101T050001", "DTSTART:20270301|DTEND:20270302T235959")))
                .isEqualTo("[01-01, 03-01, 03-02] []");
    }

    @Test
    void aFileTellsWhereItEndsIfThatIsNotWithItsLastYear() {
        assertThat(through("2027-01-01\n2027-10-01")).isNull();
        assertThat(through("2026-10-01\n2026-12-31..2027-01-02")).isEqualTo("2027-01-02");
        assertThat(through(ics("DTSTART:20271225|RRULE:FREQ=YEARLY", "DTSTART:20280414")))
                .isEqualTo("2028-12-31");
    }

    private static LocalDate through(String text) {
        return Imports.file(text.getBytes(StandardCharsets.UTF_8), "").completeThrough();
    }

    @Test
    void spacesAtTheEndsOfLinesDoNotMatter() {
        assertThat(read(ics("DTSTART:20270101").replace("\n", " \n"))).isEqualTo("[01-01] []");
    }

    @Test
    void anEndlessRuleRunsToTheEndOfTheCentury() {
        assertThat(Imports.file(ics("DTSTART:20271225|RRULE:FREQ=YEARLY").getBytes(StandardCharsets.UTF_8), "")
                        .holidays())
                .hasSize(73)
                .endsWith(LocalDate.of(2099, 12, 25));
    }

    @Test
    void readsCalendarsThatWereJoinedIntoOneFile() {
        assertThat(read(ics("DTSTART:20270101") + "\n" + ics("DTSTART:20270102")))
                .isEqualTo("[01-01, 01-02] []");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            DTSTART:20270101|RRULE:FREQ=SECONDLY > repeats by whole days
            DTSTART:20270101|RRULE:FREQ=DAILY > repeats more than 20000 times
            DTSTART:20270101|RRULE:FREQ=OFTEN > event
            DTSTART:20270101|RRULE:COUNT=2 > event
            DTSTART:20270101|RRULE:FREQ > event
            DTSTART:20270230 > event
            SUMMARY:No start > expected a date
            DTSTART:20270101|BEGIN:VALARM > not a complete, valid iCalendar file
            DTSTART:20270101|STATUS:CANCELLED > found no dates
            """)
    void refusesAnEventThatIsNoWholeDays(String event, String message) {
        assertThatThrownBy(() -> read(ics(event)))
                .isInstanceOf(InvalidInput.class)
                .hasMessageContaining(message);
    }
}
