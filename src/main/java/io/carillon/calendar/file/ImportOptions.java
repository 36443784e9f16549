package io.carillon.calendar.file;

import io.carillon.input.Phrase;
import io.carillon.input.Value;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The answers to what a calendar file leaves open. Each {@link ImportQuestion} names the option that settles it.
 *
 * @param meanings what the user says of a flag's value, a class of events or a name, by its lower-case text
 */
public record ImportOptions(
        Charset charset,
        @Nullable String division,
        @Nullable DateOrder dateOrder,
        @Nullable String dateColumn,
        @Nullable RangeEnd end,
        @Nullable String flagColumn,
        @Nullable BareList list,
        Map<String, DayMark> meanings) {
    public static final List<String> FIELDS = List.of(
            "charset", "division", "dateOrder", "dateColumn", "end", "flagColumn", "list", "off", "working", "ignore");

    /** Among {@link #meanings}, whatever is not understood and has no meaning of its own. */
    static final String ALL_THE_REST = "*";

    private static final int LONGEST = 1000;

    public enum DateOrder {
        DMY,
        MDY
    }

    public enum RangeEnd {
        INCLUSIVE,
        EXCLUSIVE
    }

    public enum BareList {
        DAYS_OFF,
        /** Every day that is worked, so that the days between them are off. */
        WORKING_DAYS,
        /** Days that are worked besides the working week. */
        MAKE_UP_DAYS
    }

    /** Reads {@link #FIELDS} and leaves any other field to the caller. */
    public static ImportOptions read(Value v) {
        Map<String, DayMark> meanings = new LinkedHashMap<>();
        for (DayMark mark : DayMark.values()) {
            Value given = v.get(mark.option());
            List<Value> texts =
                    given.raw() instanceof List ? given.list(LONGEST, each -> each) : given.or(List.of(), List::of);
            for (Value text : texts) {
                if (meanings.computeIfAbsent(key(text.text(LONGEST)), unsaid -> mark) != mark) {
                    throw text.invalid(Phrase.of("calendar.twoMeanings", text.text(LONGEST)));
                }
            }
        }
        return new ImportOptions(
                v.get("charset").or(StandardCharsets.UTF_8, ImportOptions::charset),
                v.get("division").orNull(text -> text.line(LONGEST)),
                v.get("dateOrder").orNull(word -> word.choice(DateOrder.class)),
                v.get("dateColumn").orNull(text -> text.line(LONGEST)),
                v.get("end").orNull(word -> word.choice(RangeEnd.class)),
                v.get("flagColumn").orNull(text -> text.line(LONGEST)),
                v.get("list").orNull(word -> word.choice(BareList.class)),
                meanings);
    }

    /** Texts of the file and of the options are compared in this form. */
    static String key(String text) {
        return TableRow.plain(text).toLowerCase(Locale.ROOT);
    }

    private static Charset charset(Value name) {
        try {
            return Charset.forName(name.line(LONGEST));
        } catch (IllegalArgumentException e) {
            throw name.expected(Phrase.of("calendar.aCharset"));
        }
    }
}
