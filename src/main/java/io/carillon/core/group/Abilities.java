package io.carillon.core.group;

import io.carillon.platform.db.Rows;
import io.carillon.protocol.Labels;
import io.vertx.sqlclient.Row;
import java.util.Map;
import java.util.Set;

/**
 * What an executor announced of itself. A stock executor announces nothing.
 *
 * @param features the parts of the protocol that it speaks, such as {@code Wire.MEMORY_FEATURE}
 * @param scripts the languages that it allows
 */
public record Abilities(Set<String> features, Set<String> handlers, Set<String> scripts, Map<String, String> labels) {
    public static final Abilities NONE = new Abilities(Set.of(), Set.of(), Set.of(), Map.of());

    /** From a row of the {@code executor} table. */
    public static Abilities of(Row row) {
        return new Abilities(
                Set.copyOf(Rows.texts(row, "features")),
                Set.copyOf(Rows.texts(row, "handlers")),
                Set.copyOf(Rows.texts(row, "scripts")),
                Labels.read(Rows.json(row, "labels")));
    }
}
