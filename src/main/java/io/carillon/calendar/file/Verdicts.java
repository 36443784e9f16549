package io.carillon.calendar.file;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import java.time.MonthDay;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides of each entry whether it is a day off, a working day or neither: by the options, its flag or class, a mark in
 * its name, or its being a holiday's name. Whatever none of these settles is asked, all in one question.
 */
final class Verdicts {
    /** Holidays in most countries, whatever their names. */
    private static final Set<MonthDay> COMMON_HOLIDAYS =
            Set.of(MonthDay.of(1, 1), MonthDay.of(5, 1), MonthDay.of(12, 25), MonthDay.of(12, 26));

    private static final int NAMES_SHOWN = 3;

    private final FileContents found;
    private final Set<String> weekdayNames;
    private final ImportOptions options;
    private final MarkedDates dates = new MarkedDates();
    private final BareDates bare;
    private final Map<String, List<DayEntry>> doubts = new LinkedHashMap<>();
    private final Map<String, Integer> ignored = new LinkedHashMap<>();
    private final Set<String> workingNames = new HashSet<>();
    private int markedOff;
    private int markedWorking;

    Verdicts(FileContents found, ImportOptions options) {
        this.found = found;
        this.options = options;
        this.bare = new BareDates(found, options);
        weekdayNames = found.entries.stream()
                .filter(entry -> !entry.isOnWeekend())
                .map(DayEntry::name)
                .collect(Collectors.toSet());
    }

    CalendarFile decide() {
        requireMeaningsToOccur();
        List<DayEntry> unmarked = new ArrayList<>();
        for (DayEntry entry : found.entries) {
            if (!decideByWhatItSays(entry)) {
                unmarked.add(entry);
            }
        }
        decideUnmarked(unmarked);
        if (!doubts.isEmpty()) {
            List<Phrase> described = doubts.entrySet().stream()
                    .map(each -> describe(each.getKey(), each.getValue()))
                    .toList();
            throw new ImportQuestion(
                    "working", doubts.keySet(), Phrase.of("calendar.askMeanings", ImportQuestion.some(described)));
        }
        bare.fillBetweenWorkingDays(dates);
        ignored.forEach(
                (label, count) -> found.notes.add(Phrase.of("calendar.noteIgnored", Words.quote(label), count)));
        return dates.toFile(found);
    }

    /** A class such as "Christian" can be judged only by the days that it holds. */
    private static Phrase describe(String label, List<DayEntry> entries) {
        List<String> names = entries.stream()
                .map(DayEntry::name)
                .filter(name -> !name.isEmpty() && !name.equals(label))
                .distinct()
                .limit(NAMES_SHOWN)
                .toList();
        // The answer has to repeat the label, so it is shown whole.
        String quoted = label.length() <= EventClasses.LONGEST_LABEL ? '"' + label + '"' : Words.quote(label);
        return names.isEmpty()
                ? Phrase.of(
                        "calendar.doubt", quoted, entries.size(), entries.get(0).first())
                : Phrase.of("calendar.doubtedClass", quoted, entries.size(), ImportQuestion.quoted(names));
    }

    /** A slip in an option would otherwise pass for an answer. */
    private void requireMeaningsToOccur() {
        Set<String> present = new HashSet<>(Set.of(ImportOptions.ALL_THE_REST));
        for (DayEntry entry : found.entries) {
            present.add(ImportOptions.key(DayEntry.label(entry.name())));
            present.add(
                    entry.kind() == null ? "" : ImportOptions.key(entry.kind().label()));
        }
        // The same options serve each year's file, which need not have every value.
        if (!options.meanings().isEmpty()
                && options.meanings().keySet().stream().noneMatch(present::contains)) {
            var first = options.meanings().entrySet().iterator().next();
            throw new InvalidInput(
                    first.getValue().option(), Phrase.of("calendar.notInFile", Words.quote(first.getKey())));
        }
    }

    private boolean decideByWhatItSays(DayEntry entry) {
        DayEntry.Kind kind = entry.kind();
        String name = DayEntry.label(entry.name());
        DayMark ofName = entry.name().isEmpty() && kind != null ? null : given(name);
        List<DayMark> marks = DayMark.within(entry.name());
        boolean mayBeWorked = marks.isEmpty() && DayMark.isDoubtful(entry.name());
        DayMark ofKind =
                kind == null ? null : options.meanings().getOrDefault(ImportOptions.key(kind.label()), kind.meaning());
        if (kind != null && kind.outweighsName() && ofName == null) {
            settle(entry, kind.label(), ofKind);
        } else if (ofName != null) {
            mark(entry, name, ofName);
        } else if (marks.size() > 1
                || (mayBeWorked
                        && (kind == null || !weekdayNames.contains(entry.name()))
                        && ofKind != DayMark.WORKING)) {
            settle(entry, name, null);
        } else if (marks.equals(List.of(DayMark.WORKING))) {
            settle(entry, name, ofKind == DayMark.OFF && !entry.isOnWeekend() ? null : DayMark.WORKING);
        } else if (kind != null) {
            settle(entry, kind.label(), ofKind);
        } else if (!marks.isEmpty()) {
            settle(entry, name, DayMark.OFF);
        } else {
            return false;
        }
        return true;
    }

    private void decideUnmarked(List<DayEntry> entries) {
        DayMark ofList = bare.meaning(entries);
        boolean thirdClass = markedOff > 0 && (markedWorking > 0 || markedOff * 4 >= found.entries.size());
        boolean mayHaveFestivals = found.isFeed && markedWorking > 0;
        boolean namesUnclear = !bare.underHolidayTitle() && (!doubts.isEmpty() || anyMayBeMakeUpDay(entries));
        boolean blanksAmongNames = bare.leavesPlainDaysBlank(entries);
        for (DayEntry entry : entries) {
            String name = entry.name();
            boolean saysHoliday = DayMark.saysHoliday(name);
            boolean unclear = entry.days().anyMatch(dates::isWorking)
                    || (thirdClass && !saysHoliday)
                    || (mayHaveFestivals
                            && !saysHoliday
                            && workingNames.stream().noneMatch(other -> other.contains(name)))
                    || (name.isEmpty() ? blanksAmongNames : namesUnclear && !DayMark.isHolidayName(name));
            settle(entry, DayEntry.label(name), ofList != null ? ofList : unclear ? null : DayMark.OFF);
        }
    }

    /**
     * In a language whose words for work are not known, a name that occurs on weekends only may say "working day". Where
     * most names are plainly English or Chinese holidays, such a word would have raised a doubt already.
     */
    private boolean anyMayBeMakeUpDay(List<DayEntry> entries) {
        if (entries.stream()
                                .filter(entry -> DayMark.isInKnownLanguage(entry.name()))
                                .count()
                        * 2
                > entries.size()) {
            return false;
        }

        return entries.stream()
                .filter(entry -> !entry.name().isEmpty() && !weekdayNames.contains(entry.name()))
                .anyMatch(entry -> !DayMark.isHolidayName(entry.name())
                        && !COMMON_HOLIDAYS.contains(MonthDay.from(entry.first())));
    }

    private @Nullable DayMark given(String label) {
        return options.meanings().get(ImportOptions.key(label));
    }

    private void settle(DayEntry entry, String label, @Nullable DayMark understood) {
        DayMark mark = understood == null ? given(ImportOptions.ALL_THE_REST) : understood;
        if (mark == null) {
            doubts.computeIfAbsent(label, first -> new ArrayList<>()).add(entry);
        } else {
            mark(entry, label, mark);
        }
    }

    private void mark(DayEntry entry, String label, DayMark mark) {
        if (mark == DayMark.IGNORED) {
            ignored.merge(label, 1, Integer::sum);
            return;
        }
        if (given(label) == null && mark == DayMark.OFF) {
            markedOff++;
        } else if (given(label) == null) {
            markedWorking++;
            workingNames.add(entry.name());
        }
        dates.add(entry, mark);
    }
}
