package io.carillon.engine.ring;

import io.carillon.engine.signal.Alarm;
import io.carillon.engine.signal.Signals;
import io.carillon.platform.bus.Bus;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.time.InstantSource;
import java.util.List;

/** Turns the time wheel once a second, and releases the instants within a slot by one-shot timers. */
public final class RingVerticle extends VerticleBase {
    private static final long TURN_MS = 1000;

    /** A burst goes out in pieces, so that the first are on their way while the rest are still being released. */
    private static final int RELEASE_SIZE = 500;

    private final Bus bus;
    private final InstantSource clock;
    private final TimeWheel wheel;
    private long timer = -1;
    private long timerFor = Long.MAX_VALUE;

    public RingVerticle(Bus bus, InstantSource clock) {
        this.bus = bus;
        this.clock = clock;
        wheel = new TimeWheel(clock.millis());
    }

    @Override
    public Future<?> start() {
        bus.on(Signals.ARM, alarms -> {
            alarms.forEach(wheel::add);
            advance();
        });
        vertx.setPeriodic(TURN_MS, id -> {
            // Sets the one-shot timer anew, in case the database's clock has stepped.
            disarm();
            advance();
        });
        return Future.succeededFuture();
    }

    private void advance() {
        long now = clock.millis();
        wheel.turn(now);
        List<Alarm> due = wheel.release(now);
        for (int from = 0; from < due.size(); from += RELEASE_SIZE) {
            bus.publish(Signals.RELEASE, due.subList(from, Math.min(due.size(), from + RELEASE_SIZE)));
        }
        long next = wheel.nextInstant();
        if (next < timerFor) {
            disarm();
            timerFor = next;
            timer = vertx.setTimer(Math.max(1, next - clock.millis()), id -> {
                disarm();
                advance();
            });
        }
    }

    private void disarm() {
        vertx.cancelTimer(timer);
        timerFor = Long.MAX_VALUE;
    }
}
