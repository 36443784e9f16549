package io.carillon.server.logging;

/** The least severe of Carillon's own events that is written. Libraries write warnings and errors only. */
public enum LogLevel {
    DEBUG,
    INFO,
    WARN,
    ERROR
}
