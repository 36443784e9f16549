package io.carillon.schedule;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/** Between epoch milliseconds and the dates and wall times of a zone. */
public final class Days {
    private Days() {}

    public static LocalDate date(long instant, ZoneId zone) {
        return LocalDate.ofInstant(Instant.ofEpochMilli(instant), zone);
    }

    public static long start(LocalDate date, ZoneId zone) {
        return instant(date.atStartOfDay(), zone.getRules());
    }

    /** Where the day that holds the instant gives way to the next; always after the instant. */
    static long end(long instant, ZoneId zone) {
        return Math.max(instant + 1, start(date(instant, zone).plusDays(1), zone));
    }

    /** A wall time that the clocks skip is the end of the gap; one that they repeat is its first occurrence. */
    public static long instant(LocalDateTime time, ZoneRules rules) {
        ZoneOffsetTransition change = rules.getTransition(time);
        return (change != null && change.isGap() ? change.getInstant() : time.toInstant(rules.getOffset(time)))
                .toEpochMilli();
    }
}
