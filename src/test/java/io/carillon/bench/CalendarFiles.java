package io.carillon.bench;

import io.carillon.testing.Workbook;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A year's calendar, or ten, in each form that can be imported. The tables have a row for every day. */
final class CalendarFiles {
    private final List<LocalDate> days;

    CalendarFiles(Estate estate) {
        LocalDate first = estate.today.withDayOfYear(1);
        days = first.datesUntil(first.plusYears(estate.scale)).toList();
    }

    String iCalendar() {
        String event = "BEGIN:VEVENT\r\nUID:%1$s\r\nDTSTART;VALUE=DATE:%1$s\r\nSUMMARY:Bank holiday\r\nEND:VEVENT\r\n";
        return "BEGIN:VCALENDAR\r\nVERSION:2.0\r\n"
                + each("", day -> isHoliday(day) ? Text.of(event, day.format(DateTimeFormatter.BASIC_ISO_DATE)) : "")
                + "END:VCALENDAR\r\n";
    }

    String csv() {
        return "date,is_open\n" + each("\n", day -> day + "," + open(day));
    }

    String json() {
        return "[" + each(",", day -> Text.of("{\"date\": \"%s\", \"is_open\": %d}", day, open(day))) + "]";
    }

    byte[] workbook() {
        StringBuilder rows = new StringBuilder(row(1, "date", "is_open"));
        for (int i = 0; i < days.size(); i++) {
            rows.append(row(i + 2, days.get(i), open(days.get(i))));
        }
        return Workbook.of(rows.toString());
    }

    private static String row(int number, Object date, Object open) {
        String cell = "<c r='%s%d' t='inlineStr'><is><t>%s</t></is></c>";
        return Text.of(
                "<row r='%d'>%s%s</row>", number, Text.of(cell, "A", number, date), Text.of(cell, "B", number, open));
    }

    private String each(String separator, Function<LocalDate, String> text) {
        return days.stream().map(text).collect(Collectors.joining(separator));
    }

    private static int open(LocalDate day) {
        return isHoliday(day) || day.getDayOfWeek().getValue() > 5 ? 0 : 1;
    }

    private static boolean isHoliday(LocalDate day) {
        return day.getDayOfMonth() % 12 == 2;
    }
}
