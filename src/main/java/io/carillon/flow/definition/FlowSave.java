package io.carillon.flow.definition;

import org.jspecify.annotations.Nullable;

/** One flow to store: a new one, or new settings for the one with the id. */
public record FlowSave(FlowInput input, @Nullable Long id) {
    public static FlowSave create(FlowInput input) {
        return new FlowSave(input, null);
    }

    public static FlowSave replace(long id, FlowInput input) {
        return new FlowSave(input, id);
    }
}
