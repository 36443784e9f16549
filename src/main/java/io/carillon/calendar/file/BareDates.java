package io.carillon.calendar.file;

import io.carillon.calendar.file.ImportOptions.BareList;
import io.carillon.input.Phrase;
import java.time.LocalDate;
import java.time.Month;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells a list of holidays from a list of the days that are worked, where no date is marked as either. */
final class BareDates {
    private static final List<String> CHOICES = List.of("days_off", "working_days", "make_up_days");
    private static final int FEW = 3;
    private static final int LONGEST_BREAK_DAYS = 31;
    private static final int NEARLY_A_YEAR_DAYS = 330;
    private static final int LONGEST_NEW_YEAR_BREAK_DAYS = 14;

    private final FileContents found;
    private final @Nullable BareList list;

    BareDates(FileContents found, ImportOptions options) {
        this.found = found;
        this.list = options.list();
    }

    boolean underHolidayTitle() {
        return found.titles.stream().anyMatch(DayMark::saysHoliday)
                && found.titles.stream().noneMatch(DayMark::isDoubtful);
    }

    /** What the option says of the entries without a mark. Null if there is none, and their names can decide. */
    @Nullable
    DayMark meaning(List<DayEntry> unmarked) {
        if (list != null) {
            return list == BareList.DAYS_OFF ? DayMark.OFF : DayMark.WORKING;
        }
        List<DayEntry> nameless = unmarked.stream()
                .filter(entry -> !DayMark.isHolidayName(entry.name()))
                .toList();
        SortedSet<LocalDate> days = days(nameless);
        if (leavesPlainDaysBlank(unmarked)) {
            return null;
        }
        SortedSet<LocalDate> all = days(unmarked);
        if (all.size() > LONGEST_BREAK_DAYS && coversMostWeekdays(all)) {
            throw ask(Phrase.of("calendar.coversWeekdays", all.size(), all.first(), all.last()));
        }
        if (found.workingComment != null && !all.isEmpty() && unmarked.size() == found.entries.size()) {
            throw ask(Phrase.of("calendar.workingComment", found.workingComment));
        }
        if (days.isEmpty()) {
            return null;
        }
        boolean typedAsRanges = nameless.stream().allMatch(entry -> entry.last().isAfter(entry.first()));
        boolean breakInWork = days.size() <= LONGEST_BREAK_DAYS && (typedAsRanges || underHolidayTitle());
        if (coversMostWeekdays(days) && !breakInWork) {
            throw ask(Phrase.of("calendar.coversWeekdays", days.size(), days.first(), days.last()));
        }
        if (unmarked.size() == found.entries.size() && !underHolidayTitle()) {
            for (String title : found.titles) {
                if (DayMark.isDoubtful(title)) {
                    throw ask(Phrase.of("calendar.doubtfulTitle", title));
                }
            }
            if (days.size() >= FEW && unmarked.stream().allMatch(DayEntry::isOnWeekend)) {
                throw ask(Phrase.of("calendar.allWeekends"));
            }
        }
        return null;
    }

    /** Whether this looks like a table of all days, in which only the holidays have a name. */
    boolean leavesPlainDaysBlank(List<DayEntry> unmarked) {
        List<DayEntry> blank =
                unmarked.stream().filter(entry -> entry.name().isEmpty()).toList();
        return blank.size() < unmarked.size() && coversMostWeekdays(days(blank));
    }

    /** A list of the days that are worked says as much by what it leaves out. */
    void fillBetweenWorkingDays(MarkedDates dates) {
        SortedSet<LocalDate> working = new TreeSet<>(dates.marked(DayMark.WORKING));
        if (working.isEmpty()) {
            return;
        }
        if (list == BareList.WORKING_DAYS) {
            dates.fill(from(working), through(working));
        } else if (list == null
                && coversMostWeekdays(working)
                && dates.marked(DayMark.OFF).isEmpty()) {
            throw ask(Phrase.of("calendar.coversWeekdays", working.size(), working.first(), working.last()));
        }
    }

    /** A list of whole years starts with their first working day, and so speaks of the days before that too. */
    private static LocalDate from(SortedSet<LocalDate> days) {
        return spansYears(days) && days.first().getDayOfYear() <= LONGEST_NEW_YEAR_BREAK_DAYS
                ? days.first().withDayOfYear(1)
                : days.first();
    }

    private static LocalDate through(SortedSet<LocalDate> days) {
        LocalDate last = days.last();
        boolean atYearEnd = last.plusWeeks(1).getMonth() == Month.JANUARY && last.getMonth() == Month.DECEMBER;
        return spansYears(days) && atYearEnd ? last.with(TemporalAdjusters.lastDayOfYear()) : last;
    }

    private static boolean spansYears(SortedSet<LocalDate> days) {
        return ChronoUnit.DAYS.between(days.first(), days.last()) >= NEARLY_A_YEAR_DAYS;
    }

    private static SortedSet<LocalDate> days(List<DayEntry> entries) {
        return entries.stream().flatMap(DayEntry::days).collect(Collectors.toCollection(TreeSet::new));
    }

    private static boolean coversMostWeekdays(SortedSet<LocalDate> days) {
        long weekdays = days.stream().filter(day -> !DayEntry.isWeekend(day)).count();
        return weekdays > FEW
                && weekdays * 2
                        > days.first()
                                .datesUntil(days.last().plusDays(1))
                                .filter(day -> !DayEntry.isWeekend(day))
                                .count();
    }

    private static ImportQuestion ask(Phrase finding) {
        return new ImportQuestion("list", CHOICES, Phrase.of("calendar.askList", finding));
    }
}
