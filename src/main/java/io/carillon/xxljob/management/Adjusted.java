package io.carillon.xxljob.management;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The payload of a call that succeeded, and the values that had to be changed for it to. */
record Adjusted(@Nullable Object payload, List<Adjustments.Made> changes) {
    /** Null if nothing was changed. */
    @Nullable
    String message(Locale language) {
        return changes.isEmpty()
                ? null
                : changes.stream().map(change -> change.phrase().in(language)).collect(Collectors.joining("\n"));
    }
}
