package io.carillon.executor;

import io.carillon.executor.impl.run.BuiltInFailure;
import io.carillon.input.Phrase;
import io.carillon.input.Untyped;
import io.carillon.input.Value;
import io.vertx.core.Future;
import io.vertx.core.Timer;
import io.vertx.core.Vertx;

/** Handlers to try Carillon with. The {@code executor} and {@code demo} commands have them. */
public final class SampleHandlers {
    private SampleHandlers() {}

    /**
     * Adds {@code echo}, which logs its parameter and returns it as the message; {@code sleep}, which waits for its
     * parameter's milliseconds; and {@code fail}, which fails with its parameter as the message.
     */
    public static ExecutorVerticle addTo(ExecutorVerticle executor) {
        return executor.handler("echo", SampleHandlers::echo)
                .handler("sleep", SampleHandlers::sleep)
                .handler("fail", SampleHandlers::fail);
    }

    private static Future<String> echo(RunContext run) {
        if (!run.jobParam().isEmpty()) {
            run.log(run.jobParam());
        }
        return Future.succeededFuture(run.jobParam());
    }

    private static Future<Void> sleep(RunContext run) {
        String param = run.jobParam().strip();
        long millis = param.isEmpty() ? 0 : new Value("param", new Untyped(param)).number(0, Integer.MAX_VALUE);
        if (millis == 0) {
            return Future.succeededFuture();
        }
        Timer timer = Vertx.currentContext().owner().timer(millis);
        run.onCancel(timer::cancel);
        return timer;
    }

    private static Future<Void> fail(RunContext run) {
        return Future.failedFuture(
                run.jobParam().isEmpty()
                        ? new BuiltInFailure(Phrase.of("executor.alwaysFails"))
                        : new RunFailure(run.jobParam()));
    }
}
