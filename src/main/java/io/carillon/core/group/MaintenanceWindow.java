package io.carillon.core.group;

import io.carillon.input.Durations;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.schedule.Schedule;
import io.carillon.schedule.Timetable;
import io.carillon.schedule.Timing;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A time in which nothing of a group starts. It begins at each instant of {@code begins}: one, or those of a cron.
 */
public record MaintenanceWindow(Schedule begins, Duration duration, String reason) {
    private static final int MOST = 20;
    private static final Duration LONGEST = Duration.ofDays(366);

    private static final Shape SHAPE = new Shape("MaintenanceWindow").exactlyOneOf("from", "cron");
    private static final Field<Instant> FROM =
            SHAPE.optional("from", FieldType.INSTANT, "When a single window begins. Either this or cron");
    private static final Field<Instant> UNTIL = SHAPE.optional("until", FieldType.INSTANT, "When it ends");
    private static final Field<String> CRON =
            SHAPE.optional("cron", FieldType.text(1000), "When each of a recurring window begins");
    private static final Field<Duration> DURATION =
            SHAPE.optional("duration", FieldType.duration(Duration.ofSeconds(1), LONGEST), "How long each lasts");
    private static final Field<ZoneId> ZONE =
            SHAPE.optional("zone", FieldType.ZONE, "The cron's; by default the installation's");
    private static final Field<String> REASON = SHAPE.optional("reason", FieldType.text(200), "", "For operators");

    /** A group's windows, whose crons are in this zone unless they name another. */
    public static FieldType<List<MaintenanceWindow>> listIn(ZoneId zone) {
        return FieldType.object(SHAPE, window -> read(window, zone), MaintenanceWindow::toMap)
                .list(MOST);
    }

    private static MaintenanceWindow read(Value window, ZoneId zone) {
        boolean recurs = CRON.in(window).isPresent();
        if (!recurs && !FROM.in(window).isPresent()) {
            throw window.invalid(Phrase.of("maintenance.kinds"));
        }
        for (Field<?> foreign : recurs ? List.<Field<?>>of(FROM, UNTIL) : List.<Field<?>>of(DURATION, ZONE)) {
            if (foreign.in(window).isPresent()) {
                throw foreign.in(window).invalid(Phrase.of("maintenance.kinds"));
            }
        }
        return recurs ? recurring(window, zone) : single(window);
    }

    private static MaintenanceWindow recurring(Value window, ZoneId zone) {
        Schedule cron =
                Schedule.read(new Value(window.path(), Map.of("cron", CRON.from(window))), ZONE.or(window, zone));
        MaintenanceWindow read = new MaintenanceWindow(cron, DURATION.from(window), REASON.from(window));
        if (read.nextBegin(Instant.EPOCH) == null) {
            throw CRON.in(window).invalid(Phrase.of("maintenance.never"));
        }
        return read;
    }

    private static MaintenanceWindow single(Value window) {
        Instant from = FROM.from(window);
        Duration length = Duration.between(from, UNTIL.from(window));
        if (length.isNegative() || length.isZero() || length.compareTo(LONGEST) > 0) {
            throw UNTIL.in(window).expected(Phrase.of("maintenance.until", from, Durations.format(LONGEST)));
        }
        return new MaintenanceWindow(
                new Schedule(new Timing.At(from), ZoneOffset.UTC, false, null, null, Duration.ZERO, null),
                length,
                REASON.from(window));
    }

    public Map<String, Object> toMap() {
        Map<String, Object> window = new LinkedHashMap<>();
        if (begins.timing() instanceof Timing.ByCron cron) {
            CRON.put(window, cron.expression());
            DURATION.put(window, duration);
            ZONE.put(window, begins.zone());
        } else if (begins.timing() instanceof Timing.At at) {
            FROM.put(window, at.instant());
            UNTIL.put(window, at.instant().plus(duration));
        }
        REASON.putUnlessDefault(window, reason);
        return window;
    }

    /** Strictly after the instant; null if it begins no more. */
    @Nullable
    Instant nextBegin(Instant after) {
        return Timetable.of(begins, Instant.EPOCH, 0, null).next(after);
    }

    /** Null unless the instant is inside it. */
    @Nullable
    Instant endAround(Instant instant) {
        Instant begin = nextBegin(instant.minus(duration));
        return begin == null || begin.isAfter(instant) ? null : begin.plus(duration);
    }
}
