package io.carillon.testing;

import io.carillon.core.fire.Fire;
import io.carillon.core.fire.FireDetail;
import io.carillon.core.fire.Shard;
import io.carillon.core.fire.Trigger;
import io.carillon.core.group.Executor;
import io.carillon.core.group.ExecutorId;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobSpec;
import io.carillon.core.run.LiveRun;
import io.carillon.input.Value;
import io.carillon.schedule.Timetable;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

/** Model objects for tests that need no database. */
public final class Samples {
    public static final Instant T0 = Instant.parse("2027-03-01T00:00:00Z");

    private Samples() {}

    /** JSON with single quotes for double ones. */
    public static Value json(String text) {
        return Value.of(new JsonObject(text.replace('\'', '"')).getMap());
    }

    /** An enabled job in group 1 with the handler {@code h} and these further fields. */
    public static Job job(long id, String fields) {
        JobSpec spec =
                JobSpec.read(json("{'handler': 'h'" + (fields.isEmpty() ? "" : ", " + fields) + "}"), ZoneOffset.UTC);
        Timetable timetable = spec.schedule() == null ? null : Timetable.of(spec.schedule(), T0, id, null);
        return new Job(id, 1, "job-" + id, 1, Job.Status.ENABLED, spec, List.of(), T0, 0, timetable, null);
    }

    public static LiveRun run(long id, long fireId, Job job, Instant at, Shard shard) {
        return LiveRun.unrouted(
                id, new Fire(fireId, job.id(), job.groupId(), Trigger.SCHEDULE, at, FireDetail.NONE), shard, 1, at);
    }

    public static List<Executor> executors(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Executor(
                        new ExecutorId("http://127.0.0.1:" + (9000 + i) + "/", "i" + i),
                        1,
                        "g",
                        false,
                        Executor.Status.UP,
                        "token",
                        List.of()))
                .toList();
    }
}
