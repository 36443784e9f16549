package io.carillon.cli.feature;

/** One capability of a node. */
@FunctionalInterface
public interface Feature {
    /** Must not block or wait; anything that takes time goes to {@link Additions#beforeStart}. */
    void install(Parts parts, Additions add);
}
