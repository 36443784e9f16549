package io.carillon.cli.client;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The reply to an apply, for people. */
final class Diff {
    private static final int WIDEST_VALUE = 200;
    private static final Map<String, String> SIGNS = Map.of("create", "+", "update", "~", "delete", "-");

    private Diff() {}

    static void print(Output out, Item applied) {
        for (Item change : applied.items("changes")) {
            out.line(SIGNS.get(change.text("action")) + " " + change.text("kind") + " " + change.text("name"));
            boolean created = change.text("action").equals("create");
            change.items("fields")
                    .forEach(field -> out.line("    " + field.text("field") + ": " + values(field, created)));
        }
        out.line(summary(applied));
        applied.list("notes").forEach(note -> out.remark(String.valueOf(note)));
    }

    private static String values(Item field, boolean created) {
        Object before = field.fields().get("before");
        Object after = field.fields().get("after");
        if (field.is("hidden")) {
            return created ? "(not shown)" : "(changed, not shown)";
        }
        if (before instanceof List<?> gone && after instanceof List<?> come && Collections.disjoint(gone, come)) {
            return Stream.concat(
                            gone.stream().map(item -> "-" + shown(item)),
                            come.stream().map(item -> "+" + shown(item)))
                    .collect(Collectors.joining(" "));
        }
        return created ? shown(after) : shown(before) + " -> " + shown(after);
    }

    private static String shown(@Nullable Object value) {
        return value == null ? "(none)" : Text.cut(Item.JSON.toString(value, false), WIDEST_VALUE);
    }

    private static String summary(Item applied) {
        if (applied.list("changes").isEmpty()) {
            return "No changes; " + applied.text("unchanged") + " up to date.";
        }
        String form = applied.is("dryRun")
                ? "Dry run: %s to create, %s to update, %s to delete, %s unchanged. Nothing was stored."
                : "%s created, %s updated, %s deleted, %s unchanged.";
        return form.formatted(
                applied.text("created"), applied.text("updated"), applied.text("deleted"), applied.text("unchanged"));
    }
}
