package io.carillon.spring.impl;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import io.carillon.executor.logback.RunLogAppender;
import java.util.Iterator;
import org.slf4j.LoggerFactory;

/** Adds the appender for run logs to the root logger. This class is loaded only where Logback is. */
final class LogCapture {
    private LogCapture() {}

    /** Gives what takes it away again. Does nothing if the root has one, which would then double every line. */
    static Runnable attach() {
        if (!(LoggerFactory.getILoggerFactory() instanceof LoggerContext logback)) {
            return () -> {};
        }
        Logger root = logback.getLogger(Logger.ROOT_LOGGER_NAME);
        for (Iterator<?> appenders = root.iteratorForAppenders(); appenders.hasNext(); ) {
            if (appenders.next() instanceof RunLogAppender) {
                return () -> {};
            }
        }
        RunLogAppender appender = new RunLogAppender();
        appender.setContext(logback);
        appender.setName("carillon");
        appender.start();
        root.addAppender(appender);
        return () -> {
            root.detachAppender(appender);
            appender.stop();
        };
    }
}
