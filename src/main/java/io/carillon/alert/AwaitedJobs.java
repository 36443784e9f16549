package io.carillon.alert;

import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The jobs whose next success matters to an alert or a deadline, so that all other successes cost no query. It may hold
 * too many, which is harmless. Safe to share between verticles.
 */
final class AwaitedJobs {
    /** Longer than a transaction that adds a job can stay uncommitted, and so unseen by a reading. */
    private static final long KEPT_NANOS = Duration.ofMinutes(1).toNanos();

    private final Map<Long, Long> addedAt = new ConcurrentHashMap<>();

    boolean contains(long jobId) {
        return !addedAt.isEmpty() && addedAt.containsKey(jobId);
    }

    void add(Collection<Long> jobIds) {
        Long now = System.nanoTime();
        jobIds.forEach(id -> addedAt.put(id, now));
    }

    /** Takes in what the database says, and forgets the jobs that it has not named for a while. */
    void refresh(Collection<Long> stored) {
        add(stored);
        long now = System.nanoTime();
        addedAt.values().removeIf(at -> now - at > KEPT_NANOS);
    }
}
