package io.carillon.executor.impl.run;

import io.carillon.executor.impl.Settings;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.Script;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The runs that are queued or running, and the bounds on them. */
final class HeldRuns {
    private final long maxBlocking;
    private final long maxAsync;
    private final long maxCharacters;
    private final Map<Long, ActiveRun> byId = new LinkedHashMap<>();
    private final Map<Long, Integer> countByJob = new HashMap<>();
    private final AtomicInteger size = new AtomicInteger();
    private int blocking;
    private long characters;

    HeldRuns(Settings settings, long maxCharacters) {
        this.maxBlocking = (long) settings.workers + settings.maxQueuedRuns;
        this.maxAsync = (long) settings.maxAsyncRuns + settings.maxQueuedRuns;
        this.maxCharacters = maxCharacters;
    }

    boolean hasRoomFor(HandlerWork work) {
        return characters < maxCharacters
                && (work instanceof HandlerWork.Blocking ? blocking < maxBlocking : byId.size() - blocking < maxAsync);
    }

    void add(ActiveRun run) {
        byId.put(run.id(), run);
        count(run, 1);
    }

    void remove(ActiveRun run) {
        byId.remove(run.id());
        count(run, -1);
    }

    @Nullable
    ActiveRun get(long id) {
        return byId.get(id);
    }

    boolean holdsJob(long jobId) {
        return countByJob.containsKey(jobId);
    }

    int size() {
        return size.get();
    }

    boolean isEmpty() {
        return byId.isEmpty();
    }

    List<ActiveRun> all() {
        return List.copyOf(byId.values());
    }

    private void count(ActiveRun run, int change) {
        size.lazySet(byId.size());
        countByJob.merge(run.jobId(), change, (a, b) -> a + b == 0 ? null : a + b);
        blocking += run.work instanceof HandlerWork.Blocking ? change : 0;
        characters += change * characters(run.request);
    }

    private static long characters(RunRequest request) {
        Script script = request.script();
        long total = request.param().length()
                + (script == null ? 0L : script.source().length());
        for (String input : request.inputs().values()) {
            total += input.length();
        }
        return total + Objects.requireNonNullElse(request.flowParam(), "").length();
    }
}
