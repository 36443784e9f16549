package io.carillon.calendar;

import io.carillon.calendar.file.CalendarFile;
import io.carillon.input.Value;
import io.carillon.schedule.calendar.WorkCalendar;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The dates of a file, and how they join those that a calendar has. */
public record CalendarImport(CalendarFile file, Mode mode) {
    public enum Mode {
        /** Keeps the calendar's dates, but for those of which the file says otherwise. */
        ADD,
        REPLACE
    }

    WorkCalendar applyTo(WorkCalendar calendar) {
        Map<String, Object> fields = calendar.toMap();
        fields.put("holidays", merged(calendar.holidays(), file.holidays(), file.workingDays()));
        fields.put("workingDays", merged(calendar.workingDays(), file.workingDays(), file.holidays()));
        return WorkCalendar.read(Value.of(fields));
    }

    private List<String> merged(List<LocalDate> earlier, List<LocalDate> added, List<LocalDate> overruled) {
        Set<LocalDate> dates = new HashSet<>(mode == Mode.ADD ? earlier : List.of());
        overruled.forEach(dates::remove);
        dates.addAll(added);
        return dates.stream().map(LocalDate::toString).toList();
    }
}
