package io.carillon.flow.backfill;

import io.carillon.core.job.Job;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.schedule.Schedule;
import io.carillon.schedule.Timetable;
import io.carillon.schedule.Timing;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;

/**
 * The past instants of a range of dates, to be run in order.
 *
 * @param jitter how much later than its day's schedule each instant is
 */
public record Backfill(List<Instant> instants, ZoneId zone, Duration jitter) {
    public static final int MAX_FIRES = 10_000;
    public static final int MAX_RUNS = 50_000;

    /**
     * The instants of the job's schedule on these days, both included, up to now. A job with no instants of its own to
     * repeat (no schedule, {@code delay} or {@code at}) gets the start of each day.
     */
    public static Backfill plan(Job job, LocalDate from, LocalDate to, ZoneId zone, Instant now) {
        if (to.isBefore(from)) {
            throw new InvalidInput("to", Phrase.of("flow.toBeforeFrom", from, to));
        }
        LocalDate today = LocalDate.ofInstant(now, zone);
        if (to.isAfter(today)) {
            throw new InvalidInput("to", Phrase.of("flow.toAfterToday", today, zone, to));
        }
        Timetable timetable = job.timetable();
        Schedule schedule = job.spec().schedule();
        if (timetable == null
                || schedule == null
                || schedule.delay() != null
                || schedule.timing() instanceof Timing.At) {
            check(job, ChronoUnit.DAYS.between(from, to) + 1);
            return new Backfill(
                    from.datesUntil(to.plusDays(1))
                            .map(day -> day.atStartOfDay(zone).toInstant())
                            .toList(),
                    zone,
                    Duration.ZERO);
        }
        Duration jitter = timetable.jitterOffset();
        Instant first = from.atStartOfDay(zone).toInstant().plus(jitter);
        Instant before = Collections.min(
                List.of(to.plusDays(1).atStartOfDay(zone).toInstant().plus(jitter), now));
        long count = first.isBefore(before) ? timetable.count(first, before) : 0;
        check(job, count);
        return new Backfill(timetable.preview(first.minusMillis(1), (int) count), zone, jitter);
    }

    /** The day that one of its instants is for. */
    public LocalDate dayOf(Instant instant) {
        return LocalDate.ofInstant(instant.minus(jitter), zone);
    }

    /** The most fires that one backfill of the job makes. */
    public static int limit(Job job) {
        return Math.min(MAX_FIRES, MAX_RUNS / job.spec().routing().shards());
    }

    private static void check(Job job, long count) {
        int most = limit(job);
        if (count > most) {
            throw new InvalidInput("from", Phrase.of("flow.backfillTooLarge", count, most));
        }
    }
}
