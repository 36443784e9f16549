package io.carillon.schedule.calendar;

import io.carillon.input.InvalidInput;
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
import org.jspecify.annotations.Nullable;

/** Which days are worked: a working week, less holidays, plus make-up working days. Immutable. */
public final class WorkCalendar {
    public static final List<String> FIELDS = List.of("workingWeek", "holidays", "workingDays");

    /** The most holidays, and the most make-up working days, in one calendar. */
    public static final int MAX_DATES = 20_000;

    /** Monday to Friday. */
    public static final WorkCalendar PLAIN_WEEK = read(Value.of(Map.of()));

    private static final int MAX_OFFSET = 10_000;

    private final Set<DayOfWeek> week;
    private final long[] holidays;
    private final long[] workingDays;

    private WorkCalendar(Set<DayOfWeek> week, long[] holidays, long[] workingDays) {
        this.week = week;
        this.holidays = holidays;
        this.workingDays = workingDays;
    }

    /** Reads {@link #FIELDS} and leaves any other field to the caller. */
    public static WorkCalendar read(Value v) {
        Set<DayOfWeek> week =
                v.get("workingWeek").or(EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY), WorkCalendar::readWeek);
        long[] holidays = readDates(v.get("holidays"));
        long[] workingDays = readDates(v.get("workingDays"));
        for (long day : workingDays) {
            if (Arrays.binarySearch(holidays, day) >= 0) {
                throw v.get("workingDays").invalid(LocalDate.ofEpochDay(day) + " is also among the holidays");
            }
        }
        return new WorkCalendar(week, holidays, workingDays);
    }

    private static long[] readDates(Value dates) {
        return dates.or(List.<LocalDate>of(), list -> list.list(MAX_DATES, Value::date)).stream()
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
                .orElseThrow(() -> new InvalidInput(
                        "", "expected a day such as mon, or a range such as mon-fri; got " + Words.quote(text)));
    }

    public Map<String, Object> toMap() {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put(
                "workingWeek",
                week.stream().map(day -> Words.of(day).substring(0, 3)).toList());
        map.put("holidays", texts(holidays));
        map.put("workingDays", texts(workingDays));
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
            throw new InvalidInput("", "an offset is at most " + MAX_OFFSET + " working days; got " + days);
        }
        LocalDate reached = date;
        for (int i = 0; i < Math.abs(days); i++) {
            LocalDate working = nearestWorkingDay(reached, Integer.signum(days));
            if (working == null) {
                throw new InvalidInput(
                        "", "the calendar has no working day " + (days > 0 ? "after " : "before ") + reached);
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
                && Arrays.equals(holidays, that.holidays)
                && Arrays.equals(workingDays, that.workingDays);
    }

    @Override
    public int hashCode() {
        return Objects.hash(week, Arrays.hashCode(holidays), Arrays.hashCode(workingDays));
    }

    @Override
    public String toString() {
        return toMap().toString();
    }
}
