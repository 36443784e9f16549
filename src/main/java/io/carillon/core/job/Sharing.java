package io.carillon.core.job;

import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Phrase;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import io.carillon.protocol.PriorityLine;
import java.util.List;
import java.util.Map;

/**
 * What a job's runs share with those of other jobs, and who goes first.
 *
 * @param resources sorted, so that runs which need the same ones stand in one line
 */
public record Sharing(List<String> resources, int priority) {
    public static final int MAX_RESOURCES = 10;
    public static final FieldType<String> RESOURCE_NAME = FieldType.text(64, Sharing::resourceName);

    static final Shape SHAPE = new Shape("Sharing");
    private static final Field<List<String>> RESOURCES = SHAPE.optional(
            "resources",
            RESOURCE_NAME.distinctList(MAX_RESOURCES),
            List.of(),
            "Each run holds a permit of each of these");
    private static final Field<Integer> PRIORITY = SHAPE.optional(
            "priority",
            FieldType.integer(0, PriorityLine.HIGHEST),
            PriorityLine.USUAL,
            "The higher goes first for a resource or a full executor");

    static Sharing read(Value job) {
        return new Sharing(RESOURCES.from(job).stream().sorted().toList(), PRIORITY.from(job));
    }

    void writeTo(Map<String, Object> job) {
        RESOURCES.putUnlessDefault(job, resources);
        PRIORITY.put(job, priority);
    }

    /** It stands in URLs. */
    private static String resourceName(Value value) {
        String name = value.line(64);
        if (!name.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]*")) {
            throw value.expected(Phrase.of("resource.name"));
        }
        return name;
    }
}
