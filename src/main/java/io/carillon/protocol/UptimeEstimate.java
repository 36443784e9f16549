package io.carillon.protocol;

/**
 * A node's reckoning of one executor instance's uptime. A message that is stamped with it is judged without any wall
 * clock, so a database whose clock jumps makes nothing stale. The reckoning may be too low, which at worst costs a
 * refusal whose reply corrects it. Times are the node's monotonic milliseconds.
 */
public final class UptimeEstimate {
    /** Two machines' clocks drift apart by far less than one part in this many. */
    private static final long DRIFT = 1000;

    private long uptime = Wire.NO_UPTIME;
    private long heardAt;

    /** Notes any reply of the instance, when it has arrived. */
    public void heard(Reply reply, long now) {
        if (reply.uptime() != Wire.NO_UPTIME && !reply.wrongInstance()) {
            uptime = reply.uptime();
            heardAt = now;
        }
    }

    /** The least that the uptime was at that time, or {@link Wire#NO_UPTIME} if the instance has never told it. */
    public long at(long time) {
        long since = time - heardAt;
        return uptime == Wire.NO_UPTIME ? uptime : Math.max(0, uptime + since - Math.abs(since) / DRIFT);
    }
}
