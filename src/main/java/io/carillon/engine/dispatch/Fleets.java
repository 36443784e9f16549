package io.carillon.engine.dispatch;

import io.carillon.bus.Membership;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The fleets of the groups that this node has had runs for. */
final class Fleets {
    private final Agenda agenda;
    private final InstantSource clock;
    private final Map<Integer, Fleet> byGroup = new HashMap<>();
    private Membership membership = new Membership(Map.of(), System.nanoTime(), Instant.EPOCH);

    Fleets(Agenda agenda, InstantSource clock) {
        this.agenda = agenda;
        this.clock = clock;
    }

    Fleet of(Tracked tracked) {
        return of(tracked.groupId());
    }

    Fleet of(int groupId) {
        return byGroup.computeIfAbsent(groupId, id -> new Fleet(membership.of(id), agenda, clock));
    }

    Collection<Fleet> all() {
        return byGroup.values();
    }

    Stream<Station> stations() {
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
