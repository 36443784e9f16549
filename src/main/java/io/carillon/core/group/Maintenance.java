package io.carillon.core.group;

import io.carillon.input.FieldType;
import io.carillon.input.Value;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A group's maintenance windows, taken together. */
public record Maintenance(List<MaintenanceWindow> windows) {
    public static final Maintenance NONE = new Maintenance(List.of());

    /** Reads crons in UTC, which suits what is stored, since each has its zone then. */
    public static final FieldType<List<MaintenanceWindow>> TYPE = MaintenanceWindow.listIn(ZoneOffset.UTC);

    /** Windows may follow each other for ever. */
    private static final int MOST_JOINED = 50;

    public static Maintenance stored(Value windows) {
        return new Maintenance(TYPE.reader().apply(windows));
    }

    public List<Map<String, Object>> toList() {
        return windows.stream().map(MaintenanceWindow::toMap).toList();
    }

    public boolean covers(Instant instant) {
        return endAround(instant) != null;
    }

    /** The end of the window that the instant is in, or of those that join it; null if it is in none. */
    public @Nullable Instant until(Instant instant) {
        Instant until = null;
        Instant later = endAround(instant);
        for (int joined = 0; later != null && joined < MOST_JOINED; joined++) {
            until = later;
            later = endAround(until);
        }
        return until;
    }

    /** When a window next begins; null if none does. */
    public @Nullable Instant next(Instant after) {
        return windows.stream()
                .flatMap(window -> Stream.ofNullable(window.nextBegin(after)))
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    private @Nullable Instant endAround(Instant instant) {
        return windows.stream()
                .flatMap(window -> Stream.ofNullable(window.endAround(instant)))
                .max(Comparator.naturalOrder())
                .orElse(null);
    }
}
