package io.carillon.protocol;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A queue in which higher priorities go first, and equal ones in order. So that nothing starves, every tenth turn goes
 * to the longest waiter once that has waited ten seconds. Nodes and executors both keep this rule. Not thread-safe.
 */
public final class PriorityLine<T> {
    public static final int HIGHEST = 9;
    public static final int USUAL = 5;

    /** After so long a wait, the turns that pass over the longest waiter are counted. */
    public static final long PATIENCE_MS = 10_000;

    public static final int MOST_PASSES = 9;

    private record Entry<T>(T item, long since) {}

    private final LongSupplier millis;

    /** By priority, and none is empty. */
    private final NavigableMap<Integer, Deque<Entry<T>>> lines = new TreeMap<>();

    private int size;
    private int passes;

    /** The clock is to be monotonic. */
    public PriorityLine(LongSupplier millis) {
        this.millis = millis;
    }

    public PriorityLine() {
        this(() -> System.nanoTime() / 1_000_000);
    }

    public void add(T item, int priority) {
        lineOf(priority).addLast(new Entry<>(item, millis.getAsLong()));
        size++;
    }

    /** For an item whose turn came to nothing. It has waited at least as long as the one behind it. */
    public void putBack(T item, int priority) {
        Deque<Entry<T>> line = lineOf(priority);
        line.addFirst(new Entry<>(
                item, line.isEmpty() ? millis.getAsLong() : line.getFirst().since()));
        size++;
    }

    public @Nullable T poll() {
        if (size == 0) {
            return null;
        }
        int priority = lines.size() == 1 ? lines.lastKey() : nextAmongSeveral();
        Deque<Entry<T>> line = lineOf(priority);
        T item = line.remove().item();
        if (line.isEmpty()) {
            lines.remove(priority);
        }
        size--;
        return item;
    }

    /** Empties it, and gives what it held by falling priority. */
    public List<T> drain() {
        List<T> items = lines.descendingMap().values().stream()
                .flatMap(Deque::stream)
                .map(Entry::item)
                .toList();
        lines.clear();
        size = 0;
        return items;
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    private int nextAmongSeveral() {
        int highest = lines.lastKey();
        int longest = highest;
        long since = Long.MAX_VALUE;
        for (Map.Entry<Integer, Deque<Entry<T>>> line : lines.entrySet()) {
            if (line.getValue().getFirst().since() <= since) {
                longest = line.getKey();
                since = line.getValue().getFirst().since();
            }
        }
        boolean passed = longest != highest && millis.getAsLong() - since >= PATIENCE_MS;
        if (passed && passes == MOST_PASSES) {
            passes = 0;
            return longest;
        }
        passes = passed ? passes + 1 : 0;
        return highest;
    }

    private Deque<Entry<T>> lineOf(int priority) {
        return lines.computeIfAbsent(priority, unused -> new ArrayDeque<>());
    }
}
