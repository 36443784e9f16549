package io.carillon.calendar.file;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a file says of a day. Only text that is nothing but a mark decides. A word inside longer text never does: it
 * raises a question, or shows that a name or title is a holiday's.
 */
enum DayMark {
    OFF("off"),
    WORKING("working"),
    /** The entry says nothing of work, as an observance does. */
    IGNORED("ignore");

    private static final Pattern NOT_WORK = Pattern.compile(
            "\\b(?:non|not?(?: a)?|off) ?(?:work(?:ing)?|trading|business)(?: ?days?)?|不[上补補]班|非(?:工作|交易)日|停班");
    private static final Pattern OFF_MARK = Pattern.compile("(?:(?:public|bank|national|federal) )?holidays?"
            + "|(?:days? )?off(?: ?days?)?|closed|(?:放假)?(?:调休)?放假|放假调休|休[息市]?日?|假期?|(?:法定)?[节節]?假日");
    private static final Pattern WORKING_MARK = Pattern.compile(
            "(?:make ?up |special )?work(?:ing)?(?: ?days?)?|make ?up(?: days?)?|open|(?:business|trad(?:e|ing)) ?days?"
                    + "|(?:调休|正常|照常)?[补補上]?班日?|工作日|交易日?|开市");
    private static final Pattern DOUBT = Pattern.compile(
            "\\b(?:work(?:ing|days?)?|make ?up(?! holiday| day off)|(?:re)?opens?|trad(?:e|ing)|business|settlement"
                    + "|half|early(?! may)|pm|optional|restricted|normal|(?:not?|non)(?: \\w+){0,2} holidays?"
                    + "|regular|observance|swap|cancell?ed)\\b|班|工作|交易|半[天日]|(?<!放假|不)调休(?!放假)"
                    + "|不[放休]|非\\S{0,3}[假休]|(?<!\\p{IsHan})[调补補](?!\\p{IsHan})|営業|营业|出勤|근무"
                    + "|(?<!не)рабоч|робоч|robocz|сокращ|arbeits|werktag|munkanap|ouvr[éa]|laborable");
    private static final String HOLIDAY_WORDS =
            "holiday|days? off|\\boff\\b|closed|closure|假|祝日|休|휴일|feiertag|f[ée]ri[éea]"
                    + "|festiv[oi]|feestdag|helligdag|helgdag|święt|праздни|выходн";
    private static final Pattern HOLIDAY = Pattern.compile(HOLIDAY_WORDS);
    private static final Pattern KNOWN_NAME = Pattern.compile(
            "\\b(?:(?:holi|fri|birth)?day|eve|festival|christmas|easter|new year|thanksgiving|juneteenth|january|may|july|eid|diwali)\\b"
                    + "|[节節假]|元[旦日]|除夕|国庆|清明|端午|中秋|新年|の日|記念日|誕生日");
    private static final Pattern ENDS_IN_WORK = Pattern.compile("(?:\\bwork(?:ing)? ?days?|[补補上]班日?)$");

    /** Chinese sets a mark apart by a space too; English does so only by punctuation. */
    private static final Pattern BETWEEN_PARTS =
            Pattern.compile("[()\\[\\]【】「」:,;。|]| - |(?<=\\p{IsHan}) | (?=\\p{IsHan})");

    private static final Pattern NOT_LETTERS = Pattern.compile("\\P{L}+");

    private final String option;

    DayMark(String option) {
        this.option = option;
    }

    /** The option that gives a value this meaning. */
    String option() {
        return option;
    }

    DayMark opposite() {
        return this == OFF ? WORKING : OFF;
    }

    /** The mark of text that is nothing but a mark, such as a cell or a heading. */
    static @Nullable DayMark exactly(String text) {
        String words = words(text);
        if (WORKING_MARK.matcher(words).matches()) {
            return WORKING;
        }
        return OFF_MARK.matcher(words).matches() ? OFF : null;
    }

    /** The marks that a name sets apart, as {@code Spring Festival (work)} does. */
    static List<DayMark> within(String name) {
        return BETWEEN_PARTS
                .splitAsStream(name)
                .map(DayMark::exactly)
                .filter(mark -> mark != null)
                .distinct()
                .toList();
    }

    /** Whether the text may mean that the day is worked. */
    static boolean isDoubtful(String text) {
        return DOUBT.matcher(words(text)).find();
    }

    /** Whether the text reads like a label of working days, such as {@code 春节补班}. */
    static boolean saysWorking(String text) {
        return exactly(text) == WORKING || ENDS_IN_WORK.matcher(words(text)).find();
    }

    static boolean saysHoliday(String text) {
        return HOLIDAY.matcher(words(text)).find() && !isDoubtful(text);
    }

    static boolean isHolidayName(String text) {
        return isInKnownLanguage(text) || HOLIDAY.matcher(words(text)).find();
    }

    static boolean isInKnownLanguage(String name) {
        return KNOWN_NAME.matcher(words(name)).find();
    }

    private static String words(String text) {
        String plain = NOT_LETTERS.matcher(text.toLowerCase(Locale.ROOT)).replaceAll(" ");
        return NOT_WORK.matcher(plain).replaceAll("off").strip();
    }
}
