package io.carillon.schedule;

import static io.carillon.schedule.Schedules.calendar;
import static io.carillon.schedule.Schedules.map;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.input.Value;
import io.carillon.schedule.calendar.WorkCalendar;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Each try makes a schedule around a change of the clocks, and lists its instants by trying every wall time. */
class TimetablePropertiesTest {
    private static final List<String> ZONES = List.of(
            "Asia/Shanghai",
            "Europe/Berlin",
            "America/New_York",
            "America/Santiago",
            "America/Havana",
            "America/Nuuk",
            "Africa/Cairo",
            "Australia/Lord_Howe");

    private record Part(String text, Set<Integer> values) {}

    private record Scene(Random random, ZoneId zone, Instant from, Instant before, WorkCalendar calendar) {}

    @Property(tries = 1500, seed = "20270102", shrinking = ShrinkingMode.OFF)
    void aCronAgreesWithBruteForce(@ForAll Random random) {
        Scene scene = scene(random);
        Part seconds = random.nextInt(4) == 0 ? new Part("0,59", Set.of(0, 59)) : new Part("0", Set.of(0));
        Part minutes = part(random, 0, 59);
        Part hours = part(random, 0, 23);
        int mode = random.nextInt(5);
        int dayField = mode == 4 ? 0 : random.nextInt(3);
        Part days = dayField == 1 ? part(random, 1, 31) : any("?", 1, 31);
        Part weekdays = dayField == 2 ? part(random, 1, 7) : any(dayField == 1 ? "?" : "*", 1, 7);
        Part months = random.nextInt(4) == 0 ? part(random, 1, 12) : any("*", 1, 12);
        String cron = String.join(" ", seconds.text, minutes.text, hours.text, days.text, months.text, weekdays.text);
        int nth = (1 + random.nextInt(12)) * (random.nextBoolean() ? 1 : -1);
        Map<String, Object> fields = map("cron", cron);
        if (mode > 0) {
            fields.put("calendar", "c");
            fields.putAll(
                    mode == 4
                            ? map("workingDay", nth)
                            : map(
                                    "onDayOff",
                                    List.of("skip", "next", "previous").get(mode - 1)));
        }

        Set<LocalDate> dates = new TreeSet<>();
        LocalDate middle = LocalDate.ofInstant(scene.from, scene.zone);
        middle.minusDays(25).datesUntil(middle.plusDays(35)).forEach(date -> {
            if (months.values.contains(date.getMonthValue())
                    && days.values.contains(date.getDayOfMonth())
                    && weekdays.values.contains(date.getDayOfWeek().getValue() % 7 + 1)
                    && (mode != 4 || isNthWorkingDay(scene.calendar, date, nth))) {
                LocalDate moved = date;
                while ((mode == 2 || mode == 3) && !scene.calendar.isWorkingDay(moved)) {
                    moved = moved.plusDays(mode == 2 ? 1 : -1);
                }
                dates.add(moved);
            }
        });
        dates.removeIf(date -> date.isBefore(middle.minusDays(2)) || date.isAfter(middle.plusDays(9)));
        Set<Instant> due = new TreeSet<>();
        dates.forEach(date ->
                hours.values.forEach(hour -> minutes.values.forEach(minute -> seconds.values.forEach(second ->
                        due.addAll(place(date.atTime(hour, minute, second), scene.zone, hours.values.size() == 24))))));
        compare(scene, fields, due, mode == 1);
    }

    @Property(tries = 300, seed = "20270103", shrinking = ShrinkingMode.OFF)
    void anIntervalAgreesWithBruteForce(@ForAll Random random) {
        Scene scene = scene(random);
        long period = 3_600_000 + random.nextInt(random.nextBoolean() ? 1_000_000 : 200_000_000);
        Instant origin = scene.from.plusSeconds(random.nextInt(400_000) - 300_000);
        Map<String, Object> fields = map("every", period + "ms", "start", origin.toString());
        boolean skips = random.nextBoolean();
        if (skips) {
            fields.put("calendar", "c");
        }
        Set<Instant> due = new TreeSet<>();
        for (Instant at = origin; at.isBefore(scene.before); at = at.plusMillis(period)) {
            due.add(at);
        }
        compare(scene, fields, due, skips);
    }

    private static void compare(Scene scene, Map<String, Object> fields, Set<Instant> due, boolean skips) {
        Random random = scene.random;
        Instant end = scene.before.minusSeconds(1 + (random.nextInt(3) == 0 ? random.nextInt(7200) : 0));
        if (fields.containsKey("start")
                && Instant.parse((String) fields.get("start")).isAfter(end)) {
            return;
        }
        fields.putAll(
                map("zone", scene.zone.getId(), "end", end.toString(), "jitter", random.nextInt(3) == 0 ? "1h" : "0s"));
        Schedule schedule = Schedule.read(Value.of(fields), scene.zone);
        assertThat(Schedule.read(Value.of(schedule.toMap()), Schedules.UTC)).isEqualTo(schedule);
        assertThat(schedule.describe(Locale.ENGLISH) + schedule.describe(Locale.CHINA))
                .doesNotContain("{", "null");
        Timetable timetable = Timetable.of(schedule, Instant.EPOCH, random.nextLong(), scene.calendar);
        Duration jitter = timetable.jitterOffset();
        List<Instant> all = due.stream()
                .map(at -> at.plus(jitter))
                .filter(at -> !at.isBefore(scene.from) && !at.isAfter(end))
                .toList();
        List<Instant> firing = all.stream()
                .filter(at -> !skips || scene.calendar.isWorkingDay(LocalDate.ofInstant(at.minus(jitter), scene.zone)))
                .toList();
        String what = fields + " from " + scene.from;

        assertThat(timetable.preview(scene.from.minusMillis(1), Integer.MAX_VALUE))
                .as(what)
                .isEqualTo(firing);
        assertThat(timetable.count(scene.from, scene.before)).as(what).isEqualTo(firing.size());
        int keep = random.nextBoolean() ? random.nextInt(3) : random.nextInt(firing.size() + 2);
        int passed = Math.max(0, firing.size() - keep);
        assertThat(timetable.missed(scene.from, scene.before, keep))
                .as(what)
                .isEqualTo(new Missed(
                        passed == 0 ? null : new Stretch(firing.get(0), firing.get(passed - 1), passed),
                        passed == firing.size() ? null : firing.get(passed)));

        List<Instant> fired = new ArrayList<>();
        int seen = 0;
        Instant stop = timetable.nextStop(scene.from.minusMillis(1));
        while (stop != null) {
            assertThat(stop).as(what).isEqualTo(all.get(seen));
            Stretch off = timetable.dayOff(stop);
            seen += off == null ? 1 : (int) off.count();
            if (off == null) {
                fired.add(stop);
            } else {
                assertThat(off.last()).as(what).isEqualTo(all.get(seen - 1));
            }
            stop = timetable.nextStop(off == null ? stop : off.last());
        }
        assertThat(fired).as(what).isEqualTo(firing);
        assertThat(seen).as("every instant is on record: " + what).isEqualTo(all.size());
    }

    private static Scene scene(Random random) {
        ZoneId zone = ZoneId.of(ZONES.get(random.nextInt(ZONES.size())));
        Instant around = Schedules.ANCHOR.plus(Duration.ofDays(random.nextInt(1500)));
        ZoneOffsetTransition change = zone.getRules().nextTransition(around);
        Instant centre = change == null ? around : change.getInstant();
        Instant from = random.nextBoolean()
                ? centre.minusMillis(random.nextInt(200_000_000))
                : centre.plusSeconds(900L * (random.nextInt(10) - 5));
        Instant before = random.nextInt(4) == 0 && centre.isAfter(from)
                ? centre.plusSeconds(random.nextInt(2) + 900L * random.nextInt(5))
                : from.plusMillis(1 + random.nextInt(400_000_000));
        LocalDate day = LocalDate.ofInstant(centre, zone);
        List<String> holidays = new ArrayList<>();
        List<String> workingDays = new ArrayList<>();
        for (int offset = -6; offset <= 6; offset++) {
            if (random.nextInt(3) == 0) {
                (random.nextBoolean() ? holidays : workingDays)
                        .add(day.plusDays(offset).toString());
            }
        }
        return new Scene(random, zone, from, before, calendar("holidays", holidays, "workingDays", workingDays));
    }

    private static List<Instant> place(LocalDateTime time, ZoneId zone, boolean everyHour) {
        if (everyHour) {
            return zone.getRules().getValidOffsets(time).stream()
                    .map(time::toInstant)
                    .toList();
        }
        LocalDateTime shown = time;
        while (zone.getRules().getValidOffsets(shown).isEmpty()) {
            shown = shown.withSecond(0).plusMinutes(1);
        }
        return List.of(
                ZonedDateTime.of(shown, zone).withEarlierOffsetAtOverlap().toInstant());
    }

    private static boolean isNthWorkingDay(WorkCalendar calendar, LocalDate date, int nth) {
        LocalDate first = date.withDayOfMonth(1);
        List<LocalDate> working = first.datesUntil(first.plusMonths(1))
                .filter(calendar::isWorkingDay)
                .toList();
        return working.get(nth > 0 ? nth - 1 : working.size() + nth).equals(date);
    }

    private static Part any(String text, int min, int max) {
        return new Part(
                text, new TreeSet<>(IntStream.rangeClosed(min, max).boxed().toList()));
    }

    private static Part part(Random random, int min, int max) {
        int size = max - min + 1;
        int from = min + random.nextInt(random.nextBoolean() ? 4 : size);
        int to = min + random.nextInt(size);
        int step = 1 + random.nextInt(size / 2);
        return switch (random.nextInt(7)) {
            case 0 -> any("*", min, max);
            case 1 -> walk("*/" + step, min, max, step, min, size);
            case 2 -> walk(from + "/" + step, from, max, step, min, size);
            case 3 -> walk(from + "-" + to, from, to, 1, min, size);
            case 4 -> walk(from + "-" + to + "/" + step, from, to, step, min, size);
            case 5 -> new Part(from + "," + to, new TreeSet<>(List.of(from, to)));
            default -> new Part("" + from, Set.of(from));
        };
    }

    private static Part walk(String text, int from, int to, int step, int min, int size) {
        Set<Integer> values = new TreeSet<>();
        for (int i = 0; i <= Math.floorMod(to - from, size); i += step) {
            values.add(min + (from - min + i) % size);
        }
        return new Part(text, values);
    }
}
