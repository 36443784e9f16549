package io.carillon.resource;

import io.carillon.core.job.Sharing;
import io.carillon.input.Field;
import io.carillon.input.FieldType;
import io.carillon.input.Shape;
import io.carillon.input.Value;
import java.util.LinkedHashMap;
import java.util.Map;

/** A named limit on how many runs may go on at once, across jobs, groups and nodes. */
public record Resource(String name, int limit, String description) {
    public static final int MOST = 1000;
    public static final int MAX_LIMIT = 10_000;

    public static final Shape SHAPE = new Shape("Resource");
    static final Field<String> NAME = SHAPE.required("name", Sharing.RESOURCE_NAME, "Letters, digits and . _ -");
    private static final Field<Integer> LIMIT =
            SHAPE.required("limit", FieldType.integer(1, MAX_LIMIT), "How many runs may hold it at once");
    private static final Field<String> DESCRIPTION = SHAPE.optional("description", FieldType.text(2000), "", "");

    /** The caller checks for unknown fields. */
    public static Resource read(Value resource) {
        return read(NAME.from(resource), resource);
    }

    static Resource read(String name, Value resource) {
        return new Resource(name, LIMIT.from(resource), DESCRIPTION.from(resource));
    }

    public Map<String, Object> toMap() {
        Map<String, Object> resource = new LinkedHashMap<>();
        NAME.put(resource, name);
        LIMIT.put(resource, limit);
        DESCRIPTION.put(resource, description);
        return resource;
    }
}
