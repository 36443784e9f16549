package io.carillon.server.logging;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.LayoutBase;
import io.vertx.core.json.JsonObject;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/** One event as it is written. Users' text in a message can neither start a line nor steer a terminal. */
public final class LogLine extends LayoutBase<ILoggingEvent> {
    /** The property of the logging context that names the {@link LogFormat}. */
    static final String FORMAT = "format";

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSSXXX", Locale.ROOT)
            .withZone(ZoneId.systemDefault());
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}+");

    @Override
    public String doLayout(ILoggingEvent event) {
        String line = LogFormat.JSON.name().equals(getContext().getProperty(FORMAT)) ? json(event) : text(event);
        return line + System.lineSeparator();
    }

    private static String text(ILoggingEvent event) {
        String logger = event.getLoggerName();
        var line = new StringBuilder(String.format(
                "%s %-5s %s: %s",
                TIME.format(event.getInstant()),
                event.getLevel(),
                logger.substring(logger.lastIndexOf('.') + 1),
                printable(String.valueOf(event.getFormattedMessage()))));
        ThrowableProxyUtil.asString(event.getThrowableProxy())
                .lines()
                .forEach(frame ->
                        line.append(System.lineSeparator()).append("    ").append(printable(frame)));
        return line.toString();
    }

    private static String json(ILoggingEvent event) {
        JsonObject line = new JsonObject()
                .put("time", TIME.format(event.getInstant()))
                .put("level", event.getLevel().toString())
                .put("logger", event.getLoggerName())
                .put("thread", event.getThreadName())
                .put("message", event.getFormattedMessage());
        if (event.getThrowableProxy() != null) {
            line.put("exception", ThrowableProxyUtil.asString(event.getThrowableProxy()));
        }
        return line.encode();
    }

    private static String printable(String text) {
        return CONTROL.matcher(text).replaceAll(" ");
    }
}
