package io.carillon.schedule.cron;

import io.carillon.input.InvalidInput;
import io.carillon.input.Words;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The two dialects: five fields are Unix cron, six or seven are Quartz. */
public final class CronSyntax {
    private static final Map<String, String> MACROS = Map.of(
            "@yearly", "0 0 1 1 *",
            "@annually", "0 0 1 1 *",
            "@monthly", "0 0 1 * *",
            "@weekly", "0 0 * * 0",
            "@daily", "0 0 * * *",
            "@midnight", "0 0 * * *",
            "@hourly", "0 * * * *");
    private static final Pattern SPACES = Pattern.compile("[\\s\\h]+");
    private static final Pattern BEFORE_END = Pattern.compile("L(?:-(\\d{1,6}))?(W)?");
    private static final Pattern NEAREST = Pattern.compile("(\\d{1,6})W");
    private static final Pattern NTH = Pattern.compile("(\\d{1,6})(?:L|#(\\d{1,6}))");
    private static final Pattern DIGIT = Pattern.compile("\\d");

    private CronSyntax() {}

    public static String tidy(String expression) {
        return SPACES.matcher(expression).replaceAll(" ").strip();
    }

    static Cron parse(String expression) {
        String text = tidy(expression);
        String[] fields = (text.startsWith("@") ? macro(text) : text)
                .toUpperCase(Locale.ROOT)
                .split(" ", -1);
        return switch (fields.length) {
            case 5 -> unix(fields);
            case 6, 7 -> quartz(fields);
            default ->
                throw new InvalidInput(
                        "",
                        "expected 5 fields (minute, hour, day of month, month, day of week), or 6 or 7 (with seconds"
                                + " first and an optional year last); got " + (text.isEmpty() ? 0 : fields.length)
                                + " in " + Words.quote(text));
        };
    }

    private static String macro(String name) {
        String fields = MACROS.get(name.toLowerCase(Locale.ROOT));
        if (fields == null) {
            List<String> known = MACROS.keySet().stream().sorted().toList();
            throw new InvalidInput("", "expected " + Words.either(known) + "; got " + Words.quote(name));
        }
        return fields;
    }

    private static Cron unix(String[] fields) {
        if (fields[2].equals("?") || fields[4].equals("?")) {
            throw (fields[2].equals("?") ? FieldValues.DAY_OF_MONTH : FieldValues.UNIX_WEEKDAY)
                    .invalid("? belongs to the six-field form, which starts with seconds; add the missing field,"
                            + " or write * for five-field Unix cron");
        }
        long minutes = bits(FieldValues.MINUTE.values(fields[0], true));
        TimesOfDay times = new TimesOfDay(bits(FieldValues.HOUR.values(fields[1], true)), minutes, 1);
        List<DayRule> rules = new ArrayList<>(daysOfMonth(fields[2], true));
        rules.addAll(weekdays(FieldValues.UNIX_WEEKDAY, fields[4]));
        // Vixie cron wants either day field to match, unless one of them starts with a star.
        boolean both = fields[2].startsWith("*") || fields[4].startsWith("*");
        return new Cron(times, days(rules, both, fields));
    }

    private static CronDays days(List<DayRule> rules, boolean allRules, String[] fields) {
        boolean unix = fields.length == 5;
        long months = bits(FieldValues.MONTH.values(fields[unix ? 3 : 4], unix));
        List<Integer> years = fields.length < 7 || fields[6].equals("*")
                ? List.of()
                : FieldValues.YEAR.values(fields[6], false).stream().boxed().toList();
        return new CronDays(List.copyOf(rules), allRules, months, years);
    }

    private static Cron quartz(String[] fields) {
        long seconds = bits(FieldValues.SECOND.values(fields[0], false));
        long minutes = bits(FieldValues.MINUTE.values(fields[1], false));
        TimesOfDay times = new TimesOfDay(bits(FieldValues.HOUR.values(fields[2], false)), minutes, seconds);
        List<DayRule> rules = new ArrayList<>(daysOfMonth(fields[3], false));
        rules.addAll(weekdays(FieldValues.QUARTZ_WEEKDAY, fields[5]));
        checkDayFields(fields[3], fields[5]);
        return new Cron(times, days(rules, false, fields));
    }

    private static void checkDayFields(String dayOfMonth, String weekday) {
        if (dayOfMonth.equals("?") && weekday.equals("?")) {
            throw FieldValues.QUARTZ_WEEKDAY.invalid(
                    "only one of day of month and day of week can be ?; write * for one");
        }
        if (!isAny(dayOfMonth) && !isAny(weekday)) {
            throw FieldValues.QUARTZ_WEEKDAY.invalid(
                    "day of month and day of week cannot both be restricted; write ? for one of them");
        }
        String days = weekday.replaceAll("[#/]\\d+", "");
        if (dayOfMonth.equals("*") && DIGIT.matcher(days).find()) {
            throw FieldValues.QUARTZ_WEEKDAY.invalid(
                    Words.quote(weekday) + " is ambiguous beside a * day of month, as 1 is"
                            + " Monday in Spring and Sunday in Quartz; write names such as MON");
        }
    }

    private static List<DayRule> daysOfMonth(String text, boolean unix) {
        if (isAny(text)) {
            return List.of();
        }
        List<DayRule> rules = new ArrayList<>();
        long days = 0;
        for (String item : text.split(",", -1)) {
            Matcher beforeEnd = BEFORE_END.matcher(item);
            Matcher nearest = NEAREST.matcher(item);
            if (beforeEnd.matches()) {
                rules.add(beforeMonthEnd(beforeEnd));
            } else if (nearest.matches()) {
                rules.add(new DayRule.NearestWeekday(
                        FieldValues.DAY_OF_MONTH.checked(Integer.parseInt(nearest.group(1)))));
            } else {
                days |= bits(FieldValues.DAY_OF_MONTH.values(item, unix));
            }
        }
        if (unix && !rules.isEmpty() && text.contains(",")) {
            throw FieldValues.DAY_OF_MONTH.invalid(
                    "L and W in a list need the six-field form; got " + Words.quote(text));
        }
        if (days != 0) {
            rules.add(0, new DayRule.DaysOfMonth(days));
        }
        return rules;
    }

    private static DayRule beforeMonthEnd(Matcher item) {
        int days = item.group(1) == null ? 0 : Integer.parseInt(item.group(1));
        if (days > 30) {
            throw FieldValues.DAY_OF_MONTH.invalid("L-n counts back at most 30 days; got " + days);
        }
        return new DayRule.BeforeMonthEnd(days, item.group(2) != null);
    }

    private static List<DayRule> weekdays(FieldValues field, String text) {
        if (isAny(text)) {
            return List.of();
        }
        String numeric = field.withoutNames(text.equals("L") ? "SAT" : text);
        Matcher nth = NTH.matcher(numeric);
        if (nth.matches()) {
            int week = nth.group(2) == null ? DayRule.NthWeekday.LAST : Integer.parseInt(nth.group(2));
            if (week == 0 || week > 5) {
                throw field.invalid("the number after # must be from 1 to 5; got " + week);
            }
            return List.of(new DayRule.NthWeekday(weekday(field, Integer.parseInt(nth.group(1))), week));
        }
        if (numeric.contains("#") || numeric.contains("L")) {
            throw field.invalid("L and # take a single day, as in FRIL or FRI#3; got " + Words.quote(text));
        }
        long days = field.values(text.equals("L") ? "SAT" : text, field == FieldValues.UNIX_WEEKDAY).stream()
                .mapToLong(number -> 1L << weekday(field, number).getValue())
                .reduce(0, (a, b) -> a | b);
        return List.of(new DayRule.Weekdays(days));
    }

    private static DayOfWeek weekday(FieldValues field, int number) {
        return DayOfWeek.SUNDAY.plus(field.checked(number) - (field == FieldValues.UNIX_WEEKDAY ? 0L : 1L));
    }

    private static boolean isAny(String field) {
        return field.equals("*") || field.equals("?");
    }

    private static long bits(BitSet values) {
        return values.toLongArray()[0];
    }
}
