package io.carillon.executor;

/** The signatures of release 0.1.0. */
public final class StandaloneExecutor implements AutoCloseable {
    public static native StandaloneExecutor start(ExecutorVerticle a);

    public native String address();

    public native void close();

    private StandaloneExecutor() {}
}
