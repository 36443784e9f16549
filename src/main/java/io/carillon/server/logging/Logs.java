package io.carillon.server.logging;

import ch.qos.logback.classic.ClassicConstants;
import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import org.slf4j.LoggerFactory;

/** Changes the format and level that {@code logback.xml} starts with, unless the operator gave Logback a file of their own. */
public final class Logs {
    private Logs() {}

    public static void configure(LogFormat format, LogLevel level) {
        if (System.getProperty(ClassicConstants.CONFIG_FILE_PROPERTY) != null) {
            return;
        }
        LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
        context.putProperty(LogLine.FORMAT, format.name());
        context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(level == LogLevel.ERROR ? Level.ERROR : Level.WARN);
        context.getLogger("io.carillon").setLevel(Level.valueOf(level.name()));
        context.getLogger("org.flywaydb").setLevel(level == LogLevel.DEBUG ? Level.INFO : Level.OFF);
    }
}
