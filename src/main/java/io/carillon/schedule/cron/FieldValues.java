package io.carillon.schedule.cron;

import com.cronutils.model.field.CronField;
import com.cronutils.model.field.CronFieldName;
import com.cronutils.model.field.constraint.FieldConstraints;
import com.cronutils.model.field.constraint.FieldConstraintsBuilder;
import com.cronutils.model.field.expression.Between;
import com.cronutils.model.field.expression.Every;
import com.cronutils.model.field.expression.FieldExpression;
import com.cronutils.model.field.expression.On;
import com.cronutils.model.field.value.SpecialChar;
import com.cronutils.model.time.generator.FieldValueGenerator;
import com.cronutils.model.time.generator.FieldValueGeneratorFactory;
import com.cronutils.parser.FieldParser;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.input.Words;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.Arrays;
import java.util.BitSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One field of a cron expression. cron-utils parses its items and generates their values. This adds what it gets wrong:
 * ranges that wrap around, names before {@code L} or a step, and errors that name the field.
 */
enum FieldValues {
    SECOND(Phrase.of("cron.second"), CronFieldName.SECOND, 0, 59),
    MINUTE(Phrase.of("cron.minute"), CronFieldName.MINUTE, 0, 59),
    HOUR(Phrase.of("cron.hour"), CronFieldName.HOUR, 0, 23),
    DAY_OF_MONTH(Phrase.of("cron.dayOfMonth"), CronFieldName.DAY_OF_MONTH, 1, 31),
    MONTH(Phrase.of("cron.month"), CronFieldName.MONTH, 1, 12),
    QUARTZ_WEEKDAY(Phrase.of("cron.dayOfWeek"), CronFieldName.DAY_OF_WEEK, 1, 7),
    UNIX_WEEKDAY(Phrase.of("cron.dayOfWeek"), CronFieldName.DAY_OF_WEEK, 0, 7),
    YEAR(Phrase.of("cron.year"), CronFieldName.YEAR, 1970, 2199);

    private static final int DAYS_IN_WEEK = 7;
    private static final Pattern NAME = Pattern.compile("APRIL|[A-Z]{3,}?(?=L?(?![A-Z]))");

    /** cron-utils reads past a stray character, as in {@code 1/2/3} or {@code 5L5}, so an item's form is checked first. */
    private static final Pattern ITEM = Pattern.compile(
            "(?:\\*|\\d{1,6}(?:-\\d{1,6})?)(?:/\\d{1,6})?|/\\d{1,6}|LW?|L-\\d{1,6}|\\d{1,6}(?:[LW]|#\\d{1,6})");

    @SuppressWarnings("ImmutableEnumChecker") // A phrase never changes.
    private final Phrase label;

    private final CronFieldName kind;
    private final int min;
    private final int max;

    FieldValues(Phrase label, CronFieldName kind, int min, int max) {
        this.label = label;
        this.kind = kind;
        this.min = min;
        this.max = max;
    }

    /** One item of the field's list. */
    FieldExpression parse(String item) {
        String numeric = NAME.matcher(item).replaceAll(name -> number(name.group()));
        if (!ITEM.matcher(numeric).matches()) {
            throw unexpected(item);
        }
        return new FieldParser(constraints()).parse(numeric);
    }

    /** The values of a list of numbers, names, ranges and steps. Unix cron accepts a step beyond the range. */
    BitSet values(String text, boolean unix) {
        BitSet values = new BitSet();
        for (String item : text.split(",", -1)) {
            FieldExpression parsed = parse(item);
            if (special(parsed) != SpecialChar.NONE) {
                throw unexpected(text);
            }
            expand(parsed, constraints(), unix).forEach(values::set);
        }
        return values;
    }

    static SpecialChar special(FieldExpression item) {
        return item instanceof On on ? on.getSpecialChar().getValue() : SpecialChar.NONE;
    }

    InvalidInput unexpected(String text) {
        return invalid(Phrase.of("cron.badItem", range(), Words.quote(text)));
    }

    private FieldConstraints constraints() {
        return FieldConstraintsBuilder.instance()
                .withValidRange(min, max)
                .addHashSupport()
                .createConstraintsInstance();
    }

    /** The number of a month or weekday, named in full or by its first letters; any other word stays. */
    private String number(String word) {
        if (this == MONTH) {
            return Arrays.stream(Month.values())
                    .filter(month -> month.name().startsWith(word))
                    .findFirst()
                    .map(month -> String.valueOf(month.getValue()))
                    .orElse(word);
        }
        return Arrays.stream(DayOfWeek.values())
                .filter(day -> kind == CronFieldName.DAY_OF_WEEK && day.name().startsWith(word))
                .findFirst()
                .map(day -> String.valueOf(min + day.getValue() % DAYS_IN_WEEK))
                .orElse(word);
    }

    int checked(int value) {
        if (value < min || value > max) {
            throw invalid(Phrase.of("input.expected", range(), value));
        }
        return value;
    }

    InvalidInput invalid(Phrase reason) {
        return new InvalidInput("", Phrase.of("cron.inField", label, reason));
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
            throw invalid(Phrase.of("cron.yearsBackwards", from, to));
        }
        int cycle = kind == CronFieldName.DAY_OF_WEEK ? DAYS_IN_WEEK : max - min + 1;
        return IntStream.iterate(from, value -> value <= to + cycle, value -> value + step)
                .map(value -> min + (value - min) % cycle);
    }

    private int checkedStep(int step, boolean unix) {
        if (step == 0) {
            throw invalid(Phrase.of("cron.zeroStep"));
        }
        // A step as large as the range, as in 0/60, can only mean the first value.
        int longest = max - min + 1;
        if (step > Math.max(max, longest) && !unix) {
            throw invalid(Phrase.of("cron.longStep", Math.max(max, longest), step));
        }
        return step;
    }

    private Phrase range() {
        return switch (this) {
            case MONTH -> Phrase.of("cron.months");
            case QUARTZ_WEEKDAY -> Phrase.of("cron.quartzWeekdays");
            case UNIX_WEEKDAY -> Phrase.of("cron.unixWeekdays");
            default -> Phrase.of("cron.range", min, max);
        };
    }
}
