package io.carillon.executor;

/** The signatures of release 0.1.0. */
public final class SampleHandlers {
    public static native ExecutorVerticle addTo(ExecutorVerticle a);

    private SampleHandlers() {}
}
