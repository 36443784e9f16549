package io.carillon.core.cluster;

import io.carillon.input.Phrase;
import org.jspecify.annotations.Nullable;

/**
 * Whether a node is getting its work done: it holds a lease, and no part of its work on the live tables keeps failing.
 *
 * @param problem why not
 * @param held firing is held, which leaves a node ready, so that the release can reach it
 */
public record Readiness(@Nullable Phrase problem, boolean held) {
    public boolean isReady() {
        return problem == null;
    }
}
