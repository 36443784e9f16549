package io.carillon.schedule.describe;

import io.carillon.schedule.cron.CronDays;
import io.carillon.schedule.cron.DayRule;
import java.util.List;

/** A cron's dates in plain words. */
record DayWords(CronDays days, int workingDay, Wording words) {
    /** Empty for every day of every year. */
    String text() {
        String dates = workingDay != 0 ? ofMonth(workingDayOfMonth()) : rules();
        if (days.years().isEmpty()) {
            return dates;
        }
        return words.say(
                "{1} in {2}",
                "{2}年的{1}", dates.isEmpty() ? everyDay() : dates, words.ranges(days.years(), String::valueOf));
    }

    String everyDay() {
        return words.say("every day", "每天");
    }

    private String rules() {
        List<String> inMonth = days.rules().stream()
                .filter(rule -> !(rule instanceof DayRule.Weekdays))
                .map(this::name)
                .toList();
        String weekdays = days.rules().stream()
                .filter(rule -> rule instanceof DayRule.Weekdays)
                .map(this::name)
                .findFirst()
                .orElse("");
        if (inMonth.isEmpty()) {
            return weekdays.isEmpty() && everyMonth() ? "" : inMonths(weekdays.isEmpty() ? everyDay() : each(weekdays));
        }
        if (weekdays.isEmpty() && days.allRules() && inMonth.size() == 2) {
            return onlyIf(inMonth.get(0), inMonth.get(1));
        }
        if (weekdays.isEmpty()) {
            return ofMonth(words.list(inMonth));
        }
        return days.allRules()
                ? onlyIf(words.list(inMonth), weekdays)
                : words.say("{1} and {2}", "{1}和{2}", ofMonth(words.list(inMonth)), inMonths(each(weekdays)));
    }

    private String onlyIf(String day, String condition) {
        return words.say("{1}, if that is {2}", "{1}（仅限{2}）", ofMonth(day), condition);
    }

    private String each(String weekdays) {
        return words.say("every {1}", "每{1}", weekdays);
    }

    private String ofMonth(String day) {
        if (everyMonth()) {
            return words.say("on {1} of every month", "每月{1}", day);
        }
        return words.say(
                "on {1} of {2}", yearly() + (Long.bitCount(days.months()) == 1 ? "{2}{1}" : "{2}的{1}"), day, months());
    }

    private String inMonths(String day) {
        return everyMonth() ? day : words.say("{1} in {2}", yearly() + "{2}的{1}", day, months());
    }

    private String yearly() {
        return days.years().isEmpty() ? "每年" : "";
    }

    private boolean everyMonth() {
        return days.months() == CronDays.EVERY_MONTH;
    }

    private String months() {
        return words.ranges(Wording.values(days.months()), words::month);
    }

    private String workingDayOfMonth() {
        return words.say("the {1} working day", "{1}工作日", position(workingDay));
    }

    /** Counted from the end if negative. */
    private String position(int nth) {
        return nth > 0
                ? words.ordinal(nth)
                : nth == -1 ? words.say("last", "最后一个") : words.say("{1} last", "倒数{1}", words.ordinal(-nth));
    }

    private String name(DayRule rule) {
        if (rule instanceof DayRule.DaysOfMonth numbers) {
            return words.say("the {1}", "{1}", words.ranges(Wording.values(numbers.days()), words::dayOfMonth));
        }
        if (rule instanceof DayRule.Weekdays weekdays) {
            return words.ranges(Wording.values(weekdays.days()), words::weekday);
        }
        if (rule instanceof DayRule.NthWeekday nth) {
            return words.say(
                    "the {1} {2}",
                    "{1}{2}", position(nth.nth()), words.weekday(nth.weekday().getValue()));
        }
        if (rule instanceof DayRule.NearestWeekday nearest) {
            return nearest(words.say("the {1}", "{1}", words.dayOfMonth(nearest.day())));
        }
        return beforeMonthEnd((DayRule.BeforeMonthEnd) rule);
    }

    private String beforeMonthEnd(DayRule.BeforeMonthEnd rule) {
        if (rule.days() == 0) {
            return rule.nearestWeekday()
                    ? words.say("the last weekday", "最后一个非周末日")
                    : words.say("the last day", "最后一天");
        }
        String day = words.say("the {1} last day", "倒数第{2}天", words.ordinal(rule.days() + 1), rule.days() + 1);
        return rule.nearestWeekday() ? nearest(day) : day;
    }

    private String nearest(String day) {
        return words.say("the weekday nearest {1}", "离{1}最近的非周末日", day);
    }
}
