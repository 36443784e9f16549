package io.carillon.simulation;

import io.carillon.core.cluster.HeldSlices;
import io.carillon.core.job.Sharing;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.Permit;
import io.carillon.core.run.PermitLine;
import io.carillon.engine.port.WriteBatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The permit columns of the live rows, handed out by the real {@link PermitLine}. */
final class SimulatedPermits {
    record Claim(Sharing sharing, boolean permitted, int passed) {}

    final Map<String, Integer> limits = new TreeMap<>();
    final Map<Long, Claim> claims = new TreeMap<>();

    private final World world;

    SimulatedPermits(World world) {
        this.world = world;
    }

    void rerouted(WriteBatch.Reroute change) {
        long id = change.next().id();
        if (change.claiming() == WriteBatch.Claiming.ASKS) {
            claims.put(id, new Claim(change.sharing(), false, 0));
        } else if (change.claiming() != WriteBatch.Claiming.KEEPS && claims.remove(id) != null) {
            world.note("permits given back", id);
        }
    }

    void handOut() {
        claims.keySet().retainAll(world.database.live.keySet());
        if (claims.isEmpty()) {
            return;
        }
        Map<String, Integer> free = new HashMap<>(limits);
        List<PermitLine.Waiter> waiters = new ArrayList<>();
        claims.forEach((id, claim) -> {
            LiveRun row = row(id);
            Sharing needs = claim.sharing();
            if (claim.permitted()) {
                needs.resources().forEach(name -> free.merge(name, -1, Integer::sum));
            } else {
                waiters.add(new PermitLine.Waiter(
                        new Permit(id, row.route()),
                        row.jobId(),
                        needs.resources(),
                        needs.priority(),
                        row.dueAt(),
                        claim.passed()));
            }
        });
        PermitLine.Turn turn = PermitLine.next(waiters, free, world.now());
        turn.passedOver().forEach(waiter -> change(waiter, false));
        for (PermitLine.Waiter waiter : turn.granted()) {
            world.note("permitted", waiter.permit());
            change(waiter, true);
            if (!world.fault(world.networkFaults)) {
                world.database.tellOwner(waiter.jobId(), node -> node.dispatcher.granted(List.of(waiter.permit())));
            }
        }
    }

    List<Permit> held() {
        return holders().map(row -> new Permit(row.id(), row.route())).toList();
    }

    /** As {@link PermitStore#adopt}. */
    List<LiveRun> adopt(HeldSlices slices) {
        for (LiveRun row : List.copyOf(world.database.live.values())) {
            Claim claim = claims.get(row.id());
            if (claim != null && slices.covers(row.jobId()) && (!claim.permitted() || row.executor() == null)) {
                claims.remove(row.id());
                world.database.live.put(
                        row.id(), SimulatedDatabase.changed(row, row.state(), null, row.route(), row.stop()));
            }
        }
        return holders().filter(row -> slices.covers(row.jobId())).toList();
    }

    private Stream<LiveRun> holders() {
        return claims.entrySet().stream()
                .filter(each -> each.getValue().permitted())
                .flatMap(each -> Stream.ofNullable(world.database.live.get(each.getKey())));
    }

    private void change(PermitLine.Waiter waiter, boolean permitted) {
        claims.computeIfPresent(
                waiter.permit().runId(), (id, claim) -> new Claim(claim.sharing(), permitted, waiter.passed()));
    }

    private LiveRun row(long id) {
        return Objects.requireNonNull(world.database.live.get(id));
    }
}
