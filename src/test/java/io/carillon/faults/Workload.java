package io.carillon.faults;

import io.carillon.input.Words;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Creates and changes a trial's jobs through the API, and remembers what it asked for and when. */
final class Workload {
    /** Fires come in four bursts a second. */
    static final int BEAT_MS = 250;

    private static final int JOBS_PER_CALL = 7500;
    private static final List<String> MISFIRES = List.of("fire_once", "skip", "catch_up");

    /** {@code grid} is {@link Timeline.Grid#PAUSED} for a job without a schedule. */
    record Draft(String name, Plan.Kind kind, Timeline.Grid grid) {
        static Draft onDemand(String name, Plan.Kind kind) {
            return new Draft(name, kind, Timeline.Grid.PAUSED);
        }
    }

    private final Api api;
    private final boolean stock;
    private final Map<String, Plan> plans = new ConcurrentHashMap<>();

    Workload(Api api, boolean stock) {
        this.api = api;
        this.stock = stock;
    }

    static String misfireOf(String job) {
        return MISFIRES.get(Math.floorMod(job.hashCode(), MISFIRES.size()));
    }

    List<Plan> plans() {
        return plans.values().stream()
                .sorted(Comparator.comparingLong(Plan::id))
                .toList();
    }

    List<Plan> plans(Plan.Kind kind) {
        return plans().stream().filter(plan -> plan.kind() == kind).toList();
    }

    /** The usual mix: {@code rate} scheduled fires a second from {@code first}, besides shards, retries and children. */
    void createMix(int rate, long first) {
        int few = Math.max(1, rate / 50);
        List<Draft> drafts = new ArrayList<>();
        drafts.addAll(drafts(Plan.Kind.SHARDED, few, 1000, first));
        drafts.addAll(drafts(Plan.Kind.ALLOW, rate / 4, 1000, first));
        // A stock executor's handler cannot tell attempts apart, and is not told its parent's message.
        if (!stock) {
            Stream.of(Plan.Kind.FAILING, Plan.Kind.HOPELESS, Plan.Kind.PARENT)
                    .forEach(kind -> drafts.addAll(drafts(kind, few, 1000, first)));
            create(IntStream.range(0, few)
                    .mapToObj(i -> Draft.onDemand("child-of-parent-" + i, Plan.Kind.CHILD))
                    .toList());
        }
        drafts.addAll(drafts(Plan.Kind.EXCLUSIVE, rate - 5 - drafts.size(), 1000, first));
        drafts.addAll(drafts(Plan.Kind.LONG, 8, 4000, first));
        drafts.addAll(drafts(Plan.Kind.LONG_RETRIED, 15, 5000, first));
        IntStream.range(0, 8).forEach(i -> drafts.add(Draft.onDemand("triggered-" + i, Plan.Kind.TRIGGERED)));
        create(drafts);
    }

    /** Jobs whose instants are spread over the beats of their period. */
    static List<Draft> drafts(Plan.Kind kind, int count, int period, long first) {
        int beats = period / BEAT_MS;
        return IntStream.range(0, count)
                .mapToObj(i -> new Draft(
                        Words.of(kind) + "-" + i,
                        kind,
                        Timeline.Grid.every(period, first + (long) BEAT_MS * (i * Math.max(1, beats / count) % beats))))
                .toList();
    }

    List<Plan> create(List<Draft> drafts) {
        for (int from = 0; from < drafts.size(); from += JOBS_PER_CALL) {
            List<Draft> batch = drafts.subList(from, Math.min(drafts.size(), from + JOBS_PER_CALL));
            long asked = TrueClock.now();
            var created = new JsonArray(api.call(
                    "POST",
                    "/jobs",
                    new JsonArray(batch.stream().map(this::json).toList())));
            long answered = TrueClock.now();
            for (int i = 0; i < batch.size(); i++) {
                remember(created.getJsonObject(i).getLong("id"), batch.get(i), asked, answered);
            }
        }
        return drafts.stream().map(draft -> plans.get(draft.name())).toList();
    }

    /** Saves the job again, with this schedule and with a new parameter. */
    void edit(Plan job, Timeline.Grid grid, String key) {
        JsonObject saved = json(new Draft(job.name(), job.kind(), grid)).put("param", param(job.kind(), key));
        change(job, grid, () -> api.call("PUT", "/jobs/" + job.id(), saved));
    }

    void pause(Plan job) {
        change(job, Timeline.Grid.PAUSED, () -> api.call("POST", "/jobs/" + job.id() + "/pause", "{}"));
    }

    void resume(Plan job, Timeline.Grid grid) {
        change(job, grid, () -> api.call("POST", "/jobs/" + job.id() + "/resume", "{}"));
    }

    /** Pauses the jobs whose schedules would not end by themselves. */
    void pauseAll() {
        Threads.each(
                plans().stream()
                        .filter(plan -> plan.timeline().current().last() == Long.MAX_VALUE)
                        .toList(),
                12,
                this::pause);
    }

    /** Notes that the job's schedule became {@code grid} at some moment during the action. */
    void change(Plan job, Timeline.Grid grid, Runnable action) {
        long asked = TrueClock.now();
        action.run();
        long answered = TrueClock.now();
        plans.compute(job.name(), (name, plan) -> plan.changed(asked, answered, grid));
    }

    /** A stock executor's handler sleeps if its parameter is a number. */
    String param(Plan.Kind kind, String key) {
        if (stock) {
            return key.equals(Start.NO_KEY) ? String.valueOf(kind.millis) : key;
        }
        return JournalExecutor.param(kind.millis, kind.failures, key);
    }

    private void remember(long id, Draft draft, long asked, long answered) {
        Plan plan = new Plan(id, draft.name(), draft.kind(), Timeline.NONE, 0);
        plans.put(
                draft.name(),
                draft.grid().equals(Timeline.Grid.PAUSED) ? plan : plan.changed(asked, answered, draft.grid()));
        plans.computeIfPresent(
                "child-of-" + draft.name(),
                (name, child) -> new Plan(child.id(), name, child.kind(), Timeline.NONE, id));
    }

    private JsonObject json(Draft draft) {
        Plan.Kind kind = draft.kind();
        JsonObject job = new JsonObject()
                .put("group", Cluster.GROUP)
                .put("name", draft.name())
                .put("handler", JournalExecutor.HANDLER)
                .put("param", param(kind, Start.NO_KEY))
                .put("overlap", kind.exclusive ? "queue" : "allow")
                // Catching up one slow run at a time would only keep the trial waiting.
                .put("misfire", kind == Plan.Kind.LONG ? "fire_once" : misfireOf(draft.name()))
                .put("shards", kind.shards)
                .put("retry", new JsonObject().put("max", kind.retries).put("backoff", "200ms"));
        if (kind == Plan.Kind.PARENT) {
            job.put("children", new JsonArray().add("child-of-" + draft.name()));
        }
        return draft.grid().equals(Timeline.Grid.PAUSED) ? job : job.put("schedule", schedule(draft.grid()));
    }

    private static JsonObject schedule(Timeline.Grid grid) {
        JsonObject schedule = new JsonObject()
                .put("every", grid.period() + "ms")
                .put("start", Instant.ofEpochMilli(grid.first()).toString());
        return grid.last() == Long.MAX_VALUE
                ? schedule
                : schedule.put("end", Instant.ofEpochMilli(grid.last()).toString());
    }
}
