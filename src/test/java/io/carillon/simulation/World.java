package io.carillon.simulation;

import io.carillon.core.group.ExecutorId;
import io.carillon.core.run.LiveRun;
import io.carillon.testing.Samples;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Everything that one seed makes. */
final class World {
    static final long START = Samples.T0.toEpochMilli();

    /** Faults, edits and schedules all stop here, and everything must then come to rest. */
    static final long CALM = START + 14_000;

    final VirtualTime time = new VirtualTime(Samples.T0);
    final SplittableRandom random;
    final SimulatedDatabase database = new SimulatedDatabase(this);
    final SimulatedRegistry registry = new SimulatedRegistry();
    final Network network = new Network(this);
    final SimulatedPermits permits = new SimulatedPermits(this);
    final SharingPromises sharing = new SharingPromises(this);
    final Promises promises = new Promises(this);
    final List<SimulatedNode> nodes = new ArrayList<>();
    final List<SimulatedExecutor> executors = new ArrayList<>();

    /** How often each kind of thing happened, which shows that the faults bite. */
    final Map<String, Integer> tally = new TreeMap<>();

    /** The chance of each kind of fault, for each message and each transaction. */
    double networkFaults;

    double databaseFaults;

    /** The most runs that a node holds. */
    int capacity = 10_000;

    /** The job whose handler hangs until the calm, if any. */
    long hangingJob;

    private final @Nullable Consumer<String> trace;

    World(long seed, @Nullable Consumer<String> trace) {
        random = new SplittableRandom(seed);
        this.trace = trace;
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    boolean fault(double probability) {
        return time.millis() < CALM && chance(probability);
    }

    long latency() {
        return chance(0.03) ? random.nextInt(20, 150) : random.nextInt(1, 8);
    }

    <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    Instant now() {
        return Instant.ofEpochMilli(time.millis());
    }

    void note(String event, Object... details) {
        tally.merge(event, 1, Integer::sum);
        if (trace != null) {
            trace.accept("%7d %s %s".formatted(time.millis() - START, event, describe(Arrays.asList(details))));
        }
    }

    static String describe(@Nullable Object detail) {
        if (detail instanceof LiveRun run) {
            return "run %d (job %d, fire %d, shard %d, attempt %d, due %d, %s on %s, route %d)"
                    .formatted(
                            run.id(),
                            run.jobId(),
                            run.fire().id(),
                            run.shard().index(),
                            run.attempt(),
                            run.dueAt().toEpochMilli() - START,
                            run.state(),
                            describe(run.executor()),
                            run.route());
        }
        if (detail instanceof ExecutorId id) {
            return id.address() + "/" + id.instance();
        }
        return detail instanceof Collection<?> items
                ? items.stream().map(World::describe).collect(Collectors.joining(", "))
                : String.valueOf(detail);
    }
}
