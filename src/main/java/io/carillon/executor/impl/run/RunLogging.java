package io.carillon.executor.impl.run;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Puts a run in the MDC while its handler is called, and finds the run again from a log event's MDC. */
public final class RunLogging {
    private static final String JOB_KEY = "carillon.job";
    private static final String RUN_KEY = "carillon.run";

    /** Static, since an appender belongs to the logging system and knows no executor. Empty unless one is started. */
    private static final Map<String, RunHandle> RUNS = new ConcurrentHashMap<>();

    private static final AtomicInteger APPENDERS = new AtomicInteger();

    private RunLogging() {}

    /** Counts an appender in, or with -1 out. */
    public static void countAppender(int change) {
        APPENDERS.addAndGet(change);
    }

    public static @Nullable RunHandle find(Map<String, String> mdc) {
        String id = mdc.get(RUN_KEY);
        return id == null ? null : RUNS.get(id + " " + mdc.get(JOB_KEY));
    }

    /** For a handler that starts later than its run did. */
    public static <T> T within(RunHandle run, Supplier<T> start) {
        Map<String, String> before = enter(run);
        try {
            return start.get();
        } finally {
            leave(before);
        }
    }

    /** Gives what the thread had, for {@link #leave}. */
    static @Nullable Map<String, String> enter(RunHandle run) {
        Map<String, String> before = MDC.getCopyOfContextMap();
        MDC.put(JOB_KEY, run.jobName());
        MDC.put(RUN_KEY, Long.toString(run.id()));
        if (APPENDERS.get() > 0) {
            RUNS.put(key(run), run);
        }
        return before;
    }

    /** Also drops whatever the handler put in the MDC, which the thread's next run must not see. */
    static void leave(@Nullable Map<String, String> before) {
        if (before == null || before.isEmpty()) {
            MDC.clear();
        } else {
            MDC.setContextMap(before);
        }
    }

    static void ended(RunHandle run) {
        if (!RUNS.isEmpty()) {
            RUNS.remove(key(run));
        }
    }

    private static String key(RunHandle run) {
        return run.id() + " " + run.jobName();
    }
}
