package io.carillon.engine.dispatch;

import io.carillon.core.cluster.Membership;
import io.carillon.engine.port.Time;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The executors of the groups that this node has had runs for. */
final class ExecutorsByGroup {
    private final Agenda agenda;
    private final Time time;
    private final Map<Integer, GroupExecutors> byGroup = new HashMap<>();
    private Membership membership;

    ExecutorsByGroup(Agenda agenda, Time time) {
        this.agenda = agenda;
        this.time = time;
        membership = new Membership(Map.of(), time.nanos(), Instant.EPOCH);
    }

    GroupExecutors of(TrackedRun tracked) {
        return of(tracked.groupId());
    }

    GroupExecutors of(int groupId) {
        return byGroup.computeIfAbsent(groupId, id -> new GroupExecutors(membership.of(id), agenda, time));
    }

    Collection<GroupExecutors> all() {
        return byGroup.values();
    }

    Stream<ExecutorQueue> queues() {
        return byGroup.values().stream().flatMap(group -> group.queues().stream());
    }

    void update(Membership current) {
        membership = current;
        byGroup.forEach((groupId, group) -> group.update(current.of(groupId)));
    }

    /** Whether the registry was read after that {@link Time#nanos}, so that a missing executor has really gone. */
    boolean readSince(long nanoTime) {
        return membership.readAt() - nanoTime > 0;
    }
}
