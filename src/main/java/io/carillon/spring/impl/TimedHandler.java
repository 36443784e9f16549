package io.carillon.spring.impl;

import io.carillon.executor.BlockingHandler;
import io.carillon.executor.RunContext;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import org.springframework.beans.factory.BeanFactory;

/** Records each run in the timer {@code carillon.runs}. This class is loaded only where Micrometer is. */
record TimedHandler(AnnotatedJob job, MeterRegistry registry) implements BlockingHandler {
    static BlockingHandler around(AnnotatedJob job, BeanFactory beans) {
        MeterRegistry registry = beans.getBeanProvider(MeterRegistry.class).getIfUnique();
        return registry == null ? job.handler() : new TimedHandler(job, registry);
    }

    @Override
    public void handle(RunContext run) throws Exception {
        Timer.Sample sample = Timer.start(registry);
        String outcome = "failed";
        try {
            job.handler().handle(run);
            outcome = "succeeded";
        } finally {
            sample.stop(registry.timer(
                    "carillon.runs", "handler", job.name(), "outcome", run.isCancelled() ? "cancelled" : outcome));
        }
    }
}
