package io.carillon.alert;

import java.time.Duration;

/**
 * How quickly alerting moves.
 *
 * @param check how often deadlines, long runs, executors and summaries are looked at
 * @param gather how long a message waits for alerts that come together with its first
 * @param executorGrace how long a group may be without an executor, so that a restart is no alert
 * @param heartbeat how often the outside monitor is called
 */
public record AlertPace(Duration check, Duration gather, Duration executorGrace, Duration heartbeat) {
    public static final AlertPace USUAL =
            new AlertPace(Duration.ofSeconds(5), Duration.ofSeconds(2), Duration.ofSeconds(30), Duration.ofSeconds(30));
}
