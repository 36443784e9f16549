package io.carillon.engine.dispatch;

import io.carillon.core.cluster.Membership;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The fleets of the groups that this node has had runs for. */
final class ExecutorsByGroup {
    private final Agenda agenda;
    private final InstantSource clock;
    private final Map<Integer, GroupExecutors> byGroup = new HashMap<>();
    private Membership membership = new Membership(Map.of(), System.nanoTime(), Instant.EPOCH);

    ExecutorsByGroup(Agenda agenda, InstantSource clock) {
        this.agenda = agenda;
        this.clock = clock;
    }

    GroupExecutors of(Tracked tracked) {
        return of(tracked.groupId());
    }

    GroupExecutors of(int groupId) {
        return byGroup.computeIfAbsent(groupId, id -> new GroupExecutors(membership.of(id), agenda, clock));
    }

    Collection<GroupExecutors> all() {
        return byGroup.values();
    }

    Stream<ExecutorQueue> stations() {
        return byGroup.values().stream().flatMap(fleet -> fleet.stations().stream());
    }

    void update(Membership current) {
        membership = current;
        byGroup.forEach((groupId, fleet) -> fleet.update(current.of(groupId)));
    }

    /** Whether the registry was read after that {@link System#nanoTime}, so that a missing executor has really gone. */
    boolean readSince(long nanoTime) {
        return membership.readAt() - nanoTime > 0;
    }
}
