package io.carillon.engine.stock;

import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorClient;
import io.carillon.core.run.LiveRun;
import io.carillon.core.run.Outcome;
import io.carillon.core.run.RunState;
import io.carillon.engine.port.Transport;
import io.carillon.input.Phrase;
import io.carillon.protocol.Messages;
import io.carillon.protocol.StockLogPage;
import io.carillon.protocol.StockLogRequest;
import io.carillon.protocol.Wire;
import io.vertx.core.Future;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What an executor's log says of a run. xxl-job-core makes the file before it calls the handler, and writes the result
 * into it afterwards. The logs of most other executors say neither.
 *
 * @param missing the executor said that there is no such file
 */
record StockLog(boolean served, boolean missing, String text) {
    /** The executor did not answer, or not with a log. */
    static final StockLog UNKNOWN = new StockLog(false, false, "");

    private static final String RULE = "-----------";
    private static final String START = RULE + " xxl-job job execute start " + RULE;
    private static final String FINISH = RULE + " xxl-job job execute end(finish) " + RULE;
    private static final String THROWN = RULE + " JobThread Exception:";
    private static final String ERROR = "<br>" + RULE + " xxl-job job execute end(error) " + RULE;

    /** As written from 2.3.0, and before. */
    private static final Pattern RESULT = Pattern.compile(
            "(?s)<br>-+ (?:Result: handleCode=(\\d{1,9}), handleMsg = (.*)|ReturnT:ReturnT \\[code=(\\d{1,9}), msg=(.*), content=.*)");

    /** Each entry of the log starts with its time. */
    private static final Pattern NEXT_ENTRY = Pattern.compile("\\R\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d \\[");

    private static final String SUCCESS = "200";
    private static final String TIMEOUT = "502";

    /** Never fails. */
    static Future<StockLog> read(Transport transport, Executor executor, StockLogRequest request) {
        return transport
                .call(executor, Wire.LOG, request.toJson(), ExecutorClient.SHORT)
                .compose(ExecutorClient::accepted)
                .map(reply -> StockLogPage.fromJson(Objects.requireNonNull(reply.payload())))
                .map(page -> new StockLog(!page.isMissing(), page.isMissing(), page.text()))
                .otherwise(UNKNOWN);
    }

    boolean showsStart() {
        return text.contains(START);
    }

    /** Null if the log does not hold the run's end. */
    @Nullable
    Outcome result(LiveRun run) {
        int finish = text.lastIndexOf(FINISH);
        int error = text.lastIndexOf(ERROR);
        int thrown = text.lastIndexOf(THROWN, error);
        if (error > finish && thrown >= 0) {
            return outcome(run, RunState.FAILED, text.substring(thrown + THROWN.length(), error));
        }
        Matcher result =
                RESULT.matcher(finish < 0 ? "" : NEXT_ENTRY.split(text.substring(finish + FINISH.length()), 2)[0]);
        if (!result.matches()) {
            return null;
        }
        int code = result.group(1) == null ? 3 : 1;
        RunState state = switch (result.group(code)) {
            case SUCCESS -> RunState.SUCCEEDED;
            case TIMEOUT -> RunState.TIMED_OUT;
            default -> RunState.FAILED;
        };
        return outcome(run, state, result.group(code + 1));
    }

    private static Outcome outcome(LiveRun run, RunState state, String logged) {
        String message = logged.strip();
        return Outcome.of(run, state, Phrase.verbatim(message.equals("null") ? "" : Messages.storable(message)));
    }
}
