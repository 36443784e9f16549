package io.carillon.engine.port;

import io.carillon.engine.signal.Alarm;
import java.time.InstantSource;
import java.util.List;

/** The database's clock, which decides what is due, and a monotonic one, which measures everything else. */
public interface Time extends InstantSource {
    /** Monotonic, and on the scale of {@link System#nanoTime} in a real node. */
    long nanos();

    /** The monotonic clock in milliseconds. Only differences between its readings mean anything. */
    default long ticks() {
        return Math.floorDiv(nanos(), 1_000_000);
    }

    /** Runs the task once the present event has been handled. */
    void soon(Runnable task);

    void after(long millis, Runnable task);

    /** Puts runs on the ring, which gives each back when it is due. */
    void arm(List<Alarm> alarms);
}
