package io.carillon.engine.routing;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.carillon.core.group.Executor;
import io.carillon.core.job.Route;
import io.carillon.core.run.LiveRun;
import java.util.List;
import java.util.random.RandomGenerator;

/** Chooses a run's executor by its job's route. The shards of a fire follow each other round the executors. */
public final class Router {
    private static final int JOBS_REMEMBERED = 100_000;

    private final RandomGenerator random;
    private final Cache<Long, Memory> memories = Caffeine.newBuilder()
            .maximumSize(JOBS_REMEMBERED)
            .executor(Runnable::run)
            .build();

    /** By the identity of the list, which changes only when the executors do. */
    private final Cache<List<Executor>, HashRing> rings =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    private static final class Memory {
        private final Route route;
        private final Strategy strategy;
        private long fireId = -1;
        private int firstShardAt;

        Memory(Route route, Strategy strategy) {
            this.route = route;
            this.strategy = strategy;
        }
    }

    public Router(RandomGenerator random) {
        this.random = random;
    }

    /** For a route that probes, this is the executor to ask first. {@code executors} is not empty. */
    public Executor pick(Route route, LiveRun run, List<Executor> executors) {
        if (executors.size() == 1) {
            return executors.get(0);
        }
        Memory memory = memories.getIfPresent(run.jobId());
        if (memory == null || memory.route != route) {
            memory = new Memory(route, strategy(route, run.jobId()));
            memories.put(run.jobId(), memory);
        }
        if (memory.fireId != run.fire().id() || run.shard().total() == 1) {
            memory.fireId = run.fire().id();
            memory.firstShardAt = memory.strategy.pick(executors);
        }
        return executors.get((memory.firstShardAt + run.shard().index()) % executors.size());
    }

    private Strategy strategy(Route route, long jobId) {
        int start = random.nextInt(1 << 20);
        return switch (route) {
            case FIRST, FAILOVER, BUSYOVER, BROADCAST -> executors -> 0;
            case LAST -> executors -> executors.size() - 1;
            case RANDOM -> executors -> random.nextInt(executors.size());
            case ROUND_ROBIN -> new RoundRobin(start);
            case LFU -> new LeastFrequentlyUsed(start);
            case LRU -> new LeastRecentlyUsed(start);
            case CONSISTENT_HASH -> {
                long hash = HashRing.hash(Long.toString(jobId));
                yield executors -> rings.get(executors, HashRing::new).indexOf(hash);
            }
        };
    }
}
