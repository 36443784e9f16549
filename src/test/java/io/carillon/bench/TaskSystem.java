package io.carillon.bench;

import java.time.Instant;
import java.util.List;

/** A scheduler of delayed tasks, driven through its own client. It starts none until it is told to work. */
interface TaskSystem extends AutoCloseable {
    /** Its parameter lets the handler count it, and tell how late it is. */
    record Task(String key, int slot, Instant at) {
        static Task of(String prefix, int slot, long atMillis) {
            return new Task(prefix + slot, slot, Instant.ofEpochMilli(atMillis));
        }

        String param() {
            return slot + " " + at.toEpochMilli() * 1000;
        }
    }

    String name();

    void submit(Task task);

    void submitAll(List<Task> tasks);

    void work();

    /** Counts the starts of this many tasks from now on. */
    void watch(int tasks);

    Count count();

    /** How many tasks have their result stored, or for a system that keeps none, have been removed. */
    long finished();

    @Override
    void close();
}
