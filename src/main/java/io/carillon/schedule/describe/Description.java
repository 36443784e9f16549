package io.carillon.schedule.describe;

import io.carillon.schedule.Schedule;
import io.carillon.schedule.Timing;
import io.carillon.schedule.calendar.CalendarRule;
import io.carillon.schedule.cron.Cron;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;

/** A whole schedule in plain words. */
public record Description(Schedule schedule, Wording words) {
    public String text() {
        List<String> clauses = new ArrayList<>(List.of(timing()));
        CalendarRule rule = schedule.calendarRule();
        Instant start = schedule.start();
        Instant end = schedule.end();
        if (rule != null) {
            clauses.add(calendar(rule));
        }
        if (!schedule.jitter().isZero()) {
            clauses.add(words.say("up to {1} later", "最多推迟{1}", words.duration(schedule.jitter())));
        }
        if (start != null) {
            clauses.add(words.say("starting {1}", "自 {1} 起", wallTime(start)));
        }
        if (end != null) {
            clauses.add(words.say("until {1}", "至 {1} 止", wallTime(end)));
        }
        String text = String.join(words.say(", ", "，"), clauses);
        String sentence = Character.toUpperCase(text.charAt(0)) + text.substring(1);
        boolean zoned = schedule.ownZone() || start != null || end != null || schedule.timing() instanceof Timing.At;
        return zoned
                ? words.say("{1} ({2})", "{1}（{2}）", sentence, schedule.zone().getId())
                : sentence;
    }

    private String timing() {
        Timing timing = schedule.timing();
        if (timing instanceof Timing.Every every) {
            return words.every(every.period());
        }
        if (timing instanceof Timing.Delay delay) {
            return words.say("{1} after the previous fire ends", "上次执行结束{1}后", words.duration(delay.pause()));
        }
        if (timing instanceof Timing.At at) {
            return words.say("once, at {1}", "仅在 {1} 执行一次", wallTime(at.instant()));
        }
        return cron(Cron.of(((Timing.ByCron) timing).expression()));
    }

    private String cron(Cron cron) {
        CalendarRule rule = schedule.calendarRule();
        TimeWords times = new TimeWords(cron.times(), words);
        DayWords days = new DayWords(cron.days(), rule == null ? 0 : rule.workingDay(), words);
        String dates = days.text();
        if (times.listed()) {
            return words.say("{1} {2}", "{2} {1}", times.text(), dates.isEmpty() ? days.everyDay() : dates);
        }
        return dates.isEmpty() ? times.text() : words.say("{1}, {2}", "{2}，{1}", times.text(), dates);
    }

    private String calendar(CalendarRule rule) {
        if (rule.workingDay() != 0) {
            return words.say("by calendar {1}", "按日历 {1}", rule.name());
        }
        return switch (rule.onDayOff()) {
            case SKIP -> words.say("except days off in calendar {1}", "跳过日历 {1} 的休息日", rule.name());
            case NEXT ->
                words.say(
                        "moved from a day off to the next working day in calendar {1}",
                        "遇日历 {1} 的休息日顺延至下一个工作日", rule.name());
            case PREVIOUS ->
                words.say(
                        "moved from a day off to the previous working day in calendar {1}",
                        "遇日历 {1} 的休息日提前至上一个工作日", rule.name());
        };
    }

    private String wallTime(Instant instant) {
        return LocalDateTime.ofInstant(instant, schedule.zone()).toString().replace('T', ' ');
    }
}
