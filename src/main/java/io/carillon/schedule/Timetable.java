package io.carillon.schedule;

import static io.carillon.schedule.Instants.NONE;

import io.carillon.input.Words;
import io.carillon.schedule.calendar.CalendarRule;
import io.carillon.schedule.calendar.WorkCalendar;
import io.carillon.schedule.calendar.WorkingDaysOnly;
import io.carillon.schedule.cron.Cron;
import io.carillon.schedule.cron.CronInstants;
import io.carillon.schedule.cron.WallTimes;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The instants of one job's schedule. Immutable and small.
 *
 * <p>The calendar judges an instant before its jitter is added; start and end apply afterwards.
 */
public final class Timetable {
    private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59.999Z");

    private final Schedule schedule;
    private final @Nullable WorkCalendar calendar;
    private final Instants.Window stops;
    private final Instants firing;

    private Timetable(Schedule schedule, @Nullable WorkCalendar calendar, Instants.Window stops, Instants firing) {
        this.schedule = schedule;
        this.calendar = calendar;
        this.stops = stops;
        this.firing = firing;
    }

    /**
     * The timetable of a schedule.
     *
     * @param anchor a point on the grid of an {@code every} schedule that has no start
     * @param jitterSeed the same for a job on every node, such as its id
     * @param calendar required if the schedule names one, and otherwise ignored
     */
    public static Timetable of(Schedule s, Instant anchor, long jitterSeed, @Nullable WorkCalendar calendar) {
        CalendarRule rule = s.calendarRule();
        if (rule != null && calendar == null) {
            throw new IllegalArgumentException("the schedule needs its calendar, " + rule.name());
        }
        long jitter = s.jitter().toMillis();
        long shift = jitter == 0 ? 0 : Math.floorMod(new SplittableRandom(jitterSeed).nextLong(), jitter);
        long start = floor(s.start() == null ? EARLIEST : s.start());
        long end = floor(s.end() == null ? LATEST : s.end());
        Instants due = due(s, s.start() == null ? floor(anchor) : start, calendar);
        Instants.Window stops = new Instants.Window(due, shift, start, end);
        Instants firing = rule != null && calendar != null && (rule.skips() || s.delay() != null)
                ? new Instants.Window(new WorkingDaysOnly(due, calendar, s.zone()), shift, start, end)
                : stops;
        return new Timetable(s, calendar, stops, firing);
    }

    /** An instant as the clocks of the schedule's zone show it. */
    public String shown(Instant instant) {
        return Words.time(instant, schedule.zone());
    }

    private static Instants due(Schedule s, long origin, @Nullable WorkCalendar calendar) {
        CalendarRule rule = s.calendarRule();
        if (s.timing() instanceof Timing.ByCron byCron) {
            Cron cron = Cron.of(byCron.expression());
            return CronInstants.of(
                    new WallTimes(
                            cron,
                            rule == null || calendar == null
                                    ? cron.days()::matches
                                    : rule.dates(cron.days(), calendar)),
                    s.zone());
        }
        if (s.timing() instanceof Timing.At at) {
            long instant = floor(at.instant());
            return new Instants.Single(
                    rule == null || calendar == null || rule.skips()
                            ? instant
                            : rule.moved(instant, calendar, s.zone()));
        }
        Duration period =
                s.timing() instanceof Timing.Every every ? every.period() : ((Timing.Delay) s.timing()).pause();
        return new Instants.Grid(origin, period.toMillis());
    }

    /**
     * The first instant that fires strictly after the given one; null if the schedule has ended or never fires. For a
     * {@code delay} schedule, pass the end of the previous fire.
     */
    public @Nullable Instant next(Instant after) {
        Duration delay = schedule.delay();
        return instant(delay == null ? firing.first(floor(after) + 1) : delayed(ceiling(after) + delay.toMillis()));
    }

    /** Up to {@code count} coming instants. A {@code delay} schedule is shown as if its runs took no time. */
    public List<Instant> preview(Instant after, int count) {
        List<Instant> instants = new ArrayList<>();
        for (Instant next = next(after); next != null && instants.size() < count; next = next(next)) {
            instants.add(next);
        }
        return List.copyOf(instants);
    }

    /** Whether the instant lies after the last day that the calendar knows, so that it may yet prove a holiday. */
    public boolean isBeyondCalendar(Instant instant) {
        LocalDate known = calendar == null || schedule.calendarRule() == null ? null : calendar.knownThrough();
        return known != null
                && Days.date(instant.toEpochMilli(), schedule.zone()).isAfter(known);
    }

    /** Like {@link #next}, but also stops on a day that the calendar skips, so that it can be put on record. */
    public @Nullable Instant nextStop(Instant after) {
        return schedule.delay() == null ? instant(stops.first(floor(after) + 1)) : next(after);
    }

    /** Null if the stop fires; otherwise the skipped instants from it to the end of its day. */
    public @Nullable Stretch dayOff(Instant stop) {
        CalendarRule rule = schedule.calendarRule();
        if (rule == null || calendar == null || !rule.skips() || schedule.delay() != null) {
            return null;
        }
        long first = floor(stop);
        long due = first - stops.shift();
        if (calendar.isWorkingDay(Days.date(due, schedule.zone()))) {
            return null;
        }
        long before = Days.end(due, schedule.zone()) + stops.shift();
        long later = stops.count(first + 1, before);
        return new Stretch(stop, later == 0 ? stop : Instant.ofEpochMilli(stops.newest(first, before, 1)), later + 1);
    }

    /**
     * Of the instants that fire in {@code [first, before)}, keeps the newest {@code keep} and passes over the rest. For
     * a {@code delay} schedule, {@code first} is the only one.
     */
    public Missed missed(Instant first, Instant before, int keep) {
        long from = floor(first);
        long until = Math.max(from, ceiling(before));
        Instants instants = schedule.delay() == null ? firing : new Instants.Single(from);
        long count = instants.count(from, until);
        if (count == 0) {
            return new Missed(null, null);
        }
        Instant oldest = Instant.ofEpochMilli(instants.first(from));
        if (count <= keep) {
            return new Missed(null, oldest);
        }
        long lastPassed = instants.newest(from, until, keep + 1L);
        return new Missed(
                new Stretch(oldest, Instant.ofEpochMilli(lastPassed), count - keep),
                keep == 0 ? null : instant(instants.first(lastPassed + 1)));
    }

    /** How many instants fire in {@code [from, before)}; for a {@code delay} schedule an estimate, as by every. */
    public long count(Instant from, Instant before) {
        return firing.count(ceiling(from), ceiling(before));
    }

    /** How much later than the schedule says each instant is. Take it off to get the day that an instant is for. */
    public Duration jitterOffset() {
        return Duration.ofMillis(stops.shift());
    }

    /** A delay that ends on a day off waits for the next working day: its start, or with next the same wall time. */
    private long delayed(long earliest) {
        long due = Math.max(earliest, stops.start());
        CalendarRule rule = schedule.calendarRule();
        if (rule != null && calendar != null) {
            ZoneId zone = schedule.zone();
            due = rule.skips()
                    ? new WorkingDaysOnly(new Instants.Grid(0, 1), calendar, zone).first(due)
                    : rule.moved(due, calendar, zone);
        }
        return due > stops.end() - stops.shift() ? NONE : due + stops.shift();
    }

    private static @Nullable Instant instant(long millis) {
        return millis == NONE ? null : Instant.ofEpochMilli(millis);
    }

    private static long floor(Instant instant) {
        return (instant.isBefore(EARLIEST) ? EARLIEST : instant.isAfter(LATEST) ? LATEST : instant).toEpochMilli();
    }

    private static long ceiling(Instant instant) {
        return floor(instant) + (instant.equals(instant.truncatedTo(ChronoUnit.MILLIS)) ? 0 : 1);
    }
}
