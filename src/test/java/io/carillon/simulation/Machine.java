package io.carillon.simulation;

import java.util.ArrayDeque;
import java.util.Deque;

/** A process, which can freeze or die. What it was to do while frozen, it does in order when it wakes. */
final class Machine {
    private final VirtualTime time;
    private final Deque<Runnable> putOff = new ArrayDeque<>();
    private boolean frozen;
    private boolean dead;

    Machine(VirtualTime time) {
        this.time = time;
    }

    void run(Runnable task) {
        if (frozen) {
            putOff.add(task);
        } else if (!dead) {
            task.run();
        }
    }

    void after(long millis, Runnable task) {
        time.after(millis, () -> run(task));
    }

    void every(long millis, Runnable task) {
        after(millis, () -> {
            every(millis, task);
            task.run();
        });
    }

    void freeze(long millis) {
        frozen = true;
        time.after(millis, () -> {
            frozen = false;
            while (!putOff.isEmpty()) {
                run(putOff.remove());
            }
        });
    }

    void kill() {
        dead = true;
    }

    boolean isDead() {
        return dead;
    }

    boolean isWell() {
        return !dead && !frozen;
    }
}
