package io.carillon.xxljob.source;

import io.carillon.protocol.Messages;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** A row of any layout. A column that is null, or that the layout lacks, reads as empty. */
record OldRow(Row row) {
    boolean has(String column) {
        return row.getColumnIndex(column) >= 0;
    }

    String text(String column) {
        Object value = value(column);
        return value == null ? "" : Messages.storable(value.toString());
    }

    long number(String column) {
        Object value = value(column);
        if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        return value instanceof Number number ? number.longValue() : 0;
    }

    long id() {
        return number("id");
    }

    /** A {@code datetime}, which is a wall time without its zone. */
    @Nullable
    LocalDateTime wallTime(String column) {
        return value(column) instanceof LocalDateTime time ? time : null;
    }

    @Nullable
    Instant time(String column, ZoneId zone) {
        LocalDateTime time = wallTime(column);
        return time == null ? null : time.atZone(zone).toInstant();
    }

    private @Nullable Object value(String column) {
        int index = row.getColumnIndex(column);
        return index < 0 ? null : row.getValue(index);
    }
}
