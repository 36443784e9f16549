package io.carillon.engine.preread;

import static org.assertj.core.api.Assertions.assertThat;

import io.carillon.core.Backend;
import io.carillon.core.Work;
import io.carillon.core.job.Job;
import io.carillon.core.job.JobDraft;
import io.carillon.core.job.JobEdit;
import io.carillon.core.job.JobSpec;
import io.carillon.core.job.ScheduleStore;
import io.carillon.input.Value;
import io.carillon.platform.auth.Principal;
import io.carillon.testing.ApiClient;
import io.carillon.testing.Samples;
import io.carillon.testing.TestNode;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A second edit comes before the job's owner has heard of the first, as it does when two nodes get them at once. */
class CrossingEditsTest {
    @Test
    void everyInstantHasOneRecord() {
        try (TestNode node = TestNode.start()) {
            node.executor("g");
            Backend backend = node.node().wiring().backend();
            List<Long> ids = Stream.of("rescheduled", "paused", "resumed")
                    .map(name -> node.api()
                            .createJob("g", name, "handler: echo, overlap: allow, schedule: {cron: '* * * * * ?'}"))
                    .toList();
            node.api().awaitRuns("job=" + ids.get(2) + "&state=scheduled", 3);

            // The open transaction keeps the pre-read out, while the runs that were written ahead are still sent.
            backend.change(
                            Principal.administrator("test"),
                            work -> edit(backend, work, ids, "0/1", ids.get(2))
                                    .compose(first -> backend.vertx().timer(1100))
                                    .compose(waited -> edit(backend, work, ids, "0-59", ids.get(1))))
                    .await();
            Instant end = backend.now();

            for (long id : ids) {
                List<JsonObject> runs = ApiClient.await(
                        () -> node.api().runs("job=" + id).stream()
                                .filter(run -> !run.getInstant("scheduledAt").isAfter(end))
                                .toList(),
                        found -> found.stream().allMatch(run -> run.getString("endedAt") != null));
                assertThat(runs)
                        .extracting(run -> run.getInstant("scheduledAt"))
                        .as("job %s", id)
                        .isNotEmpty()
                        .doesNotHaveDuplicates();
            }
        }
    }

    @Test
    void instantsBeforeAKeptRunAreNotSteppedOver() {
        Job job = Samples.job(1, "'schedule': {'cron': '* * * * * ?'}");
        Instant start = Instant.parse("2027-01-01T00:00:02Z");

        assertThat(new ScheduleStore.Overtaken(start, Set.of(start.plusSeconds(1), start.plusSeconds(3))).gaps(job))
                .containsExactly(start, start.plusSeconds(2));
    }

    /** Gives all the jobs the same instants in other words, but pauses the one. */
    private static Future<?> edit(Backend backend, Work work, List<Long> ids, String seconds, long paused) {
        JobSpec spec = JobSpec.read(
                Value.of(Map.of(
                        "handler", "echo", "overlap", "allow", "schedule", Map.of("cron", seconds + " * * * * ?"))),
                backend.zone());
        return backend.writer()
                .lock(work.tx(), ids)
                .compose(jobs -> backend.writer()
                        .update(
                                work.tx(),
                                jobs.values().stream()
                                        .map(job -> new JobEdit(
                                                job,
                                                new JobDraft(
                                                        job.id(),
                                                        job.groupId(),
                                                        job.name(),
                                                        job.id() == paused ? Job.Status.PAUSED : Job.Status.ENABLED,
                                                        spec,
                                                        List.of())))
                                        .toList()))
                .map(work::awaiting);
    }
}
