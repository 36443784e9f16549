package io.carillon.schedule.describe;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;

/** The small parts of a description, in English or Simplified Chinese. */
public record Wording(boolean chinese) {
    /** Consecutive values. */
    record Run(int first, int last) {}

    private record Unit(long millis, String english, String chinese) {}

    private static final List<Unit> UNITS = List.of(
            new Unit(86_400_000, "day", "天"),
            new Unit(3_600_000, "hour", "小时"),
            new Unit(60_000, "minute", "分钟"),
            new Unit(1000, "second", "秒"),
            new Unit(1, "millisecond", "毫秒"));

    /** One of two templates, in which {1}, {2} and so on stand for the arguments; the arguments stay text. */
    String say(String english, String inChinese, Object... arguments) {
        String template = (chinese ? inChinese : english).replaceAll("\\{(\\d)}", "%$1\\$s");
        return String.format(Locale.ROOT, template, arguments);
    }

    String list(List<String> items) {
        int last = items.size() - 1;
        return chinese || last < 1
                ? String.join("、", items)
                : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    /** Ascending values by name, with three or more in a row as a range. */
    String ranges(List<Integer> values, IntFunction<String> name) {
        List<String> items = new ArrayList<>();
        for (Run run : runs(values)) {
            if (run.last() - run.first() >= 2) {
                items.add(say("{1} to {2}", "{1}至{2}", name.apply(run.first()), name.apply(run.last())));
            } else {
                for (int value = run.first(); value <= run.last(); value++) {
                    items.add(name.apply(value));
                }
            }
        }
        return list(items);
    }

    static List<Run> runs(List<Integer> values) {
        List<Run> runs = new ArrayList<>();
        for (int value : values) {
            boolean continues = !runs.isEmpty() && runs.get(runs.size() - 1).last() == value - 1;
            runs.add(new Run(continues ? runs.remove(runs.size() - 1).first() : value, value));
        }
        return runs;
    }

    static List<Integer> values(long bits) {
        return BitSet.valueOf(new long[] {bits}).stream().boxed().toList();
    }

    String duration(Duration duration) {
        List<String> parts = new ArrayList<>();
        long rest = duration.toMillis();
        for (Unit unit : UNITS) {
            long amount = rest / unit.millis();
            rest %= unit.millis();
            if (amount > 0) {
                parts.add(amount + (chinese ? unit.chinese() : " " + unit.english() + (amount == 1 ? "" : "s")));
            }
        }
        return String.join(chinese ? "" : " ", parts);
    }

    String every(Duration period) {
        boolean one = UNITS.stream().anyMatch(unit -> unit.millis() == period.toMillis());
        return say("every {1}", "每{1}", one ? duration(period).substring(1).strip() : duration(period));
    }

    String ordinal(int n) {
        String suffix = n / 10 == 1 || n % 10 == 0 || n % 10 > 3
                ? "th"
                : List.of("st", "nd", "rd").get(n % 10 - 1);
        return chinese ? "第" + n + "个" : n + suffix;
    }

    String dayOfMonth(int day) {
        return chinese ? day + "日" : ordinal(day);
    }

    String weekday(int day) {
        return chinese ? "周" + "一二三四五六日".charAt(day - 1) : DayOfWeek.of(day).getDisplayName(TextStyle.FULL, Locale.US);
    }

    String month(int month) {
        return chinese ? month + "月" : Month.of(month).getDisplayName(TextStyle.FULL, Locale.US);
    }
}
