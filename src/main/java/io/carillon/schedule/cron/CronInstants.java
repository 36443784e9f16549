package io.carillon.schedule.cron;

import io.carillon.schedule.Days;
import io.carillon.schedule.Instants;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/** Wall times placed in a zone, under one of the two policies for a change of the clocks. */
public final class CronInstants {
    private CronInstants() {}

    public static Instants of(WallTimes wall, ZoneId zone) {
        return wall.cron().times().coversEveryHour()
                ? new Elapsed(wall, zone.getRules())
                : new OncePerWallTime(wall, zone.getRules());
    }

    private static long secondAtOrAfter(long millis) {
        return Math.floorDiv(millis + 999, 1000);
    }

    private static long wallSecond(LocalDateTime time) {
        return time.toEpochSecond(ZoneOffset.UTC);
    }

    private static int offset(ZoneRules rules, long second) {
        return rules.getOffset(Instant.ofEpochSecond(second)).getTotalSeconds();
    }

    /** Fires whenever the clock shows a matching time: twice in a repeated hour, and not in a skipped one. */
    private record Elapsed(WallTimes wall, ZoneRules rules) implements Instants {
        @Override
        public long first(long from) {
            long second = secondAtOrAfter(from);
            while (true) {
                int offset = offset(rules, second);
                long change = nextChange(second);
                long found = wall.first(second + offset);
                if (found != NONE && found - offset < change) {
                    return (found - offset) * 1000;
                }
                // With no wall time left, only a change within the day can bring one back.
                if (found == NONE && change > second + TimesOfDay.DAY) {
                    return NONE;
                }
                second = change;
            }
        }

        @Override
        public long count(long from, long before) {
            long count = 0;
            long end = secondAtOrAfter(before);
            long second = secondAtOrAfter(from);
            while (second < end) {
                int offset = offset(rules, second);
                long until = Math.min(end, nextChange(second));
                count += wall.count(second + offset, until + offset);
                second = until;
            }
            return count;
        }

        private long nextChange(long second) {
            ZoneOffsetTransition change = rules.nextTransition(Instant.ofEpochSecond(second));
            return change == null ? NONE : change.toEpochSecond();
        }
    }

    /** A repeated wall time fires at its first occurrence; skipped ones fire together, once, as the gap ends. */
    private record OncePerWallTime(WallTimes wall, ZoneRules rules) implements Instants {
        @Override
        public long first(long from) {
            long found = wall.first(earliestWallTime(secondAtOrAfter(from)));
            if (found == NONE) {
                return NONE;
            }
            LocalDateTime time = LocalDateTime.ofEpochSecond(found, 0, ZoneOffset.UTC);
            return Days.instant(time, rules);
        }

        @Override
        public long count(long from, long before) {
            long start = secondAtOrAfter(from);
            long end = secondAtOrAfter(before);
            long count = wall.count(earliestWallTime(start), earliestWallTime(end));
            ZoneOffsetTransition change = rules.nextTransition(Instant.ofEpochSecond(start - 1));
            while (change != null && change.toEpochSecond() < end) {
                if (change.isGap()) {
                    long together = wall.count(
                            wallSecond(change.getDateTimeBefore()), wallSecond(change.getDateTimeAfter()) + 1);
                    count -= Math.max(0, together - 1);
                }
                change = rules.nextTransition(change.getInstant());
            }
            return count;
        }

        /** The earliest wall time that fires at or after this second. */
        private long earliestWallTime(long second) {
            long shown = second + offset(rules, second);
            ZoneOffsetTransition change = rules.previousTransition(Instant.ofEpochSecond(second + 1));
            if (change == null) {
                return shown;
            }
            long reached = wallSecond(change.getDateTimeBefore());
            return change.toEpochSecond() == second ? reached : Math.max(shown, reached);
        }
    }
}
