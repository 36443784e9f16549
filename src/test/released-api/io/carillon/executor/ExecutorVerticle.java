package io.carillon.executor;

/** The signatures of release 0.1.0. */
public final class ExecutorVerticle extends io.vertx.core.VerticleBase {
    public ExecutorVerticle(io.vertx.core.json.JsonObject a) {}

    public ExecutorVerticle(ExecutorOptions a) {}

    public native ExecutorVerticle handler(String a, AsyncHandler b);

    public native ExecutorVerticle blockingHandler(String a, BlockingHandler b);

    public native ExecutorVerticle mountOn(io.vertx.ext.web.Router a, String b);

    public native String address();

    public native io.vertx.core.Future<?> start();

    public native io.vertx.core.Future<?> stop();
}
