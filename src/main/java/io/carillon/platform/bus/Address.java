package io.carillon.platform.bus;

/** An event-bus address that takes a {@code T} and, if it is asked, answers with an {@code R}. */
@SuppressWarnings("UnusedTypeParameter") // They exist only to type the calls of Bus.
public record Address<T, R>(String name) {}
