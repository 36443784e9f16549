package io.carillon.schedule.calendar;

import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.input.Words;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Which days are worked: a working week, less holidays, plus make-up working days. Immutable. */
public final class WorkCalendar {
    /** The most holidays, and the most make-up working days, in one calendar. */
    public static final int MAX_DATES = 20_000;

    public static final Shape SHAPE = new Shape("WorkCalendar");
    private static final Field<Set<DayOfWeek>> WEEK = SHAPE.optional(
            "workingWeek",
            FieldType.plain(WorkCalendar::readWeek, Map.of("type", "array", "items", Map.of("type", "string")))
                    .orShort(FieldType.line(1000), WorkCalendar::readWeek),
            "Days and ranges, such as sun-thu. By default mon-fri");
    private static final Field<List<LocalDate>> HOLIDAYS =
            SHAPE.optional("holidays", FieldType.DATE.list(MAX_DATES), List.of(), "");
    private static final Field<List<LocalDate>> WORKING_DAYS =
            SHAPE.optional("workingDays", FieldType.DATE.list(MAX_DATES), List.of(), "Make-up working days");
    private static final Field<LocalDate> COMPLETE_THROUGH = SHAPE.optional(
            "completeThrough",
            FieldType.DATE,
            "The last day whose holidays are listed. By default the end of the last listed year");

    /** Monday to Friday. */
    public static final WorkCalendar PLAIN_WEEK = read(Value.of(Map.of()));

    private static final int MAX_OFFSET = 10_000;

    private final Set<DayOfWeek> week;
    private final long[] holidays;
    private final long[] workingDays;
    private final @Nullable LocalDate completeThrough;

    private WorkCalendar(
            Set<DayOfWeek> week, long[] holidays, long[] workingDays, @Nullable LocalDate completeThrough) {
        this.week = week;
        this.holidays = holidays;
        this.workingDays = workingDays;
        this.completeThrough = completeThrough;
    }

    /** Reads {@link #SHAPE} and leaves any other field to the caller. */
    public static WorkCalendar read(Value v) {
        long[] holidays = epochDays(HOLIDAYS.from(v));
        long[] workingDays = epochDays(WORKING_DAYS.from(v));
        for (long day : workingDays) {
            if (Arrays.binarySearch(holidays, day) >= 0) {
                throw WORKING_DAYS.in(v).invalid(Phrase.of("schedule.alsoHoliday", LocalDate.ofEpochDay(day)));
            }
        }
        return new WorkCalendar(
                WEEK.or(v, EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY)),
                holidays,
                workingDays,
                COMPLETE_THROUGH.orNull(v));
    }

    private static long[] epochDays(List<LocalDate> dates) {
        return dates.stream()
                .mapToLong(LocalDate::toEpochDay)
                .sorted()
                .distinct()
                .toArray();
    }

    private static Set<DayOfWeek> readWeek(Value value) {
        Set<DayOfWeek> week = EnumSet.noneOf(DayOfWeek.class);
        List<Value> items = value.raw() instanceof List ? value.list(50, item -> item) : List.of(value);
        items.forEach(item -> week.addAll(item.parsed(WorkCalendar::parseDays)));
        return week;
    }

    private static Collection<DayOfWeek> parseDays(String text) {
        Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
        for (String range : text.split(",", -1)) {
            String[] ends = range.split("-", 2);
            DayOfWeek last = parseDay(ends[ends.length - 1]);
            for (DayOfWeek day = parseDay(ends[0]); day != last; day = day.plus(1)) {
                days.add(day);
            }
            days.add(last);
        }
        return days;
    }

    private static DayOfWeek parseDay(String text) {
        String word = text.strip().toUpperCase(Locale.ROOT);
        return Arrays.stream(DayOfWeek.values())
                .filter(day -> word.length() >= 3 && day.name().startsWith(word))
                .findFirst()
                .orElseThrow(() -> new InvalidInput("", Phrase.of("schedule.badWeekday", Words.quote(text))));
    }

    public Map<String, Object> toMap() {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put(
                "workingWeek",
                week.stream().map(day -> Words.of(day).substring(0, 3)).toList());
        map.put("holidays", texts(holidays));
        map.put("workingDays", texts(workingDays));
        COMPLETE_THROUGH.put(map, completeThrough);
        return map;
    }

    private static List<String> texts(long[] days) {
        return dates(days).stream().map(LocalDate::toString).toList();
    }

    private static List<LocalDate> dates(long[] days) {
        return Arrays.stream(days).mapToObj(LocalDate::ofEpochDay).toList();
    }

    public List<LocalDate> holidays() {
        return dates(holidays);
    }

    /** The make-up working days. */
    public List<LocalDate> workingDays() {
        return dates(workingDays);
    }

    /** The last day of which it knows whether it is worked. Null for a plain week, which never runs out. */
    public @Nullable LocalDate knownThrough() {
        if (completeThrough != null || holidays.length + workingDays.length == 0) {
            return completeThrough;
        }
        long last = LongStream.concat(Arrays.stream(holidays), Arrays.stream(workingDays))
                .max()
                .orElseThrow();
        return LocalDate.of(LocalDate.ofEpochDay(last).getYear(), 12, 31);
    }

    public boolean isInWorkingWeek(LocalDate date) {
        return week.contains(date.getDayOfWeek());
    }

    public boolean isWorkingDay(LocalDate date) {
        return isInWorkingWeek(date)
                ? Arrays.binarySearch(holidays, date.toEpochDay()) < 0
                : Arrays.binarySearch(workingDays, date.toEpochDay()) >= 0;
    }

    /**
     * The nth working day after the date, or before it if negative; the date itself for 0.
     *
     * @throws InvalidInput if the calendar runs out of working days, or for more than 10,000 days
     */
    public LocalDate plusWorkingDays(LocalDate date, int days) {
        if (days < -MAX_OFFSET || days > MAX_OFFSET) {
            throw new InvalidInput("", Phrase.of("schedule.farOffset", MAX_OFFSET, days));
        }
        LocalDate reached = date;
        for (int i = 0; i < Math.abs(days); i++) {
            LocalDate working = nearestWorkingDay(reached, Integer.signum(days));
            if (working == null) {
                throw new InvalidInput(
                        "",
                        days > 0
                                ? Phrase.of("schedule.noneAfter", reached)
                                : Phrase.of("schedule.noneBefore", reached));
            }
            reached = working;
        }
        return reached;
    }

    /** The first working day strictly after the date (direction 1) or before it (-1). */
    @Nullable
    LocalDate nearestWorkingDay(LocalDate date, int direction) {
        LocalDate day = date.plusDays(direction);
        if (week.isEmpty()) {
            int found = Arrays.binarySearch(workingDays, day.toEpochDay());
            int index = found >= 0 ? found : direction > 0 ? -found - 1 : -found - 2;
            return index < 0 || index >= workingDays.length ? null : LocalDate.ofEpochDay(workingDays[index]);
        }
        // Each week that this passes uses up a holiday, so it ends.
        while (!isWorkingDay(day)) {
            day = day.plusDays(direction);
        }
        return day;
    }

    /** Whether the date is the nth working day of its month, counted from the end if n is negative. */
    boolean isWorkingDayOfMonth(LocalDate date, int nth) {
        if (!isWorkingDay(date)) {
            return false;
        }
        int seen = 0;
        LocalDate day = date;
        while (day.getMonth() == date.getMonth() && seen <= Math.abs(nth)) {
            seen += isWorkingDay(day) ? 1 : 0;
            day = day.minusDays(Integer.signum(nth));
        }
        return seen == Math.abs(nth);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WorkCalendar that
                && week.equals(that.week)
                && Objects.equals(completeThrough, that.completeThrough)
                && Arrays.equals(holidays, that.holidays)
                && Arrays.equals(workingDays, that.workingDays);
    }

    @Override
    public int hashCode() {
        return Objects.hash(week, completeThrough, Arrays.hashCode(holidays), Arrays.hashCode(workingDays));
    }

    @Override
    public String toString() {
        return toMap().toString();
    }
}
