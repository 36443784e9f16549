package io.carillon.engine.dispatch;

import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.RunState;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the owner has to write or read again, gathered for one transaction. */
final class Writes {
    /**
     * A change of route.
     *
     * @param spreadOver for a broadcast, the executors that get one shard each; else empty
     */
    record Reroute(
            @Nullable ExecutorId executor,
            RunState state,
            @Nullable String reason,
            List<Executor> spreadOver) {
        static final Reroute BEGIN_FLOW = new Reroute(null, RunState.RUNNING, null, List.of());

        boolean beginsFlow() {
            return equals(BEGIN_FLOW);
        }
    }

    final Map<Tracked, Reroute> reroutes = new LinkedHashMap<>();
    final Map<Tracked, Outcome> ends = new LinkedHashMap<>();
    final Set<Tracked> replaced = new LinkedHashSet<>();
    final Set<Tracked> flowsToStop = new LinkedHashSet<>();
    final Set<Tracked> rereads = new LinkedHashSet<>();

    boolean isEmpty() {
        return rereads.isEmpty() && changed().findAny().isEmpty();
    }

    /** The runs whose rows are written, as opposed to read. */
    Stream<Tracked> changed() {
        return Stream.of(reroutes.keySet(), ends.keySet(), replaced, flowsToStop)
                .flatMap(Set::stream);
    }

    /** Moves up to {@code limit} of each kind into a batch, leaving out what no longer applies. */
    Writes take(int limit) {
        Writes batch = new Writes();
        move(reroutes.keySet(), limit, tracked -> {
            if (tracked.phase != Phase.ENDING) {
                batch.reroutes.put(tracked, Objects.requireNonNull(reroutes.get(tracked)));
            }
        });
        move(ends.keySet(), limit, tracked -> batch.ends.put(tracked, Objects.requireNonNull(ends.get(tracked))));
        move(replaced, limit, batch.replaced::add);
        move(flowsToStop, limit, batch.flowsToStop::add);
        move(rereads, limit, batch.rereads::add);
        return batch;
    }

    private static void move(Set<Tracked> from, int limit, Consumer<Tracked> to) {
        Iterator<Tracked> each = from.iterator();
        for (int moved = 0; moved < limit && each.hasNext(); moved++) {
            Tracked tracked = each.next();
            if (tracked.phase != Phase.GONE) {
                to.accept(tracked);
            }
            each.remove();
        }
    }
}
