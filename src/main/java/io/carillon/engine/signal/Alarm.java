package io.carillon.engine.signal;

/** A run on the ring. The ring never forgets one: dispatch ignores the release of a run that it has withdrawn. */
public record Alarm(long runId, long dueAtMillis) {}
