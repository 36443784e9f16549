package io.carillon.core.cluster;

import io.carillon.core.group.Roster;
import java.time.Instant;
import java.util.Map;

/**
 * Every group's executors. A roster that has not changed is the same object as in the last message.
 *
 * @param readAt by {@link System#nanoTime}: whoever had registered before then is included
 * @param oldestBeat when the longest-silent executor was last heard
 */
public record Membership(Map<Integer, Roster> rosters, long readAt, Instant oldestBeat) {
    private static final Roster NO_GROUP = Roster.empty("(deleted)");

    public Roster of(int groupId) {
        return rosters.getOrDefault(groupId, NO_GROUP);
    }
}
