package io.carillon.xxljob.management;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Value;
import io.carillon.schedule.Schedule;
import io.carillon.schedule.Timing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A schedule as XXL-JOB writes it: {@code scheduleType} and {@code scheduleConf}, or up to 2.2.0 a cron alone. */
record ScheduleFields(Value type, Value conf) {
    private static final String NONE = "NONE";
    private static final String CRON = "CRON";
    private static final String FIX_RATE = "FIX_RATE";
    private static final int QUARTZ_FIELDS = 6;
    private static final int LONGEST_RATE = 3660 * 86_400;

    static ScheduleFields read(Value form) {
        Value type = form.get("scheduleType");
        Value cron = Form.either(form, "jobCron", "cron");
        return !type.isPresent() && cron.isPresent()
                ? new ScheduleFields(new Value(type.path(), CRON), cron)
                : new ScheduleFields(type, form.get("scheduleConf"));
    }

    /** A schedule that XXL-JOB could not express is shown as none. */
    static Map<String, String> of(@Nullable Schedule schedule) {
        Timing timing = schedule == null ? null : schedule.timing();
        if (timing instanceof Timing.ByCron cron) {
            return Map.of("scheduleType", CRON, "scheduleConf", cron.expression(), "jobCron", cron.expression());
        }
        if (timing instanceof Timing.Every every && every.period().toMillisPart() == 0) {
            return Map.of(
                    "scheduleType",
                    FIX_RATE,
                    "scheduleConf",
                    "" + every.period().toSeconds(),
                    "jobCron",
                    "");
        }
        return Map.of("scheduleType", NONE, "scheduleConf", "", "jobCron", "");
    }

    boolean isShownFor(@Nullable Schedule schedule) {
        Map<String, String> shown = of(schedule);
        if (conf.path().equals("jobCron")) {
            return text().equals(shown.get("jobCron"));
        }
        return type.line(50).equals(shown.get("scheduleType")) && text().equals(shown.get("scheduleConf"));
    }

    /** Null for none. Keeps the zone, calendar and bounds of the schedule that it replaces. */
    @Nullable
    Schedule toSchedule(@Nullable Schedule before, Adjustments adjustments) {
        Map<String, Object> schedule = new LinkedHashMap<>(before == null ? Map.of() : before.toMap());
        List.of("cron", "every", "delay", "at").forEach(schedule::remove);
        switch (type.line(50)) {
            case NONE -> {
                return null;
            }
            case CRON -> schedule.put("cron", adjustments.cron(conf.path(), quartz()));
            case FIX_RATE ->
                schedule.put(
                        "every",
                        adjustments.atMost(conf.path(), conf.integer(1, Integer.MAX_VALUE), LONGEST_RATE) + "s");
            default -> throw type.expected(Phrase.either(List.of(NONE, CRON, FIX_RATE)));
        }
        try {
            return Schedule.read(Value.of(schedule), adjustments.zone());
        } catch (InvalidInput e) {
            throw conf.invalid(e.reason());
        }
    }

    /** Five fields would be read as Unix cron, where XXL-JOB refuses them. */
    private String quartz() {
        if (text().split("\\s+", -1).length < QUARTZ_FIELDS) {
            throw conf.expected(Phrase.of("xxljob.quartzCron"));
        }
        return text();
    }

    private String text() {
        return conf.or("", value -> value.text(1000).strip());
    }
}
