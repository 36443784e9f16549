package io.carillon.executor;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run, as its handler sees it. Any thread may call any method, and none of them blocks an event loop. */
public interface RunContext {
    /** The run's id. A retry is a new run with a new id. */
    long id();

    /** The same for every shard and attempt of one fire. With the shard index it makes an idempotency key. */
    long fireId();

    /** The job's id. */
    long jobId();

    /** The job's name. Under an XXL-JOB admin, which sends no name, its id. */
    String jobName();

    /** The job's parameter, or the trigger's if it gave one. Empty if there is none. */
    String jobParam();

    /** The instant that the fire was due. Base the work on it, because a run may start late. */
    Instant scheduledAt();

    /** Counts from 1. */
    int attempt();

    /** Counts from 0. */
    int shardIndex();

    /** The fire's number of shards; 1 if it has none. */
    int shardTotal();

    /** The parameter of the flow run that this run is a step of, or null. */
    @Nullable
    String flowParam();

    /** The business date of the flow run that this run is a step of, or null. */
    @Nullable
    LocalDate businessDate();

    /** The result messages of the parent job, or of the earlier steps of the flow, by name. */
    Map<String, String> inputs();

    /** The result message of the parent job or of the only earlier step; null unless there is exactly one input. */
    @Nullable
    String parentMessage();

    /**
     * The W3C {@code traceparent} under which this run's work belongs, or null. In an application that has OpenTelemetry
     * it is already the current context when the handler is called.
     */
    default @Nullable String traceparent() {
        return null;
    }

    /** Adds a line to the run's log. As in SLF4J, arguments fill each {@code {}}, and a last exception adds its trace. */
    void log(String format, @Nullable Object... arguments);

    /** Reports progress from 0 to 100. Call it as often as you like: only the latest value is sent. */
    void progress(int percent);

    /** Reports progress with a note of up to 200 characters. */
    void progress(int percent, String note);

    /** Sets the message of a successful result, which children and later flow steps receive. Cut to 15,000 characters. */
    void result(String message);

    /** Whether the run was killed, has timed out, or has outlasted the executor's drain. */
    boolean isCancelled();

    /**
     * Calls the action once when the run is cancelled, or at once if it has been. The action must not block. The run
     * counts as going on until its handler returns or its future completes.
     */
    void onCancel(Runnable action);
}
