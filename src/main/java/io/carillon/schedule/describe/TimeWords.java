package io.carillon.schedule.describe;

import io.carillon.schedule.cron.TimesOfDay;
import java.time.Duration;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A cron's times of day in plain words. */
record TimeWords(TimesOfDay times, Wording words) {
    private static final int MOST_LISTED = 6;

    /** Whether the text names the times one by one, and not by how often they come. */
    boolean listed() {
        return times.size() <= MOST_LISTED || (Long.bitCount(times.hours()) == times.size() && !regularHours());
    }

    String text() {
        if (listed()) {
            List<String> all = IntStream.range(0, times.size())
                    .mapToObj(index -> clock(times.get(index)))
                    .toList();
            return words.say("at {1}", "{1}", words.list(all));
        }
        int hourStep = step(times.hours(), 24);
        if (hourStep > 0 && Long.bitCount(times.hours()) == times.size()) {
            String every = words.every(Duration.ofHours(hourStep));
            return times.get(0) == 0 ? every : words.say("{1} at {2}", "{1}的{2}", every, withinHour());
        }
        return times.coversEveryHour() ? frequency() : words.say("{1} {2}", "{2} {1}", frequency(), hours());
    }

    private boolean regularHours() {
        return step(times.hours(), 24) > 0 || hourRuns().size() == 1;
    }

    private String frequency() {
        int secondStep = step(times.seconds(), 60);
        int minuteStep = step(times.minutes(), 60);
        if (minuteStep == 1) {
            return secondStep > 0
                    ? words.every(Duration.ofSeconds(secondStep))
                    : words.say("every minute at {1}", "每分钟的{1}", seconds());
        }
        if (Long.bitCount(times.seconds()) > 1 && secondStep > 0) {
            return words.say(
                    "{1} during {2} of the hour",
                    "每小时的{2}内{1}", words.every(Duration.ofSeconds(secondStep)), minutes());
        }
        if (times.seconds() == 1 && minuteStep > 0) {
            return words.every(Duration.ofMinutes(minuteStep));
        }
        if (minuteStep > 0 && minuteStep < 60) {
            return words.say("{1} at {2}", "{1}的{2}", words.every(Duration.ofMinutes(minuteStep)), seconds());
        }
        return Long.bitCount(times.hours()) == times.size()
                ? words.every(Duration.ofHours(1))
                : words.say("every hour at {1}", "每小时的{1}", withinHour());
    }

    private String withinHour() {
        return times.seconds() == 1 ? minutes() : words.say("{1}, {2}", "{1}{2}", minutes(), seconds());
    }

    private String minutes() {
        return numbered(times.minutes(), "minute", "分");
    }

    private String seconds() {
        return numbered(times.seconds(), "second", "秒");
    }

    private String numbered(long bits, String english, String chinese) {
        String numbers = words.ranges(Wording.values(bits), String::valueOf);
        return words.say(english + (Long.bitCount(bits) == 1 ? "" : "s") + " {1}", "第{1}" + chinese, numbers);
    }

    private String hours() {
        int first = times.get(0) % 3600;
        int last = times.get(times.size() - 1) % 3600;
        return words.list(hourRuns().stream()
                .map(run -> words.say(
                        "from {1} to {2}",
                        "{1}至{2}", clock(run.first() * 3600 + first), clock(run.last() * 3600 + last)))
                .toList());
    }

    /** Hours on both sides of midnight read as one run. */
    private List<Wording.Run> hourRuns() {
        List<Wording.Run> runs = new ArrayList<>(Wording.runs(Wording.values(times.hours())));
        if (runs.size() > 1
                && runs.get(0).first() == 0
                && runs.get(runs.size() - 1).last() == 23) {
            int morning = runs.remove(0).last();
            runs.add(new Wording.Run(runs.remove(runs.size() - 1).first(), morning));
        }
        return runs;
    }

    /** The step of values that start at 0 and go evenly round the cycle; 0 for any others. */
    private static int step(long bits, int cycle) {
        List<Integer> values = Wording.values(bits);
        int step = cycle / values.size();
        boolean even = cycle % values.size() == 0 && values.stream().allMatch(value -> value % step == 0);
        return even ? step : 0;
    }

    private static String clock(int secondOfDay) {
        return LocalTime.ofSecondOfDay(secondOfDay).toString();
    }
}
