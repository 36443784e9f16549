package io.carillon.engine.dispatch;

import io.carillon.engine.port.Time;
import io.carillon.engine.signal.Alarm;
import io.carillon.engine.signal.Signals;
import io.carillon.platform.bus.Bus;
import io.vertx.core.Context;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;

/** The clocks, timers and ring of a real node. */
record NodeTime(Context loop, InstantSource clock, Bus bus) implements Time {
    @Override
    public Instant instant() {
        return clock.instant();
    }

    @Override
    public long millis() {
        return clock.millis();
    }

    @Override
    public long nanos() {
        return System.nanoTime();
    }

    @Override
    public void soon(Runnable task) {
        loop.runOnContext(unused -> task.run());
    }

    @Override
    public void after(long millis, Runnable task) {
        loop.owner().setTimer(millis, id -> task.run());
    }

    @Override
    public void arm(List<Alarm> alarms) {
        bus.publish(Signals.ARM, alarms);
    }
}
