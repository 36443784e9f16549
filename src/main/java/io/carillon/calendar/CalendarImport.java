package io.carillon.calendar;

import io.carillon.calendar.file.CalendarFile;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.schedule.calendar.WorkCalendar;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The dates of a file, and how they join those that a calendar has. */
public record CalendarImport(CalendarFile file, Mode mode) {
    public enum Mode {
        /** Keeps the calendar's dates, but for those of which the file says otherwise. */
        ADD,
        REPLACE
    }

    /**
     * What an import does to a calendar.
     *
     * @param daysOff how many the file has
     * @param workingDays how many the file has
     */
    public record Effect(
            int daysOff, int workingDays, List<LocalDate> nowOff, List<LocalDate> nowWorking, List<Phrase> notes) {}

    WorkCalendar applyTo(WorkCalendar calendar) {
        // Of a table of all days, only those that depart from the working week are worth keeping.
        Predicate<LocalDate> holiday = date -> !file.listsEveryDay() || calendar.isInWorkingWeek(date);
        Predicate<LocalDate> makeUp = date -> !file.listsEveryDay() || !calendar.isInWorkingWeek(date);
        Map<String, Object> fields = calendar.toMap();
        fields.put(
                "holidays", merged(calendar.holidays(), file.holidays().stream().filter(holiday), file.workingDays()));
        fields.put(
                "workingDays",
                merged(calendar.workingDays(), file.workingDays().stream().filter(makeUp), file.holidays()));
        LocalDate known = mode == Mode.ADD ? calendar.knownThrough() : null;
        LocalDate last = Stream.concat(file.holidays().stream(), file.workingDays().stream())
                .max(LocalDate::compareTo)
                .orElseThrow();
        if (known == null || last.isAfter(known)) {
            LocalDate said = file.completeThrough();
            LocalDate through = said != null && known != null && known.isAfter(said) ? known : said;
            fields.compute("completeThrough", (name, earlier) -> through == null ? null : through.toString());
        }
        return WorkCalendar.read(Value.of(fields));
    }

    Effect effect(WorkCalendar before, WorkCalendar after) {
        List<LocalDate> changed = Stream.of(
                        before.holidays(), before.workingDays(), after.holidays(), after.workingDays())
                .flatMap(List::stream)
                .filter(date -> before.isWorkingDay(date) != after.isWorkingDay(date))
                .distinct()
                .sorted()
                .toList();
        return new Effect(
                file.holidays().size(),
                file.workingDays().size(),
                changed.stream().filter(before::isWorkingDay).toList(),
                changed.stream().filter(after::isWorkingDay).toList(),
                file.notes());
    }

    private List<String> merged(List<LocalDate> earlier, Stream<LocalDate> added, List<LocalDate> overruled) {
        Set<LocalDate> dates = new HashSet<>(mode == Mode.ADD ? earlier : List.of());
        overruled.forEach(dates::remove);
        added.forEach(dates::add);
        return dates.stream().map(LocalDate::toString).toList();
    }
}
