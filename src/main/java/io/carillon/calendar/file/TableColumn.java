package io.carillon.calendar.file;

import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column beside the dates, and what its header and cells show it to be.
 *
 * @param header in lower-case words
 * @param cells one for each line
 * @param values the distinct cells, in lower case
 */
record TableColumn(String name, String header, List<String> cells, Set<String> values) {
    private static final int MOST_FLAG_VALUES = 6;
    private static final Pattern YES = Pattern.compile("true|yes|y|t|1(?:\\.0)?|是|✓|√");
    private static final Pattern NO = Pattern.compile("false|no|n|f|0(?:\\.0)?|否");
    private static final Pattern CODE = Pattern.compile("|[-+]?\\d+(?:\\.\\d+)?|\\p{ASCII}{1,3}|.|true|false");
    private static final Pattern WEEKDAY = Pattern.compile(DateText.WEEKDAY + "|");
    private static final Pattern NAMES = Pattern.compile(
            "(?:.* )?(?:names?|title|subject|summary|description|holidays?|event|occasion|festival|notes?|remarks?"
                    + "|comments?|reason)(?: (?:en|zh|cn|local))?|.*(?:名称|名稱|名|节日|節日|假日|备注|说明|描述|主题|事由)");
    private static final Pattern CLASSES = Pattern.compile(
            ".*\\b(?:types?|kind|status|flag|categor(?:y|ies)|class|is|code)\\b.*|.*(?:类型|类别|状态|标志|标识|是否|区分).*");
    private static final Pattern PLACES = Pattern.compile(
            "(?:.* )?(?:(?:sub)?divisions?|regions?|zones?|states?|provinces?|count(?:r?y|r?ies)|exchange|market|location|calendar)"
                    + "(?: (?:code|name|id))?|地区|国家|省份|交易所|市场");
    /** Whether flags are flown, and how Outlook shows and recalls an event. */
    private static final Pattern DECORATION = Pattern.compile(
            "bunting|all day.*|全天.*|reminder.*|提醒.*|private|priority|sensitivity|uu?id|.*url|(?:creat|updat|modif).*");

    private static final Pattern PART_OF_DATE =
            Pattern.compile("year|quarter|month(?: name)?|week|day of (?:week|month|year)|weekday|dow|年份?|月份?|星期|曜日");
    private static final Pattern LENGTH = Pattern.compile("(?:number of )?days|duration|.*天数");

    boolean varies() {
        return values.size() > 1;
    }

    boolean isYesOrNo() {
        return values.stream().anyMatch(value -> !value.isEmpty())
                && values.stream()
                        .allMatch(value -> value.isEmpty()
                                || YES.matcher(value).matches()
                                || NO.matcher(value).matches());
    }

    /** Numbers, letters and the like, which are nobody's name. */
    boolean isCodes() {
        return values.stream().allMatch(CODE.asMatchPredicate());
    }

    /** The mark of a day with a yes in a column such as {@code is_open}. */
    @Nullable
    DayMark markOfYes() {
        return DayMark.exactly(header.replaceFirst("^is ?|^是否[为是]?", "").replaceFirst(" flag$|标[志识]$", ""));
    }

    /** What a cell says, if this column is the flag. */
    @Nullable
    DayMark meaning(String cell) {
        String value = ImportOptions.key(cell);
        DayMark yes = markOfYes();
        if (yes != null && (YES.matcher(value).matches() || NO.matcher(value).matches())) {
            return YES.matcher(value).matches() ? yes : yes.opposite();
        }
        return DayMark.exactly(value);
    }

    boolean isHeadedAsNames() {
        return NAMES.matcher(header).matches() && !isHeadedAsClasses() && !isPlaces();
    }

    /** A column of notes, or one headed {@code holiday}, is a flag if it holds only codes. One headed {@code name} is not. */
    boolean isHeadedOnlyAsNames() {
        return isHeadedAsNames() && header.matches(".*(?:names?|title|subject|summary|名.?|主题)");
    }

    /** Over several years the names of holidays repeat, as the values of a flag do. */
    boolean holdsNames() {
        boolean repeats = values.size() * 2 <= cells.size();
        boolean mostlyHolidays = values.stream().filter(DayMark::isHolidayName).count() * 2 > values.size();
        return header.isEmpty()
                || !repeats
                || (values.size() > MOST_FLAG_VALUES && (mostlyHolidays || DayMark.saysHoliday(header)));
    }

    boolean isHeadedAsClasses() {
        return CLASSES.matcher(header).matches();
    }

    boolean isPlaces() {
        return PLACES.matcher(header).matches() && !isYesOrNo();
    }

    boolean isLength() {
        return LENGTH.matcher(header).matches();
    }

    /** Whether it cannot bear on which days are worked: a row's number, a weekday, a part of the date. */
    boolean isIncidental(List<LocalDate> dates) {
        if (DECORATION.matcher(header).matches() || values.stream().allMatch(WEEKDAY.asMatchPredicate())) {
            return true;
        }
        if (isYesOrNo()) {
            return false;
        }
        boolean numbers = values.stream().allMatch(value -> value.matches("\\d+"));
        boolean headedAsNumbers = header.matches("(?:.* )?(?:id|no|index)|#|序号|编号");
        return PART_OF_DATE.matcher(header).matches()
                || follows(dates, LocalDate::getYear)
                || follows(dates, LocalDate::getDayOfMonth)
                || (numbers
                        && values.size() == cells.size()
                        && (headedAsNumbers || (header.isEmpty() && cells.size() > 3)));
    }

    private boolean follows(List<LocalDate> dates, ToIntFunction<LocalDate> part) {
        return IntStream.range(0, cells.size())
                .allMatch(i -> cells.get(i).equals(String.valueOf(part.applyAsInt(dates.get(i)))));
    }
}
