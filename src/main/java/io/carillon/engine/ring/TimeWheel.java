package io.carillon.engine.ring;

import io.carillon.engine.signal.Alarm;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Sixty slots of one second. A turn opens the slots up to the coming second, and their alarms are then released to the
 * millisecond. An alarm more than a minute ahead stays in its slot for further rounds.
 */
final class TimeWheel {
    private static final int SLOTS = 60;
    private static final long SECOND = 1000;

    private final List<List<Alarm>> slots = new ArrayList<>();
    private final NavigableMap<Long, List<Alarm>> open = new TreeMap<>();
    private long openThrough;

    TimeWheel(long now) {
        for (int slot = 0; slot < SLOTS; slot++) {
            slots.add(new ArrayList<>());
        }
        openThrough = Math.floorDiv(now, SECOND);
    }

    void add(Alarm alarm) {
        long second = Math.floorDiv(alarm.dueAtMillis(), SECOND);
        if (second <= openThrough) {
            open.computeIfAbsent(alarm.dueAtMillis(), instant -> new ArrayList<>())
                    .add(alarm);
        } else {
            slots.get(Math.floorMod(second, SLOTS)).add(alarm);
        }
    }

    /** Sweeps every slot passed since the last turn, however late this one is. */
    void turn(long now) {
        long through = Math.floorDiv(now, SECOND) + 1;
        long from = Math.max(openThrough + 1, through - SLOTS + 1);
        openThrough = through;
        for (long second = from; second <= through; second++) {
            slots.set(Math.floorMod(second, SLOTS), new ArrayList<>()).forEach(this::add);
        }
    }

    /** Removes the alarms that are due, earliest first, and within an instant in the order of adding. */
    List<Alarm> release(long now) {
        List<Alarm> due = new ArrayList<>();
        while (!open.isEmpty() && open.firstKey() <= now) {
            due.addAll(open.pollFirstEntry().getValue());
        }
        return due;
    }

    /** The earliest instant in the open slots, or {@link Long#MAX_VALUE}. */
    long nextInstant() {
        return open.isEmpty() ? Long.MAX_VALUE : open.firstKey();
    }
}
