package io.carillon.executor.impl.http;

import io.carillon.executor.impl.VerticleLoop;
import io.carillon.protocol.RunBatch;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes the batches that a node sends ahead of a burst, so that the JVM has compiled their path by the time it comes. */
public final class Rehearsals {
    private static final long KEPT_MS = 10_000;

    private final VerticleLoop loop;
    private final String instance;
    private final Function<String, BatchCalls> makeStandIn;
    private @Nullable BatchCalls standIn;

    public Rehearsals(VerticleLoop loop, String instance, Function<String, BatchCalls> makeStandIn) {
        this.loop = loop;
        this.instance = instance;
        this.makeStandIn = makeStandIn;
    }

    public boolean includes(RunBatch batch) {
        return instance.equals(batch.instance());
    }

    /** It is let go soon, with all that it remembers. */
    public BatchCalls calls() {
        if (standIn == null) {
            standIn = makeStandIn.apply(instance);
            loop.after(KEPT_MS, () -> standIn = null);
        }
        return standIn;
    }
}
