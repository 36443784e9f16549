package io.carillon.schedule.cron;

import com.cronutils.model.field.expression.FieldExpression;
import com.cronutils.model.field.expression.On;
import com.cronutils.model.field.value.SpecialChar;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import java.text.Normalizer;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

    private static final Pattern QUOTED = Pattern.compile("^[\"'`“‘](.*)[\"'`”’]$");

    /** A weekday by number, or a step that runs to the end of the week. */
    private static final Pattern COUNTS_WEEKDAYS =
            Pattern.compile("(?<![#/\\d])\\d|(?:^|,)[^,-]*/0*(?:[2-9]|[1-9]\\d)");

    private CronSyntax() {}

    /** With single spaces, and without what comes from input methods, web pages and source code: full-width forms, dashes, quotes. */
    public static String tidy(String expression) {
        String plain = Normalizer.normalize(expression, Normalizer.Form.NFKC)
                .replace('、', ',')
                .replaceAll("\\p{Cf}", "")
                .replaceAll("[\\p{Pd}−]", "-");
        String spaced = SPACES.matcher(plain)
                .replaceAll(" ")
                .replaceAll(", (?=\\w)", ",")
                .strip();
        return QUOTED.matcher(spaced).replaceFirst("$1").strip();
    }

    static Cron parse(String expression) {
        String text = tidy(expression);
        OtherDialects.refuse(text);
        String[] fields = (text.startsWith("@") ? macro(text) : text)
                .toUpperCase(Locale.ROOT)
                .split(" ", -1);
        return switch (fields.length) {
            case 5 -> unix(fields);
            case 6, 7 -> quartz(fields);
            default ->
                throw new InvalidInput(
                        "", Phrase.of("cron.fieldCount", text.isEmpty() ? 0 : fields.length, Words.quote(text)));
        };
    }

    private static String macro(String name) {
        String fields = MACROS.get(name.toLowerCase(Locale.ROOT));
        if (fields == null) {
            List<String> known = MACROS.keySet().stream().sorted().toList();
            throw new InvalidInput("", Phrase.of("input.expected", Phrase.either(known), Words.quote(name)));
        }
        return fields;
    }

    private static Cron unix(String[] fields) {
        if (fields[2].equals("?") || fields[4].equals("?")) {
            throw (fields[2].equals("?") ? FieldValues.DAY_OF_MONTH : FieldValues.UNIX_WEEKDAY)
                    .invalid(Phrase.of("cron.questionMark"));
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
            throw FieldValues.QUARTZ_WEEKDAY.invalid(Phrase.of("cron.twoQuestionMarks"));
        }
        if (!isAny(dayOfMonth) && !isAny(weekday)) {
            throw FieldValues.QUARTZ_WEEKDAY.invalid(Phrase.of("cron.bothDays"));
        }
        if (dayOfMonth.equals("*") && COUNTS_WEEKDAYS.matcher(weekday).find()) {
            throw FieldValues.QUARTZ_WEEKDAY.invalid(Phrase.of("cron.ambiguousWeekday", Words.quote(weekday)));
        }
    }

    private static List<DayRule> daysOfMonth(String text, boolean unix) {
        if (isAny(text)) {
            return List.of();
        }
        List<DayRule> rules = new ArrayList<>();
        long days = 0;
        for (String item : text.split(",", -1)) {
            // cron-utils does not take L-3W, so the W is taken off for it.
            boolean nearest = item.startsWith("L") && item.endsWith("W");
            FieldExpression parsed =
                    FieldValues.DAY_OF_MONTH.parse(nearest ? item.substring(0, item.length() - 1) : item);
            SpecialChar special = FieldValues.special(parsed);
            if (special == SpecialChar.L && item.startsWith("L")) {
                rules.add(beforeMonthEnd(Math.max(0, ((On) parsed).getNth().getValue()), nearest));
            } else if (special == SpecialChar.W) {
                rules.add(new DayRule.NearestWeekday(
                        FieldValues.DAY_OF_MONTH.checked(((On) parsed).getTime().getValue())));
            } else {
                days |= bits(FieldValues.DAY_OF_MONTH.values(item, unix));
            }
        }
        if (unix && !rules.isEmpty() && text.contains(",")) {
            throw FieldValues.DAY_OF_MONTH.invalid(Phrase.of("cron.listNeedsQuartz", Words.quote(text)));
        }
        if (days != 0) {
            rules.add(0, new DayRule.DaysOfMonth(days));
        }
        return rules;
    }

    private static DayRule beforeMonthEnd(int days, boolean nearestWeekday) {
        if (days > 30) {
            throw FieldValues.DAY_OF_MONTH.invalid(Phrase.of("cron.farBack", days));
        }
        return new DayRule.BeforeMonthEnd(days, nearestWeekday);
    }

    private static List<DayRule> weekdays(FieldValues field, String given) {
        if (isAny(given)) {
            return List.of();
        }
        String text = given.equals("L") ? "SAT" : given;
        if (!text.contains("#") && !text.contains("L")) {
            long days = field.values(text, field == FieldValues.UNIX_WEEKDAY).stream()
                    .mapToLong(number -> 1L << weekday(field, number).getValue())
                    .reduce(0, (a, b) -> a | b);
            return List.of(new DayRule.Weekdays(days));
        }
        if (text.matches("L.*|.*[,/-].*") || !(field.parse(text) instanceof On on)) {
            throw field.invalid(Phrase.of("cron.singleDay", Words.quote(text)));
        }
        boolean last = FieldValues.special(on) == SpecialChar.L;
        int week = last ? DayRule.NthWeekday.LAST : on.getNth().getValue();
        if (week == 0 || week > 5) {
            throw field.invalid(Phrase.of("cron.badWeek", week));
        }
        return List.of(new DayRule.NthWeekday(weekday(field, on.getTime().getValue()), week));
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
