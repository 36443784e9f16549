package io.carillon.simulation;

import java.time.Instant;
import java.util.PriorityQueue;

/** The time of a whole simulated world, and everything that is to happen in it. Nothing else moves. */
public final class VirtualTime {
    private record Event(long at, long order, Runnable task) implements Comparable<Event> {
        @Override
        public int compareTo(Event other) {
            return at == other.at ? Long.compare(order, other.order) : Long.compare(at, other.at);
        }
    }

    private final PriorityQueue<Event> events = new PriorityQueue<>();
    private long now;
    private long ticks;

    public VirtualTime(Instant start) {
        now = start.toEpochMilli();
    }

    public long millis() {
        return now;
    }

    /** No two readings are equal, as on a real machine. */
    public long nanos() {
        ticks = Math.max(ticks + 1, now * 1_000_000);
        return ticks;
    }

    public void after(long millis, Runnable task) {
        events.add(new Event(now + Math.max(0, millis), nanos(), task));
    }

    public void runUntil(long millis) {
        while (!events.isEmpty() && events.element().at() <= millis) {
            Event next = events.remove();
            now = next.at();
            next.task().run();
        }
        now = millis;
    }
}
