package io.carillon.client;

import io.carillon.client.impl.JobPaths;
import io.carillon.client.impl.NodeCalls;
import java.io.InputStream;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * A client of a Carillon cluster. Make one and share it between threads.
 *
 * <p>A job or flow is named {@code group/name}, by a name that only one group has, or by its id. A call that gets no
 * answer goes to the next node under the same idempotency key, so it happens once. Calls block and throw {@link
 * CarillonException}; {@link #async} has the same calls with futures.
 */
public final class CarillonClient implements AutoCloseable {
    private final ClientOptions options;
    private final NodeCalls calls;
    private final JobPaths paths;
    private final AsyncCarillonClient async;

    /** Takes the nodes' addresses parted by commas. Nothing is sent until the first call. */
    public CarillonClient(String nodes, String apiToken) {
        this(ClientOptions.of(nodes, apiToken));
    }

    public CarillonClient(ClientOptions options) {
        this.options = options;
        calls = new NodeCalls(options);
        paths = new JobPaths(calls);
        async = new AsyncCarillonClient(calls, paths);
    }

    public AsyncCarillonClient async() {
        return async;
    }

    public long jobId(String job) {
        return paths.id("job", job);
    }

    public long flowId(String flow) {
        return paths.id("flow", flow);
    }

    /** Makes the task, or changes it unless it has started. Concurrent calls for a job travel together. */
    public TaskStatus schedule(String job, TaskRequest task) {
        return await(async.schedule(job, task));
    }

    /** Up to 10,000 tasks, all or none. */
    public List<TaskStatus> scheduleAll(String job, List<TaskRequest> tasks) {
        return await(async.scheduleAll(job, tasks));
    }

    /** Empty if the job has no task of this key. */
    public Optional<TaskStatus> task(String job, String key) {
        return await(async.task(job, key));
    }

    /** Cancels the task unless it {@link TaskStatus#hasStarted has started}. Empty if there is none. */
    public Optional<TaskStatus> cancel(String job, String key) {
        return await(async.cancel(job, key));
    }

    /** Fires the job once, and gives the fire's id as soon as it is stored. */
    public long trigger(String job, TriggerRequest request) {
        return await(async.trigger(job, request));
    }

    public FireStatus fire(long id) {
        return await(async.fire(id));
    }

    /** Waits for the fire to end, and gives it as it stands then, or when the time is up. */
    public FireStatus awaitFire(long id, Duration atMost) {
        return await(async.awaitFire(id, atMost));
    }

    /** Starts a run of the flow, and gives its id. */
    public long triggerFlow(String flow, TriggerRequest request) {
        return await(async.triggerFlow(flow, request));
    }

    public FireStatus flowRun(long id) {
        return await(async.flowRun(id));
    }

    /** As {@link #awaitFire}. */
    public FireStatus awaitFlowRun(long id, Duration atMost) {
        return await(async.awaitFlowRun(id, atMost));
    }

    /** Records a fact that flow steps of the group wait for. */
    public void postEvent(String group, String name, LocalDate businessDate, String message) {
        await(async.postEvent(group, name, businessDate, message));
    }

    public void pause(String job) {
        await(async.pause(job));
    }

    public void resume(String job) {
        await(async.resume(job));
    }

    public void pauseFlow(String flow) {
        await(async.pauseFlow(flow));
    }

    public void resumeFlow(String flow) {
        await(async.resumeFlow(flow));
    }

    /** Applies a job file that is given as maps, lists and scalars, and marks its jobs and flows with the source, if any. */
    public ApplyResult apply(Map<String, ?> file, @Nullable String source, ApplyOption... options) {
        return await(async.apply(file, source, options));
    }

    /** Any other call. The reply is a JSON object as maps, lists and scalars. */
    public Map<String, Object> call(ApiRequest request) {
        return calls.call(request);
    }

    /** As {@link #call}, for a reply that is not JSON, such as a log. The caller closes it. */
    public InputStream open(ApiRequest request) {
        return calls.open(request);
    }

    /** Lets the calls that are under way end, for as long as its patience and timeout allow. */
    @Override
    public void close() {
        async.close(options.patience().plus(options.timeout()));
    }

    private static <T> T await(CompletableFuture<T> call) {
        try {
            return call.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof CarillonException failure) {
                // Thrown anew, so that its trace shows the caller.
                throw new CarillonException(
                        failure.status(),
                        failure.field(),
                        String.valueOf(failure.getMessage()),
                        failure.isInDoubt(),
                        failure.getCause());
            }
            throw new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CarillonException(0, "", "interrupted while waiting for the node", true, e);
        }
    }
}
