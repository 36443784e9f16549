package io.carillon.calendar.file;

import io.carillon.input.Phrase;
import io.carillon.input.Words;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What each value of a table's flag means. */
final class FlagValues {
    private final TableColumn flag;
    private final Map<String, DayMark> meanings = new HashMap<>();

    FlagValues(TableColumn flag, List<DatedLine> lines, ImportOptions options) {
        this.flag = flag;
        for (String value : flag.values()) {
            DayMark given = options.meanings().get(DayEntry.label(value));
            DayMark meaning = given == null ? flag.meaning(value) : given;
            if (meaning != null && (given != null || !onlyDeniesHolidays(value, lines))) {
                meanings.put(value, meaning);
            }
        }
        List<String> unknown = flag.values().stream()
                .filter(value -> !meanings.containsKey(value))
                .toList();
        boolean toldWorking = flag.values().stream()
                .anyMatch(value -> options.meanings().get(DayEntry.label(value)) == DayMark.WORKING);
        if (toldWorking && unknown.size() == 1 && !meanings.containsValue(DayMark.OFF)) {
            meanings.put(unknown.get(0), DayMark.OFF);
        } else if (!unknown.isEmpty()
                && !marksOnlyWorkingDays(unknown)
                && !options.meanings().containsKey(ImportOptions.ALL_THE_REST)) {
            List<String> labels = unknown.stream().map(DayEntry::label).toList();
            throw new ImportQuestion(
                    "working",
                    labels,
                    Phrase.of("calendar.askFlagValues", Words.quote(flag.name()), ImportQuestion.quoted(labels)));
        }
    }

    /** Null where the flag says nothing. */
    DayEntry.@Nullable Kind kind(int line) {
        String value = ImportOptions.key(flag.cells().get(line));
        DayMark meaning = meanings.get(value);
        return meaning == null && marksOnlyWorkingDays(List.of(value))
                ? null
                : new DayEntry.Kind(DayEntry.label(value), meaning, true);
    }

    /** In a list of holidays, people mark the make-up days and leave the rest blank. */
    private boolean marksOnlyWorkingDays(List<String> unknown) {
        return unknown.equals(List.of(""))
                && !meanings.isEmpty()
                && meanings.values().stream().allMatch(DayMark.WORKING::equals);
    }

    /** In a table of all days, a no under {@code is_holiday} also stands beside each plain Saturday and Sunday. */
    private boolean onlyDeniesHolidays(String value, List<DatedLine> lines) {
        if (flag.markOfYes() != DayMark.OFF || flag.meaning(value) != DayMark.WORKING) {
            return false;
        }
        List<LocalDate> dates = IntStream.range(0, lines.size())
                .filter(i -> ImportOptions.key(flag.cells().get(i)).equals(value))
                .mapToObj(i -> lines.get(i).span().first())
                .sorted()
                .toList();
        long weekendDays = dates.stream().filter(DayEntry::isWeekend).count();
        long inSpan = dates.get(0)
                .datesUntil(dates.get(dates.size() - 1).plusDays(1))
                .filter(DayEntry::isWeekend)
                .count();
        return weekendDays > 1 && weekendDays < dates.size() && weekendDays * 2 > inSpan;
    }
}
