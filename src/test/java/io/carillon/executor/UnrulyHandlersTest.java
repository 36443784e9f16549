package io.carillon.executor;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import io.carillon.executor.logback.RunLogAppender;
import io.carillon.protocol.RunResult;
import io.vertx.core.Future;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** What one handler does, to its exception or to the MDC, stays with its own run. */
class UnrulyHandlersTest extends Rig {
    private static final class Unreadable extends RuntimeException {
        @Override
        public String getMessage() {
            throw new IllegalStateException("no message");
        }
    }

    @Test
    void anExceptionThatCannotBeReadStillEndsItsRun() {
        deploy(executor(options())
                .blockingHandler("blocking", run -> {
                    throw new Unreadable();
                })
                .handler("async", run -> Future.failedFuture(new IllegalStateException("outer", new Unreadable())))
                .blockingHandler("logs", run -> run.log("went wrong", new Unreadable()))
                .handler(
                        "cancels",
                        run -> Future.future(end -> {
                            run.onCancel(() -> {
                                throw new Unreadable();
                            });
                            run.onCancel(end::complete);
                        })));

        assertThat(resultOf(run(1, "blocking")).message()).contains("Unreadable, whose message could not be read");
        assertThat(scheduler.result(1).reason().code()).isEqualTo("executor.unreadableException");
        assertThat(resultOf(run(2, "async")).state()).isEqualTo(RunResult.State.FAILED);
        assertThat(resultOf(run(3, "logs")).log()).contains("went wrong", "Unreadable");
        assertThat(resultOf(run(4, "cancels").put("timeoutMs", 20)).state()).isEqualTo(RunResult.State.TIMED_OUT);
    }

    @Test
    void theMdcHoldsTheRunAndNothingOfTheRunBefore() {
        BlockingHandler leaky = run -> {
            run.result(new TreeMap<>(MDC.getCopyOfContextMap()).toString());
            MDC.put("tenant", "north");
        };
        deploy(executor(options().workers(1)).blockingHandler("blocking", leaky).handler("async", run -> {
            leaky.handle(run);
            return Future.succeededFuture();
        }));
        for (long id = 1; id <= 4; id++) {
            assertThat(resultOf(run(id, id > 2 ? "async" : "blocking")).message())
                    .isEqualTo("{carillon.job=settle, carillon.run=" + id + "}");
        }
    }

    @Test
    void theAppenderCopiesWhatAHandlerLogsOnAnyThreadThatHasItsMdc() {
        Logger logger = (Logger) LoggerFactory.getLogger("billing.Ledger");
        RunLogAppender appender = new RunLogAppender();
        appender.start();
        logger.addAppender(appender);
        deploy(executor(options()).blockingHandler("logs", run -> {
            logger.warn("{} rows", 12);
            Map<String, String> mdc = MDC.getCopyOfContextMap();
            Thread helper = new Thread(() -> {
                logger.warn("not of the run");
                MDC.setContextMap(mdc);
                logger.warn("helped", new IllegalStateException("why"));
            });
            helper.start();
            helper.join();
        }));
        try {
            assertThat(resultOf(run(1, "logs")).log())
                    .contains("WARN Ledger: 12 rows", "helped\njava.lang.IllegalStateException: why")
                    .doesNotContain("not of the run");
        } finally {
            logger.detachAndStopAllAppenders();
        }
    }
}
