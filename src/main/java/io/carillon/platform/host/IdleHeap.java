package io.carillon.platform.host;

/**
 * Gives back the heap that a start needed. The JVM begins with a 64th of the machine's memory and fills it with garbage
 * before it collects; after one full collection it keeps a small heap, and grows it again when there is load.
 */
public final class IdleHeap {
    private IdleHeap() {}

    public static void shrink() {
        System.gc();
    }
}
