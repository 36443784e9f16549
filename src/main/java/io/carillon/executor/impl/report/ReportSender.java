package io.carillon.executor.impl.report;

import io.carillon.executor.impl.Schedulers;
import io.carillon.protocol.Report;
import io.carillon.protocol.RunResult;
import io.carillon.protocol.StockCallback;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Puts a report on the wire, in Carillon's form or in XXL-JOB's. Success means that it was stored. */
public final class ReportSender {
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private final Schedulers schedulers;
    private boolean wrapCallbacks;

    public ReportSender(Schedulers schedulers) {
        this.schedulers = schedulers;
    }

    public Future<Void> report(Report report) {
        return post(Wire.REPORT, report.toJson().toBuffer()).recover(error -> inHalves(report, error, this::report));
    }

    /** Released admins take an array and later ones a wrapper; the reply to the wrong form is how to tell. */
    public Future<Void> callback(Report report) {
        StockCallback callback = new StockCallback(report.results());
        boolean wrapped = wrapCallbacks;
        return post(
                        Wire.CALLBACK,
                        wrapped
                                ? callback.toWrappedJson().toBuffer()
                                : callback.toJson().toBuffer())
                .recover(error -> {
                    if (error instanceof Schedulers.Refused refused && refused.mentions("invoke error")) {
                        wrapCallbacks = !wrapped;
                    }
                    return inHalves(report, error, this::callback);
                });
    }

    private Future<Void> post(String path, Buffer body) {
        return schedulers.call(path, body, PATIENCE).mapEmpty();
    }

    /** A proxy in front of the scheduler may take less than the scheduler does. */
    private static Future<Void> inHalves(Report report, Throwable error, Function<Report, Future<Void>> send) {
        List<RunResult> results = report.results();
        if (!(error instanceof Schedulers.Refused refused && refused.tooLarge()) || results.size() < 2) {
            return Future.failedFuture(error);
        }
        int half = results.size() / 2;
        return send.apply(new Report(results.subList(0, half), report.updates(), report.returned()))
                .compose(sent -> send.apply(new Report(results.subList(half, results.size()), List.of(), List.of())));
    }
}
