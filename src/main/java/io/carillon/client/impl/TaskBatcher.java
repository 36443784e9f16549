package io.carillon.client.impl;

import io.carillon.client.ApiRequest;
import io.carillon.client.CarillonException;
import io.carillon.client.TaskRequest;
import io.carillon.client.TaskStatus;
import io.carillon.input.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sends the tasks of concurrent callers together. A job has one request under way, and what comes meanwhile goes in the
 * next. So a lone call never waits for company, and the calls for a key arrive in the order in which they were made.
 */
public final class TaskBatcher {
    private static final int MAX_TASKS = 10_000;
    /** Under the 1 MB that proxies commonly allow. */
    private static final int MAX_CHARACTERS = 512 << 10;

    /** What an item has besides its key and parameter. */
    private static final int ITEM_CHARACTERS = 60;

    private static final int TOO_LARGE = 413;
    private static final Pattern ITEM = Pattern.compile("\\[(\\d+)]\\.?(.*)");

    private record Waiting(TaskRequest task, @Nullable String traceparent, CompletableFuture<TaskStatus> answer) {}

    private final JobPaths paths;
    private final Executor threads;
    /** A job is here for as long as a thread sends its tasks. Guarded by this. */
    private final Map<String, Deque<Waiting>> queues = new HashMap<>();

    public TaskBatcher(JobPaths paths, Executor threads) {
        this.paths = paths;
        this.threads = threads;
    }

    public synchronized CompletableFuture<TaskStatus> add(String job, TaskRequest task) {
        Waiting waiting = new Waiting(task, CurrentTrace.traceparent(), new CompletableFuture<>());
        Deque<Waiting> queue = queues.get(job);
        if (queue == null) {
            threads.execute(() -> drain(job));
            queue = new ArrayDeque<>();
            queues.put(job, queue);
        }
        queue.add(waiting);
        return waiting.answer();
    }

    /** One request, which blocks: all or none. */
    public List<TaskStatus> send(String job, List<TaskRequest> tasks, @Nullable String traceparent) {
        return post(job, tasks.stream().map(task -> item(task, traceparent)).toList());
    }

    private List<TaskStatus> post(String job, List<Map<String, Object>> body) {
        return Value.of(paths.call(
                        "job",
                        job,
                        path -> ApiRequest.change("POST", path + "/tasks", body).resendable()))
                .get("items")
                .list(MAX_TASKS, Replies::task);
    }

    private void drain(String job) {
        for (List<Waiting> batch = next(job); !batch.isEmpty(); batch = next(job)) {
            answerAll(job, batch);
        }
    }

    private void answerAll(String job, List<Waiting> batch) {
        while (!batch.isEmpty()) {
            answer(job, batch);
        }
    }

    /** Takes the answered calls out of the batch: all, half of too many, or the one that the node refused, which must not fail the others. */
    private void answer(String job, List<Waiting> batch) {
        try {
            List<TaskStatus> stored = post(
                    job,
                    batch.stream()
                            .map(waiting -> item(waiting.task(), waiting.traceparent()))
                            .toList());
            List<Waiting> answered = List.copyOf(batch);
            batch.clear();
            apart(() -> IntStream.range(0, answered.size())
                    .forEach(i -> answered.get(i).answer().complete(stored.get(i))));
        } catch (RuntimeException e) {
            Matcher item = ITEM.matcher(e instanceof CarillonException refusal ? refusal.field() : "");
            if (e instanceof CarillonException refusal && refusal.status() == TOO_LARGE && batch.size() > 1) {
                // A proxy's limit is on the request, which no caller chose.
                List<Waiting> half = batch.subList(0, batch.size() / 2);
                List<Waiting> first = new ArrayList<>(half);
                half.clear();
                answerAll(job, first);
            } else if (item.matches()) {
                String message = String.valueOf(e.getMessage()).replaceFirst("^\\[\\d+]\\.?", "");
                Waiting refused = batch.remove(Integer.parseInt(item.group(1)));
                apart(() -> refused.answer()
                        .completeExceptionally(new CarillonException(400, item.group(2), message, false, null)));
            } else {
                List<Waiting> failed = List.copyOf(batch);
                batch.clear();
                apart(() -> failed.forEach(waiting -> waiting.answer().completeExceptionally(e)));
            }
        }
    }

    /** What a caller does with its answer may block, even on another task of this job, so it is not done by the sender. */
    private void apart(Runnable completion) {
        try {
            threads.execute(completion);
        } catch (RejectedExecutionException closing) {
            completion.run();
        }
    }

    /** Ends before a key that it has already, since a request may have each key once. */
    private synchronized List<Waiting> next(String job) {
        Deque<Waiting> queue = Objects.requireNonNull(queues.get(job));
        List<Waiting> batch = new ArrayList<>();
        Set<String> keys = new HashSet<>();
        int characters = 0;
        while (!queue.isEmpty()
                && batch.size() < MAX_TASKS
                && characters < MAX_CHARACTERS
                && keys.add(queue.element().task().key())) {
            TaskRequest task = queue.element().task();
            characters += ITEM_CHARACTERS
                    + task.key().length()
                    + Objects.toString(task.param(), "").length();
            batch.add(queue.remove());
        }
        if (batch.isEmpty()) {
            queues.remove(job);
        }
        return batch;
    }

    private static Map<String, Object> item(TaskRequest task, @Nullable String traceparent) {
        Map<String, Object> item = new HashMap<>();
        item.put("key", task.key());
        if (task.at() != null) {
            item.put("at", task.at().toString());
        }
        if (task.in() != null) {
            item.put("in", Math.max(0, task.in().plusNanos(999_999).toMillis()) + "ms");
        }
        if (task.param() != null) {
            item.put("param", task.param());
        }
        if (traceparent != null) {
            item.put("traceparent", traceparent);
        }
        return item;
    }
}
