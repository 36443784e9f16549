package io.carillon.server.logging;

/** For people, or for a log collector. */
public enum LogFormat {
    TEXT,
    JSON
}
