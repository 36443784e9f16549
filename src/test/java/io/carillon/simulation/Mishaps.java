package io.carillon.simulation;

import io.carillon.core.group.Abilities;
import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.RunState;
import io.carillon.protocol.Recent;
import io.carillon.protocol.RecentReply;
import io.carillon.protocol.Wire;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What befalls nodes, executors and the database. */
final class Mishaps {
    private final World world;
    private final Operator operator;

    Mishaps(World world, Operator operator) {
        this.world = world;
        this.operator = operator;
    }

    void strike() {
        SimulatedNode node = world.pick(world.nodes);
        SimulatedExecutor executor = world.pick(world.executors);
        long lasts = world.random.nextInt(100, 7000);
        switch (world.random.nextInt(9)) {
            case 0, 1 ->
                strike(node, "node killed", lasts, () -> {
                    node.machine.kill();
                    world.time.after(lasts, () -> new SimulatedNode(world));
                });
            case 2 -> strike(node, "node frozen", lasts, () -> node.machine.freeze(lasts));
            case 3 -> strike(node, "node cut off", lasts, () -> node.cutOffUntil = world.time.millis() + lasts);
            case 4 ->
                strike(node, "database down", lasts, () -> world.database.downUntil = world.time.millis() + lasts);
            case 5 -> lagBehind();
            default -> strike(executor, world.chance(0.1) ? lasts + 15_000 : lasts);
        }
    }

    /** The last instance of a stock executor's address lives on in the registry, which cannot tell them apart. */
    SimulatedExecutor startExecutor(
            int groupId, String address, SimulatedExecutor.Kind kind, boolean cramped, @Nullable Executor last) {
        boolean stock = kind == SimulatedExecutor.Kind.STOCK;
        ExecutorId id = stock && last != null && world.registry.lists(last)
                ? last.id()
                : new ExecutorId(address, "i" + world.executors.size());
        Abilities abilities = new Abilities(
                kind == SimulatedExecutor.Kind.CURRENT
                        ? Set.of(Wire.BATCH_FEATURE, Wire.MEMORY_FEATURE)
                        : Set.of(Wire.BATCH_FEATURE),
                Set.of(last != null && world.chance(0.15) ? "other" : "h"),
                Set.of(),
                world.chance(0.6) ? Map.of("zone", "east") : Map.of());
        world.note("executor started", id, kind, cramped);
        return new SimulatedExecutor(
                world,
                new Executor(
                        id,
                        groupId,
                        "g" + groupId,
                        stock,
                        Executor.Status.UP,
                        "",
                        List.of(),
                        stock ? Abilities.NONE : abilities,
                        false),
                kind,
                cramped);
    }

    private void strike(SimulatedNode node, String what, long lasts, Runnable mishap) {
        if (node.machine.isWell()) {
            world.note(what, node, lasts);
            world.promises.disturbedFor(lasts);
            mishap.run();
        }
    }

    private void strike(SimulatedExecutor executor, long lasts) {
        if (!executor.isServing()) {
            return;
        }
        Executor entry = executor.entry();
        Runnable restart = () -> world.time.after(lasts, () -> {
            SimulatedExecutor next =
                    startExecutor(entry.groupId(), entry.address(), executor.kind, world.chance(0.3), entry);
            next.logs = world.chance(0.7) ? executor.logs : next.logs;
        });
        int how = world.random.nextInt(entry.stock() ? 2 : 3);
        world.note(
                List.of("executor killed", "executor frozen", "executor draining")
                        .get(how),
                entry.id(),
                lasts);
        if (how == 0) {
            executor.crash();
            restart.run();
        } else if (how == 1) {
            executor.freeze(entry.stock() ? lasts % 15_000 : lasts);
        } else {
            executor.drain(restart);
        }
    }

    /** A standby stops following now, and is promoted a little later. */
    private void lagBehind() {
        SimulatedDatabase.Snapshot standby = world.database.snapshot();
        int edits = operator.edits;
        world.time.after(world.random.nextInt(300, 4000), () -> {
            if (edits == operator.edits
                    && world.nodes.stream().allMatch(node -> node.machine.isDead() || node.machine.isWell())) {
                operator.edits++;
                promote(standby);
            }
        });
    }

    /** As real nodes do before they take any slice, marks the runs that executors remember as running there. */
    private void promote(SimulatedDatabase.Snapshot standby) {
        world.note("database went back");
        SimulatedDatabase database = world.database;
        List<LiveRun> lost = Stream.concat(
                        database.live.values().stream(),
                        database.history.values().stream().map(SimulatedDatabase.Ended::run))
                .filter(run -> !standby.live().containsKey(run.id())
                        && !standby.history().containsKey(run.id()))
                .toList();
        database.restore(standby);
        database.leases.evictAll();
        world.nodes.forEach(node -> node.machine.run(node::lapse));
        Set<Long> remembered = new HashSet<>();
        for (SimulatedExecutor executor : world.executors) {
            if (executor.kind == SimulatedExecutor.Kind.CURRENT && executor.isServing()) {
                for (RecentReply.Item item : RecentReply.fromJson(
                                executor.seen.recent(new Recent(60_000, 0)).fields())
                        .runs()) {
                    remembered.add(item.id());
                    world.permits.claims.put(
                            item.id(),
                            new SimulatedPermits.Claim(
                                    database.job(item.jobId()).spec().sharing(), true, 0));
                    database.live.computeIfPresent(
                            item.id(),
                            (id, row) -> row.routedTo(executor.entry().id(), RunState.RUNNING));
                }
            }
        }
        world.promises.wentBack(lost, remembered);
    }
}
