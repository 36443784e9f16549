package io.carillon.executor.impl.log;

import io.carillon.protocol.Messages;
import io.carillon.protocol.Wire;
import org.jspecify.annotations.Nullable;

/** The part of one run's log that is not on disk yet. Its monitor guards the fields; {@link LogFiles} does the work. */
public final class RunLog {
    final long id;
    final long scheduledAt;

    /** Held while writing, so that pieces reach the file in order without making the run's thread wait. */
    final Object writing = new Object();

    private StringBuilder pending = new StringBuilder();
    private boolean taken;
    private boolean carried;
    private long dropped;
    private String unwritten = "";

    public RunLog(long id, long scheduledAt) {
        this.id = id;
        this.scheduledAt = scheduledAt;
    }

    synchronized void append(String text) {
        noteDropped();
        pending.append(text);
        carried = false;
    }

    synchronized void drop() {
        dropped++;
    }

    synchronized int pendingLength() {
        return pending.length();
    }

    /** The whole log, if it is all still here and short enough to travel with the result. */
    synchronized @Nullable String carryWhole() {
        // A character takes up to three bytes.
        carried = !taken && dropped == 0 && pending.length() * 3L <= Wire.LOG_TAIL_BYTES;
        return carried ? pending.toString() : null;
    }

    synchronized boolean isCarried() {
        return carried;
    }

    synchronized boolean wasTaken() {
        return taken;
    }

    synchronized String take() {
        noteDropped();
        String text = pending.toString();
        pending = new StringBuilder(0);
        taken = true;
        return text;
    }

    /** Keeps the end of what the disk refused, for the result. */
    synchronized void keepUnwritten(String text) {
        unwritten = Messages.tail(unwritten + text, Wire.LOG_TAIL_BYTES);
    }

    synchronized String unwritten() {
        return unwritten;
    }

    private void noteDropped() {
        if (dropped > 0) {
            pending.append("[")
                    .append(dropped)
                    .append(" lines were dropped: logged faster than the disk takes them]\n");
            dropped = 0;
        }
    }
}
