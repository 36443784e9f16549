package io.carillon.executor.logback;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import io.carillon.executor.impl.run.RunHandle;
import io.carillon.executor.impl.run.RunLogging;

/**
 * Copies each event whose MDC names a running run into that run's log. The executor sets {@code carillon.job} and {@code
 * carillon.run} while it calls a handler; work on another thread is included if the MDC is passed on to it.
 */
public final class RunLogAppender extends UnsynchronizedAppenderBase<ILoggingEvent> {
    /** Logback calls this. */
    public RunLogAppender() {}

    @Override
    public synchronized void start() {
        RunLogging.countAppender(isStarted() ? 0 : 1);
        super.start();
    }

    @Override
    public synchronized void stop() {
        RunLogging.countAppender(isStarted() ? -1 : 0);
        super.stop();
    }

    @Override
    protected void append(ILoggingEvent event) {
        RunHandle run = RunLogging.find(event.getMDCPropertyMap());
        if (run != null) {
            String logger = event.getLoggerName();
            IThrowableProxy error = event.getThrowableProxy();
            run.logLine(event.getLevel() + " " + logger.substring(logger.lastIndexOf('.') + 1) + ": "
                    + event.getFormattedMessage()
                    + (error == null
                            ? ""
                            : "\n" + ThrowableProxyUtil.asString(error).stripTrailing()));
        }
    }
}
