package io.carillon.spring.impl;

import io.carillon.executor.ExecutorStatus;
import io.carillon.executor.StandaloneExecutor;
import io.carillon.input.InvalidInput;
import io.carillon.input.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.core.Ordered;
import org.springframework.util.ClassUtils;

/** Runs the executor from the moment that the application is ready until just before anything else of it stops. */
final class ExecutorLifecycle
        implements SmartInitializingSingleton, ApplicationListener<ApplicationEvent>, SmartLifecycle, Ordered {
    private final ConfigurableApplicationContext context;
    private final StarterProperties properties;
    private final JobDeclarer declarer;
    private List<AnnotatedJob> jobs = List.of();
    private StandaloneExecutor.@Nullable Builder builder;
    private volatile @Nullable StandaloneExecutor executor;
    private Runnable releaseLogs = () -> {};
    private boolean ready;

    ExecutorLifecycle(ConfigurableApplicationContext context) {
        this.context = context;
        properties = new StarterProperties(context.getEnvironment());
        declarer = new JobDeclarer(properties);
    }

    /** A wrong property or annotation stops the start here, before the application takes any traffic. */
    @Override
    public synchronized void afterSingletonsInstantiated() {
        properties.requireResolvedTokens();
        StandaloneExecutor.Builder handlers =
                inTermsOfProperties(() -> StandaloneExecutor.builder(properties.options()));
        jobs = AnnotatedJob.findAll(context, properties.group());
        for (AnnotatedJob job : jobs) {
            handlers.blockingHandler(
                    job.name(),
                    has("io.micrometer.core.instrument.MeterRegistry")
                            ? TimedHandler.around(job, context)
                            : job.handler());
        }
        builder = handlers;
    }

    @Override
    public synchronized void onApplicationEvent(ApplicationEvent event) {
        if (event instanceof ApplicationReadyEvent started && context.equals(started.getApplicationContext())) {
            ready = true;
            start();
        } else if (event instanceof ContextClosedEvent closed && context.equals(closed.getApplicationContext())) {
            // Not left to stop(): Spring's task executors refuse work from this event on, and handlers may need them.
            ready = false;
            stop();
        }
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    /** Spring's first call comes too early, and does nothing. A later one resumes a context that was stopped. */
    @Override
    public synchronized void start() {
        if (ready && executor == null && builder != null) {
            executor = inTermsOfProperties(builder::start);
            if (properties.capturesLogs() && has("ch.qos.logback.classic.Logger")) {
                releaseLogs = LogCapture.attach();
            }
            declarer.start(jobs);
        }
    }

    @Override
    public synchronized void stop() {
        if (executor != null) {
            declarer.stop();
            executor.close();
            executor = null;
            releaseLogs.run();
        }
    }

    @Override
    public boolean isRunning() {
        return executor != null;
    }

    /** A scheduler that is away is no fault of the application's, so that is UNKNOWN, which leaves its health alone. */
    HealthReport health() {
        StandaloneExecutor running = executor;
        ExecutorStatus status =
                running == null ? new ExecutorStatus(ExecutorStatus.State.STOPPED, null, 0) : running.status();
        Map<String, Object> details = new LinkedHashMap<>();
        details.put("state", Words.of(status.state()));
        details.put("group", properties.group());
        details.put("runs", status.runs());
        Optional.ofNullable(running).ifPresent(up -> details.put("address", up.address()));
        Optional.ofNullable(status.problem()).ifPresent(problem -> details.put("problem", problem));
        details.put("jobs", declarer.progress());
        String word = switch (status.state()) {
            case REGISTERED -> declarer.health();
            case REFUSED -> "DOWN";
            case CONNECTING, DRAINING, STOPPED -> "UNKNOWN";
        };
        return new HealthReport(word, details);
    }

    record HealthReport(String status, Map<String, Object> details) {}

    private static boolean has(String className) {
        return ClassUtils.isPresent(className, ExecutorLifecycle.class.getClassLoader());
    }

    private static <T> T inTermsOfProperties(Supplier<T> step) {
        try {
            return step.get();
        } catch (InvalidInput e) {
            throw new IllegalStateException(StarterProperties.nameOf(e.field()) + ": " + e.reason());
        }
    }
}
