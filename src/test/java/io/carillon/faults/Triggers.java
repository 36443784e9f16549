package io.carillon.faults;

import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Triggers jobs through all nodes as a careful client does: with an idempotency key, and again until it is answered. */
final class Triggers {
    private static final int TIMEOUT_MS = 2000;
    private static final int TRIES = 6;

    private final Api api;
    private final Workload workload;
    private final List<Plan> jobs;
    private final List<Evidence.Ack> acks = Collections.synchronizedList(new ArrayList<>());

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

    List<Evidence.Ack> acks() {
        return List.copyOf(acks);
    }

    private void send(Plan job, String key, String param) {
        JsonObject trigger = new JsonObject().put("param", param).put("idempotencyKey", key);
        for (int i = 0; i < TRIES; i++) {
            Optional<String> reply =
                    api.attempt(api.nextNode(), "POST", "/jobs/" + job.id() + "/trigger", trigger, TIMEOUT_MS);
            if (reply.isPresent()) {
                acks.add(new Evidence.Ack(job.id(), key, new JsonObject(reply.get()).getLong("fireId")));
                return;
            }
        }
    }
}
