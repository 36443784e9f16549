package io.carillon.executor.impl.run;

import io.carillon.executor.RunContext;
import io.carillon.executor.impl.secret.SecretMask;
import io.carillon.input.InvalidInput;
import io.carillon.input.Phrase;
import io.carillon.protocol.RunRequest;
import io.carillon.protocol.RunResult;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.FormattingTuple;
import org.slf4j.helpers.MessageFormatter;

/** What a handler does to its run, and the outcome that follows. Shared by real runs and the test kit; thread-safe. */
public abstract class RunHandle implements RunContext {
    private static final Logger LOG = LoggerFactory.getLogger(RunHandle.class);
    private static final int MAX_CAUSES = 5;

    /** {@code reason} is the message as a code, if the words are the executor's own. */
    public record Outcome(
            RunResult.State state,
            @Nullable String message,
            @Nullable Phrase reason) {
        public Outcome(RunResult.State state, @Nullable String message) {
            this(state, message, null);
        }

        static Outcome of(RunResult.State state, Phrase reason) {
            return new Outcome(state, reason.toString(), reason);
        }
    }

    public record Progress(int percent, @Nullable String note) {}

    public final RunRequest request;
    private volatile String param;
    private volatile SecretMask mask = SecretMask.NONE;
    private volatile @Nullable String message;
    private volatile @Nullable Progress progress;
    private volatile @Nullable Outcome cancellation;
    private @Nullable List<Runnable> cancelActions;

    public RunHandle(RunRequest request) {
        this.request = request;
        param = request.param();
    }

    /** Gives the handler this parameter, in which the secrets are filled in. */
    public void useParam(String filled) {
        param = filled;
    }

    /** Keeps these out of the log, the notes and the message from now on. */
    public void mask(Collection<String> secrets) {
        mask = mask.and(secrets);
    }

    public SecretMask mask() {
        return mask;
    }

    public abstract void logLine(String line);

    /** Adds a process's output to the log as it is. */
    public abstract void logOutput(String text);

    public abstract void progressed();

    @Override
    public long id() {
        return request.id();
    }

    @Override
    public long fireId() {
        return request.fireId();
    }

    @Override
    public long jobId() {
        return request.jobId();
    }

    @Override
    public String jobName() {
        return request.job();
    }

    @Override
    public String jobParam() {
        return param;
    }

    @Override
    public Instant scheduledAt() {
        return Instant.ofEpochMilli(request.scheduledAt());
    }

    @Override
    public int attempt() {
        return request.attempt();
    }

    @Override
    public int shardIndex() {
        return request.shardIndex();
    }

    @Override
    public int shardTotal() {
        return request.shardTotal();
    }

    @Override
    public @Nullable String flowParam() {
        return request.flowParam();
    }

    @Override
    public @Nullable LocalDate businessDate() {
        return request.businessDate();
    }

    @Override
    public @Nullable String traceparent() {
        return request.traceparent();
    }

    @Override
    public Map<String, String> inputs() {
        return request.inputs();
    }

    @Override
    public @Nullable String parentMessage() {
        return inputs().size() == 1 ? inputs().values().iterator().next() : null;
    }

    @Override
    public void log(String format, @Nullable Object... arguments) {
        FormattingTuple line = MessageFormatter.arrayFormat(format, arguments);
        Throwable error = line.getThrowable();
        logLine(line.getMessage() + (error == null ? "" : "\n" + trace(error)));
    }

    @Override
    public void progress(int percent) {
        progress = new Progress(percent, null);
        progressed();
    }

    @Override
    public void progress(int percent, String note) {
        progress = new Progress(percent, note == null ? null : mask.apply(note));
        progressed();
    }

    @Override
    public void result(String message) {
        this.message = message;
    }

    @Override
    public boolean isCancelled() {
        return cancellation != null;
    }

    @Override
    public void onCancel(Runnable action) {
        synchronized (this) {
            if (cancellation == null) {
                cancelActions = cancelActions == null ? new ArrayList<>() : cancelActions;
                cancelActions.add(action);
                return;
            }
        }
        action.run();
    }

    @Nullable
    public Progress latestProgress() {
        return progress;
    }

    /** The first cancellation decides how the run ends, whatever the handler does next. */
    public void cancel(Outcome end) {
        List<Runnable> actions;
        synchronized (this) {
            if (cancellation != null) {
                return;
            }
            cancellation = end;
            actions = cancelActions == null ? List.of() : cancelActions;
        }
        for (Runnable action : actions) {
            try {
                action.run();
            } catch (Throwable e) {
                LOG.warn("An onCancel action of run {} failed: {}", id(), mask.apply(trace(e)));
            }
        }
    }

    /** The outcome of a handler that has ended with this value or failure. */
    public Outcome outcome(@Nullable Object value, @Nullable Throwable failure) {
        Outcome end = unmasked(value, failure);
        if (end.reason() != null) {
            return Outcome.of(end.state(), end.reason().withTexts(mask::apply));
        }
        return end.message() == null ? end : new Outcome(end.state(), mask.apply(end.message()));
    }

    private Outcome unmasked(@Nullable Object value, @Nullable Throwable failure) {
        Outcome cancelled = cancellation;
        if (cancelled != null) {
            return cancelled;
        }
        if (failure == null) {
            return new Outcome(RunResult.State.SUCCEEDED, value instanceof String text ? text : message);
        }
        if (failure instanceof InvalidInput invalid) {
            return Outcome.of(RunResult.State.FAILED, invalid.phrase());
        }
        if (failure instanceof BuiltInFailure own) {
            return Outcome.of(RunResult.State.FAILED, own.reason());
        }
        try {
            return failed(failure);
        } catch (Throwable unreadable) {
            // Any method of the application's exception may throw, and the run must end all the same.
            return Outcome.of(RunResult.State.FAILED, unreadable(failure, unreadable));
        }
    }

    private Outcome failed(Throwable failure) {
        // As well as RunFailure, this is Future.failedFuture("text").
        if (failure.getStackTrace().length == 0 && failure.getMessage() != null && failure.getCause() == null) {
            return new Outcome(RunResult.State.FAILED, failure.getMessage());
        }
        logLine(trace(failure));
        return new Outcome(
                RunResult.State.FAILED,
                Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                        .limit(MAX_CAUSES)
                        .map(Throwable::toString)
                        .collect(Collectors.joining("\nCaused by: ")));
    }

    private static String trace(Throwable error) {
        StringWriter trace = new StringWriter();
        try {
            error.printStackTrace(new PrintWriter(trace));
        } catch (Throwable unreadable) {
            trace.append(unreadable(error, unreadable).toString());
        }
        return trace.toString().stripTrailing();
    }

    private static Phrase unreadable(Throwable error, Throwable why) {
        return Phrase.of(
                "executor.unreadableException",
                error.getClass().getName(),
                why.getClass().getName());
    }
}
