package io.carillon.calendar.file;

import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The days off and working days of a file, each in order and without repeats.
 *
 * @param listsEveryDay whether plain weekdays and weekends are among them, as in a trading calendar
 * @param completeThrough null if that is the end of its last year
 * @param notes how each part of the file was taken
 */
public record CalendarFile(
        List<LocalDate> holidays,
        List<LocalDate> workingDays,
        boolean listsEveryDay,
        @Nullable LocalDate completeThrough,
        List<Phrase> notes) {
    public static final int MAX_LENGTH = 4_000_000;

    private static final Pattern ICALENDAR = Pattern.compile("\\s*BEGIN:VCALENDAR", Pattern.CASE_INSENSITIVE);
    private static final Pattern JSON = Pattern.compile("\\s*(?:\\{|\\[\\s*[\\[{\"\\d])");
    private static final List<String> USUAL_CHARSETS =
            List.of("GB18030", "Big5", "windows-31j", "EUC-KR", "UTF-16", "windows-1252", "windows-1251");

    /**
     * Reads a table, a typed list, JSON or iCalendar. A large file takes a while, so call this off the event loop.
     *
     * @throws ImportQuestion if it has more than one reading
     * @throws InvalidInput naming the line or the event
     */
    public static CalendarFile read(byte[] content, ImportOptions options) {
        FileContents found = new FileContents();
        String start = new String(content, 0, Math.min(content.length, 4), StandardCharsets.ISO_8859_1);
        if (start.equals("PK\3\4")) {
            readOneOf(new WorkbookRows().read(content), options, found);
        } else if (start.equals("\u00D0\u00CF\u0011\u00E0")) {
            throw new InvalidInput("", Phrase.of("calendar.oldWorkbook"));
        } else {
            readText(text(content, options.charset()), options, found);
        }
        return new Verdicts(found, options).decide();
    }

    private static void readText(String text, ImportOptions options, FileContents found) {
        if (text.length() > MAX_LENGTH) {
            throw new InvalidInput("", Phrase.of("calendar.tooLong", MAX_LENGTH, text.length()));
        }
        if (ICALENDAR.matcher(text).lookingAt()) {
            new ICalendarDates(text, found).read();
        } else if (JSON.matcher(text).lookingAt()) {
            readOneOf(JsonRows.read(text), options, found);
        } else {
            new TableEntries(TextRows.read(text, found), options, found).read(options.division());
        }
    }

    /** Sheets and JSON lists are read together only if their names are years, or say which are days off and which are worked. */
    private static void readOneOf(Map<String, List<TableRow>> tables, ImportOptions options, FileContents found) {
        String division = options.division();
        List<String> named = tables.keySet().stream()
                .filter(name -> division != null && isNamed(name, division))
                .toList();
        List<String> names = named.isEmpty() ? List.copyOf(tables.keySet()) : named;
        if (names.size() > 1
                && named.isEmpty()
                && !names.stream().allMatch(name -> DayMark.exactly(lastKey(name)) != null)
                && !names.stream().allMatch(name -> lastKey(name).matches(DateText.YEAR + "年?"))) {
            throw new ImportQuestion(
                    "division", names, Phrase.of("calendar.askDivision", ImportQuestion.quoted(names)));
        }
        if (names.size() < tables.size()) {
            found.notes.add(
                    Phrase.of("calendar.noteTable", ImportQuestion.quoted(names), tables.size() - names.size()));
        }
        for (String name : names) {
            TableRow title =
                    new TableRow(Phrase.verbatim(name), List.of(lastKey(name).replaceAll("\\P{L}+", " ")));
            List<TableRow> rows = Stream.concat(Stream.of(title), tables.getOrDefault(name, List.of()).stream())
                    .toList();
            new TableEntries(rows, options, found).read(named.isEmpty() ? division : null);
        }
    }

    /** {@code scotland} names {@code scotland.events}. */
    private static boolean isNamed(String table, String division) {
        return ("." + ImportOptions.key(table) + ".").contains("." + ImportOptions.key(division) + ".");
    }

    private static String lastKey(String path) {
        return path.substring(path.lastIndexOf('.') + 1);
    }

    private static String text(byte[] content, Charset charset) {
        try {
            String text = charset.newDecoder().decode(ByteBuffer.wrap(content)).toString();
            if (text.indexOf('\0') >= 0 || text.indexOf('\uFFFD') >= 0) {
                throw new CharacterCodingException();
            }
            return text.replace("\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new ImportQuestion("charset", USUAL_CHARSETS, Phrase.of("calendar.askCharset", charset.name()));
        }
    }
}
