package io.carillon.engine.dispatch;

import io.carillon.core.cluster.EngineAddresses;
import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorClient;
import io.carillon.core.run.Permit;
import io.carillon.engine.port.Time;
import io.carillon.engine.port.Transport;
import io.carillon.engine.signal.Alarm;
import io.carillon.engine.signal.Delivery;
import io.carillon.engine.signal.EngineContext;
import io.carillon.engine.signal.Receipt;
import io.carillon.engine.signal.Signals;
import io.carillon.engine.stock.NodeDepartures;
import io.carillon.platform.bus.Bus;
import io.carillon.platform.bus.Topic;
import io.carillon.platform.net.Outbound;
import io.carillon.protocol.Reply;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.json.JsonObject;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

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

