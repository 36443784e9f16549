package io.carillon.engine.dispatch;

import io.carillon.engine.port.Time;
import io.carillon.engine.signal.Alarm;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;

/** For the parts of dispatch that only read the time. */
record SetTime(InstantSource clock) implements Time {
    @Override
    public Instant instant() {
        return clock.instant();
    }

    @Override
    public long nanos() {
        return 0;
    }

    @Override
    public void soon(Runnable task) {}

    @Override
    public void after(long millis, Runnable task) {}

    @Override
    public void arm(List<Alarm> alarms) {}
}
