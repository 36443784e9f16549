package io.carillon.schedule.cron;

import com.cronutils.model.field.CronField;
import com.cronutils.model.field.CronFieldName;
import com.cronutils.model.field.constraint.FieldConstraints;
import com.cronutils.model.field.constraint.FieldConstraintsBuilder;
import com.cronutils.model.field.expression.Between;
import com.cronutils.model.field.expression.Every;
import com.cronutils.model.field.expression.FieldExpression;
import com.cronutils.model.field.expression.On;
import com.cronutils.model.time.generator.FieldValueGenerator;
import com.cronutils.model.time.generator.FieldValueGeneratorFactory;
import com.cronutils.parser.FieldParser;
import io.carillon.input.InvalidInput;
import io.carillon.input.Words;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One field of a cron expression. cron-utils parses it and generates its values; this adds the ranges that wrap
 * around, which it gets wrong, and errors that name the field.
 */
enum FieldValues {
    SECOND("second", CronFieldName.SECOND, 0, 59),
    MINUTE("minute", CronFieldName.MINUTE, 0, 59),
    HOUR("hour", CronFieldName.HOUR, 0, 23),
    DAY_OF_MONTH("day of month", CronFieldName.DAY_OF_MONTH, 1, 31),
    MONTH("month", CronFieldName.MONTH, 1, 12),
    QUARTZ_WEEKDAY("day of week", CronFieldName.DAY_OF_WEEK, 1, 7),
    UNIX_WEEKDAY("day of week", CronFieldName.DAY_OF_WEEK, 0, 7),
    YEAR("year", CronFieldName.YEAR, 1970, 2199);

    private static final List<String> MONTHS =
            List.of("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC");
    private static final List<String> WEEKDAYS = List.of("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT");
    private static final Pattern NAME = Pattern.compile("[A-Z]{3}");
    private static final Pattern ITEM = Pattern.compile("(?:\\*|\\d{1,6}(?:-\\d{1,6})?)(?:/\\d{1,6})?|/\\d{1,6}");

    private final String label;
    private final CronFieldName kind;
    private final int min;
    private final int max;

    FieldValues(String label, CronFieldName kind, int min, int max) {
        this.label = label;
        this.kind = kind;
        this.min = min;
        this.max = max;
    }

    /** The values of a list of numbers, names, ranges and steps. Unix cron accepts a step beyond the range. */
    BitSet values(String text, boolean unix) {
        FieldConstraints constraints =
                FieldConstraintsBuilder.instance().withValidRange(min, max).createConstraintsInstance();
        BitSet values = new BitSet();
        for (String item : text.split(",", -1)) {
            String numeric = withoutNames(item);
            if (!ITEM.matcher(numeric).matches()) {
                throw invalid("expected " + range() + ", or *, a list, a range or a step; got " + Words.quote(text));
            }
            FieldExpression parsed = new FieldParser(constraints).parse(numeric);
            expand(parsed, constraints, unix).forEach(values::set);
        }
        return values;
    }

    String withoutNames(String text) {
        List<String> names = this == MONTH ? MONTHS : kind == CronFieldName.DAY_OF_WEEK ? WEEKDAYS : List.of();
        return NAME.matcher(text)
                .replaceAll(name ->
                        names.contains(name.group()) ? String.valueOf(min + names.indexOf(name.group())) : "$0");
    }

    int checked(int value) {
        if (value < min || value > max) {
            throw invalid("expected " + range() + "; got " + value);
        }
        return value;
    }

    InvalidInput invalid(String reason) {
        return new InvalidInput("", label + " field: " + reason);
    }

    private IntStream expand(FieldExpression item, FieldConstraints constraints, boolean unix) {
        int step = item instanceof Every every ? checkedStep(every.getPeriod().getValue(), unix) : 1;
        FieldExpression base = item instanceof Every every ? every.getExpression() : item;
        if (base instanceof On on) {
            checked(on.getTime().getValue());
        } else if (base instanceof Between range) {
            int from = checked((Integer) range.getFrom().getValue());
            int to = checked((Integer) range.getTo().getValue());
            if (from > to) {
                return wrapped(from, to, step);
            }
        }
        FieldValueGenerator generator = FieldValueGeneratorFactory.forCronField(new CronField(kind, item, constraints));
        return IntStream.rangeClosed(min, max).filter(generator::isMatch);
    }

    private IntStream wrapped(int from, int to, int step) {
        if (this == YEAR) {
            throw invalid("a range of years must run forwards; got " + from + "-" + to);
        }
        int cycle = kind == CronFieldName.DAY_OF_WEEK ? WEEKDAYS.size() : max - min + 1;
        return IntStream.iterate(from, value -> value <= to + cycle, value -> value + step)
                .map(value -> min + (value - min) % cycle);
    }

    private int checkedStep(int step, boolean unix) {
        if (step == 0) {
            throw invalid("a step must be at least 1; got 0");
        }
        if (step > max && !unix) {
            throw invalid("a step must be from 1 to " + max + "; got " + step
                    + ". For a longer interval use a schedule such as every: 90m");
        }
        return step;
    }

    private String range() {
        return min + " to " + max
                + switch (this) {
                    case MONTH -> " or JAN to DEC";
                    case QUARTZ_WEEKDAY -> " (1 is Sunday) or SUN to SAT";
                    case UNIX_WEEKDAY -> " (0 and 7 are Sunday) or SUN to SAT";
                    default -> "";
                };
    }
}
