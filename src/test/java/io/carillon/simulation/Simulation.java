package io.carillon.simulation;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One seed's world, from its making to its audit. */
final class Simulation {
    /** Far beyond the longest that a run may stay in doubt. */
    private static final long LONGEST_MS = 10 * 60_000;

    private final World world;
    private final Operator operator;
    private final Mishaps mishaps;

    private Simulation(World world) {
        this.world = world;
        operator = new Operator(world);
        mishaps = new Mishaps(world, operator);
    }

    /** Gives the tally of what happened, or throws with the seed and the promise that was broken. */
    static Map<String, Integer> run(long seed, @Nullable Consumer<String> trace) {
        World world = new World(seed, trace);
        String replay = "Seed %d fails; replay it with: mvn -q test-compile exec:exec@simulate -Dargs=\"--seed %d\"%n"
                .formatted(seed, seed);
        try {
            new Simulation(world).play();
        } catch (RuntimeException e) {
            throw new AssertionError(replay + e, e);
        }
        if (world.promises.broken() != null) {
            throw new AssertionError(replay + world.promises.broken());
        }
        return world.tally;
    }

    private void play() {
        if (world.chance(0.03)) {
            noisyNeighbour();
        } else {
            chaos();
        }
        world.time.runUntil(World.CALM);
        // Three seconds at rest, so that every node has counted its memory since.
        for (int quiet = 0; quiet < 3 && world.promises.broken() == null; quiet = isAtRest() ? quiet + 1 : 0) {
            world.time.runUntil(world.time.millis() + 1000);
            world.promises.require(
                    world.time.millis() < World.CALM + LONGEST_MS,
                    "Nothing is stuck for ever: still live or in memory: %s",
                    world.database.live.values());
        }
        world.promises.audit();
    }

    private void chaos() {
        world.networkFaults = world.pick(List.of(0.0, 0.01, 0.03, 0.1));
        world.databaseFaults = world.pick(List.of(0.0, 0.0, 0.01, 0.05));
        world.capacity = world.chance(0.2) ? 30 : world.capacity;
        int groups = world.random.nextInt(1, 3);
        if (world.chance(0.4)) {
            List.of("core", "mail").forEach(operator::limit);
        }
        for (int group = 1; group <= groups; group++) {
            if (world.chance(0.2)) {
                operator.planMaintenance(group);
            }
            boolean someStock = world.chance(0.25);
            for (int i = world.random.nextInt(3); i >= 0; i--) {
                SimulatedExecutor.Kind own =
                        world.chance(0.2) ? SimulatedExecutor.Kind.FIRST_RELEASE : SimulatedExecutor.Kind.CURRENT;
                mishaps.startExecutor(
                        group,
                        "host-" + group + i,
                        someStock && world.chance(0.7) ? SimulatedExecutor.Kind.STOCK : own,
                        world.chance(0.3),
                        null);
            }
        }
        repeat(world.random.nextInt(1, 4), () -> operator.createAny(world.random.nextInt(groups) + 1));
        repeat(world.random.nextInt(1, 4), () -> new SimulatedNode(world));
        repeat(world.random.nextInt(10), () -> sometime(operator::act));
        repeat(world.random.nextInt(5), () -> sometime(mishaps::strike));
    }

    /** One group's job hangs, and is triggered for several times a node's memory. Nothing else goes wrong. */
    private void noisyNeighbour() {
        world.capacity = 60;
        for (int group = 1; group <= 2; group++) {
            mishaps.startExecutor(group, "host-" + group, SimulatedExecutor.Kind.CURRENT, false, null);
        }
        world.hangingJob =
                operator.create(1, "'shards': 5", world.chance(0.5) ? "'overlap': 'allow'" : "'overlap': 'queue'");
        operator.create(2, "'schedule': {'every': '1s'}", "'overlap': 'allow'");
        new SimulatedNode(world);
        world.time.after(1000, () -> repeat(30, () -> operator.trigger(world.hangingJob, 0)));
    }

    /** Often just before a whole second, when runs are about to go out; never on one, where it is moot what came first. */
    private void sometime(Runnable event) {
        long second = world.random.nextLong(1, (World.CALM - World.START) / 1000);
        world.time.after(
                second * 1000
                        + (world.chance(0.5) ? world.random.nextInt(1, 999) : world.pick(List.of(-20, -2, 2, 5, 9))),
                event);
    }

    private boolean isAtRest() {
        SimulatedDatabase database = world.database;
        return database.live.isEmpty()
                && database.changes.isEmpty()
                && database.nextAt.values().stream().allMatch(next -> next.toEpochMilli() > World.CALM)
                && world.network.isQuiet()
                && world.executors.stream().allMatch(SimulatedExecutor::isIdle)
                && world.nodes.stream().allMatch(node -> node.machine.isDead() || node.tracked == 0);
    }

    private static void repeat(int times, Runnable action) {
        for (int i = 0; i < times; i++) {
            action.run();
        }
    }
}
