package io.carillon.faults;

import java.util.List;

/**
 * All that the checker knows.
 *
 * @param horizon when the records were read
 */
record Evidence(List<Plan> plans, List<Start> starts, List<Recorded> records, List<Ack> acks, long horizon) {
    /** One 202 for a trigger. A key that was sent again has several. */
    record Ack(long jobId, String key, long fireId) {}
}
