package io.carillon.schedule;

import io.carillon.input.Value;
import java.time.LocalDate;
import java.util.List;

/** The holidays and make-up working days of a file, each in order and without repeats. */
public record CalendarFile(List<LocalDate> holidays, List<LocalDate> workingDays) {
    public static CalendarFile read(String text) {
        return new CalendarFile(
                text.lines()
                        .map(line -> Value.of(line).date())
                        .sorted()
                        .distinct()
                        .toList(),
                List.of());
    }
}
