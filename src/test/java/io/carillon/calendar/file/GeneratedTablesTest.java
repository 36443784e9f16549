package io.carillon.calendar.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.input.Phrase;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Tables with a flag in any spelling among other columns: each is read rightly, at once or by answering. */
class GeneratedTablesTest {
    private static final String[][] FLAGS = {
        {"is_holiday", "1", "0"},
        {"isWorkday", "false", "TRUE"},
        {"是否上班", "否", "是"},
        {"type", "holiday", "work"},
        {"t", "r", "w"},
        {"status", "2", "3"},
        {"Art", "Ruhetag", "Arbeitstag"},
        {"jyr", "0", "1"},
        {"类型", "休", "班"},
        {"closed_for_business", "Y", "N"},
        {"mark", "x", ""},
        {"Режим", "выходной", "рабочий"}
    };
    private static final String[] DATES = {"uuuu-MM-dd", "uuuuMMdd", "uuuu/M/d", "dd.MM.uuuu", "d MMM uuuu", "uuuu年M月d日"
    };

    private record Column(String header, IntFunction<String> cell) {}

    @Property(tries = 500, seed = "20270104")
    void noCellIsDroppedUnexplained(@ForAll long seed) {
        Random random = new Random(seed);
        TreeSet<LocalDate> chosen = new TreeSet<>();
        for (int count = 2 + random.nextInt(12); chosen.size() < count; ) {
            chosen.add(LocalDate.of(2027, 1, 1).plusDays(random.nextInt(365)));
        }
        List<LocalDate> dates = List.copyOf(chosen);
        List<Boolean> worked = IntStream.range(0, dates.size())
                .mapToObj(i -> i == 0 || (i > 1 && random.nextBoolean()))
                .toList();
        String[] flag = FLAGS[random.nextInt(FLAGS.length)];
        var spelling = DateTimeFormatter.ofPattern(DATES[random.nextInt(DATES.length)], Locale.ENGLISH);
        Column flagColumn = new Column(flag[0], i -> flag[worked.get(i) ? 2 : 1]);
        List<Column> columns = new ArrayList<>(List.of(
                new Column("name", i -> "Festival " + (char) ('A' + i) + "a"),
                new Column("id", i -> String.valueOf(100 + i)),
                new Column("weekday", i -> dates.get(i).getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.ENGLISH)),
                new Column("source", i -> "Head office"),
                new Column("wage", i -> String.valueOf(2 + i % 2)),
                new Column("created_at", i -> "2026-12-01")));
        columns.removeIf(column -> random.nextBoolean());
        columns.addAll(List.of(
                flagColumn,
                new Column(
                        random.nextBoolean() ? "date" : "rq", i -> dates.get(i).format(spelling))));
        Collections.shuffle(columns, random);
        String delimiter = List.of(",", ";", "\t").get(random.nextInt(3));
        String text = IntStream.range(-1, dates.size())
                .mapToObj(i -> columns.stream()
                        .map(column -> i < 0 ? column.header() : column.cell().apply(i))
                        .collect(Collectors.joining(delimiter)))
                .collect(Collectors.joining("\r\n"));

        CalendarFile file = answering(text, flag);

        assertThat(file.workingDays())
                .as(text)
                .isEqualTo(dates.stream()
                        .filter(date -> worked.get(dates.indexOf(date)))
                        .toList());
        assertThat(file.holidays())
                .as(text)
                .isEqualTo(dates.stream()
                        .filter(date -> !worked.get(dates.indexOf(date)))
                        .toList());
        assertThat(file.notes().stream().map(Phrase::arguments).flatMap(List::stream))
                .as(text)
                .containsAll(columns.stream().map(Column::header).toList());
    }

    private static CalendarFile answering(String text, String[] flag) {
        String options = "";
        for (int asked = 0; asked < 3; asked++) {
            try {
                return Imports.file(text.getBytes(UTF_8), options);
            } catch (ImportQuestion question) {
                options += options.contains("flagColumn")
                        ? "working=" + DayEntry.label(flag[2]) + "&"
                        : "flagColumn=" + flag[0] + "&";
            }
        }
        throw new AssertionError("Still asking after " + options + " of\n" + text);
    }
}
