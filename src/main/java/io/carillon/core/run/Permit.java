package io.carillon.core.run;

import java.util.List;
import java.util.stream.IntStream;

/** Word that a run holds its resources. It counts only for this route of the run, since giving them back takes another. */
public record Permit(long runId, int route) {
    /** From the ids of a {@link io.carillon.platform.bus.Topic#PERMITS} notice. */
    public static List<Permit> ofPairs(List<Long> ids) {
        return IntStream.range(0, ids.size() / 2)
                .mapToObj(i -> new Permit(ids.get(2 * i), ids.get(2 * i + 1).intValue()))
                .toList();
    }
}
