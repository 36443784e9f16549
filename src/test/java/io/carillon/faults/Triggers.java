package io.carillon.faults;

import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Triggers jobs through all nodes as a careful client does: with an idempotency key, and again until it is answered. */
final class Triggers {
    private static final int TIMEOUT_MS = 2000;
    private static final int TRIES = 6;

    private final Api api;
    private final Workload workload;
    private final List<Plan> jobs;
    private final List<Evidence.Ack> acks = Collections.synchronizedList(new ArrayList<>());

    private final Map<String, Long> sentAt = new ConcurrentHashMap<>();

    Triggers(Api api, Workload workload) {
        this.api = api;
        this.workload = workload;
        jobs = workload.plans(Plan.Kind.TRIGGERED);
    }

    /** Every fourth trigger is sent a second time, to the next node, although it was acknowledged. */
    Ticker stream() {
        return new Ticker(3, 200, tick -> {
            Plan job = jobs.get(tick % jobs.size());
            String key = "key-" + tick;
            for (int copies = tick % 4 == 0 ? 2 : 1; copies > 0; copies--) {
                send(job, key, workload.param(job.kind(), key));
            }
        });
    }

    /** One run that takes this long. */
    void longRun(String key, long millis) {
        send(jobs.get(0), key, JournalExecutor.param(millis, 0, key));
    }

    /** One try, and whether it was acknowledged. */
    boolean once(String key) {
        Plan job = jobs.get(Math.floorMod(key.hashCode(), jobs.size()));
        return attempt(job, key, workload.param(job.kind(), key), 30_000);
    }

    /** Without the triggers sent in a time that the database lost, or just before: those may vanish, or run twice. */
    Evidence withoutThoseLost(Evidence all, long from, long until) {
        Predicate<String> lost =
                key -> sentAt.containsKey(key) && sentAt.get(key) > from - TIMEOUT_MS && sentAt.get(key) < until;
        Set<Long> lostRuns = all.starts().stream()
                .filter(start -> lost.test(start.key()))
                .map(Start::runId)
                .collect(Collectors.toSet());
        return new Evidence(
                all.plans(),
                all.starts().stream().filter(start -> !lost.test(start.key())).toList(),
                all.records().stream()
                        .filter(record -> !lostRuns.contains(record.id()))
                        .toList(),
                all.acks().stream().filter(ack -> !lost.test(ack.key())).toList(),
                all.horizon());
    }

    List<Evidence.Ack> acks() {
        return List.copyOf(acks);
    }

    private void send(Plan job, String key, String param) {
        sentAt.putIfAbsent(key, TrueClock.now());
        for (int i = 0; i < TRIES; i++) {
            if (attempt(job, key, param, TIMEOUT_MS)) {
                return;
            }
        }
    }

    private boolean attempt(Plan job, String key, String param, long timeoutMs) {
        JsonObject trigger = new JsonObject().put("param", param).put("idempotencyKey", key);
        Optional<String> reply =
                api.attempt(api.nextNode(), "POST", "/jobs/" + job.id() + "/trigger", trigger, timeoutMs);
        reply.ifPresent(body -> acks.add(new Evidence.Ack(job.id(), key, new JsonObject(body).getLong("fireId"))));
        return reply.isPresent();
    }
}
