package io.carillon.client;

import java.util.Set;

/** How a fire or a flow run stands. The state is as in the API, such as {@code running} or {@code failed}. */
public record FireStatus(long id, String state, String message) {
    private static final Set<String> LIVE = Set.of("scheduled", "waiting", "running", "stopping");

    public boolean hasEnded() {
        return !LIVE.contains(state);
    }

    public boolean succeeded() {
        return state.equals("succeeded");
    }
}
