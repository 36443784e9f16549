package io.carillon.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Results go to standard output and remarks to standard error: in a terminal's own encoding, and otherwise in UTF-8. */
final class Output {
    private static final int WIDEST_LAST_CELL = 100;

    private final boolean json;
    private final PrintWriter out = writer(System.out);
    private final PrintWriter err = writer(System.err);

    Output(boolean json) {
        this.json = json;
    }

    boolean isJson() {
        return json;
    }

    /** Prints the reply with {@code --json}, and otherwise leaves it to {@code forPeople}. */
    Exit show(Item reply, Runnable forPeople) {
        if (json) {
            out.println(Item.JSON.toString(reply.fields(), true));
        } else {
            forPeople.run();
        }
        return Exit.OK;
    }

    Exit list(Item page, String headings, Function<Item, List<String>> cells) {
        return show(page, () -> {
            table(headings, page.items("items"), cells);
            if (!page.text("next").isEmpty()) {
                remark("There are more; raise --limit to see them.");
            }
        });
    }

    /** {@code headings} are parted by commas. */
    void table(String headings, List<Item> items, Function<Item, List<String>> cells) {
        List<List<String>> rows = new ArrayList<>(List.of(List.of(headings.split(",", -1))));
        items.forEach(item -> rows.add(cells.apply(item)));
        grid(rows, WIDEST_LAST_CELL);
    }

    /** Every field that has a value, one to a line. */
    void details(Item item, String... except) {
        List<List<String>> rows = new ArrayList<>();
        item.fields().forEach((name, value) -> {
            if (!List.of(except).contains(String.valueOf(name))) {
                addDetail(rows, String.valueOf(name), value);
            }
        });
        grid(rows, Integer.MAX_VALUE);
    }

    void line(String text) {
        out.println(Text.line(text));
    }

    void remark(String text) {
        out.flush();
        err.println(Text.line(text));
        err.flush();
    }

    /** As it is, at once. */
    void write(String text) {
        out.print(text);
        finish();
    }

    /** An export onto a full disk must not pass for done, and a log that nobody reads need not be followed. */
    void finish() {
        out.flush();
        if (System.out.checkError()) {
            throw new Failure(Exit.FAILED, "cannot write to standard output");
        }
    }

    private static void addDetail(List<List<String>> rows, String name, @Nullable Object value) {
        if (value instanceof Map<?, ?> fields) {
            fields.forEach((field, inner) -> addDetail(rows, name + "." + field, inner));
        } else if (value instanceof List<?> items) {
            addDetail(rows, name, Text.joined(items));
        } else if (value != null) {
            List<String> lines = value.toString().lines().toList();
            for (int i = 0; i < lines.size(); i++) {
                rows.add(List.of(i == 0 ? name : "", lines.get(i)));
            }
        }
    }

    private void grid(List<List<String>> given, int widestLast) {
        List<List<String>> rows =
                given.stream().map(row -> row.stream().map(Text::line).toList()).toList();
        int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size() - 1];
        for (List<String> row : rows) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], Text.width(row.get(i)));
            }
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                line.append(row.get(i)).append(" ".repeat(widths[i] - Text.width(row.get(i)) + 2));
            }
            out.println(line.append(Text.cut(row.get(widths.length), widestLast))
                    .toString()
                    .stripTrailing());
        }
    }

    /** Java 17's default would turn Chinese into question marks in a container without a locale. */
    private static PrintWriter writer(PrintStream stream) {
        String terminal = System.getProperty("sun.stdout.encoding");
        boolean own = terminal != null && !Charset.forName(terminal).equals(StandardCharsets.US_ASCII);
        return new PrintWriter(stream, false, own ? Charset.forName(terminal) : UTF_8);
    }
}
