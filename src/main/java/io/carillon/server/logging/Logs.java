package io.carillon.server.logging;

import ch.qos.logback.classic.ClassicConstants;
import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import java.nio.charset.StandardCharsets;
import org.slf4j.LoggerFactory;

/** Sets the format and level of this process's logs, unless the operator gave Logback a file of their own. */
public final class Logs {
    private Logs() {}

    public static void configure(LogFormat format, LogLevel level) {
        if (!hasOwnFile()) {
            configure((LoggerContext) LoggerFactory.getILoggerFactory(), format, level);
        }
    }

    static boolean hasOwnFile() {
        return System.getProperty(ClassicConstants.CONFIG_FILE_PROPERTY) != null;
    }

    static void configure(LoggerContext context, LogFormat format, LogLevel level) {
        var encoder = new LayoutWrappingEncoder<ILoggingEvent>();
        encoder.setContext(context);
        encoder.setCharset(StandardCharsets.UTF_8);
        encoder.setLayout(new LogLine(format));
        var console = new ConsoleAppender<ILoggingEvent>();
        console.setContext(context);
        console.setEncoder(encoder);
        console.start();

        Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
        root.detachAndStopAllAppenders();
        root.addAppender(console);
        root.setLevel(level == LogLevel.ERROR ? Level.ERROR : Level.WARN);
        context.getLogger("io.carillon").setLevel(Level.valueOf(level.name()));
        // Netty warns on a host that has only loopback, although the random id that it then uses is as good.
        context.getLogger("io.netty.util.internal.MacAddressUtil").setLevel(Level.ERROR);
        // Vert.x binds a port just before it can take connections. One that comes between is closed, with a warning.
        context.getLogger("io.netty.bootstrap.ServerBootstrap").setLevel(Level.ERROR);
        // Flyway logs what it then throws, and the command reports that in one line.
        context.getLogger("org.flywaydb").setLevel(level == LogLevel.DEBUG ? Level.INFO : Level.OFF);
    }
}
