package io.carillon.bench;

import java.util.ArrayList;
import java.util.List;

/** Closes things in reverse order and once, at the end or on Ctrl-C. One that fails to close does not stop the rest. */
final class Cleanup implements AutoCloseable {
    private final List<AutoCloseable> open = new ArrayList<>();

    Cleanup() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    synchronized <T extends AutoCloseable> T add(T thing) {
        open.add(0, thing);
        return thing;
    }

    @Override
    public synchronized void close() {
        while (!open.isEmpty()) {
            try {
                open.remove(0).close();
            } catch (Exception failure) {
                Text.progress("Could not clean up: %s", failure);
            }
        }
    }
}
