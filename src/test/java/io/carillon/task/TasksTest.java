package io.carillon.task;

import static io.carillon.testing.ApiClient.await;
import static io.carillon.testing.ApiClient.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.client.ApiRequest;
import io.carillon.client.CarillonException;
import io.carillon.client.TaskRequest;
import io.carillon.client.TaskStatus;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TasksTest extends TaskCase {
    @Test
    void aTaskIsMovedCancelledRevivedAndThenRunsOnce() {
        long job = api.createJob("shop", "life", "handler: note");
        String task = "jobs/" + job + "/tasks/" + ApiRequest.segment("订单 1/2+3%");
        api.get(task).problem(404, "key");
        api.delete(task).problem(404, "key");
        JsonObject first = json("in: 30m, param: life, idempotencyKey: first");
        JsonObject made = api.put(task, first).expect(200).json();
        assertThat(made.getMap())
                .containsEntry("key", "订单 1/2+3%")
                .containsEntry("state", "pending")
                .containsEntry("fireId", null);
        assertThat(api.put(task, first).json()).as("a resend does not move it").isEqualTo(made);
        assertThat(api.runs("job=" + job)).isEmpty();

        assertThat(api.delete(task).json().getString("state")).isEqualTo("cancelled");
        assertThat(api.put(task, first).json().getString("state"))
                .as("a late copy")
                .isEqualTo("cancelled");
        Instant at = Instant.parse(
                api.put(task, json("in: 300ms, param: life")).json().getString("at"));
        JsonObject ran =
                await(() -> api.get(task).json(), now -> now.getString("state").equals("succeeded"));

        JsonObject fire = api.get("fires/" + ran.getLong("fireId")).json();
        assertThat(fire.getString("trigger")).isEqualTo("task");
        assertThat(fire.getInstant("scheduledAt")).isEqualTo(at).isBeforeOrEqualTo(fire.getInstant("startedAt"));
        assertThat(api.put(task, json("in: 0s, param: life")).json()).isEqualTo(ran);
        assertThat(api.delete(task).json()).isEqualTo(ran);
        assertThat(api.runs("job=" + job)).hasSize(1);
        assertThat(api.get("audit?object=job/" + job).items()).hasSize(1);
    }

    @Test
    void aMoveKeepsTheParameterAndANewUseOfTheKeyDoesNot() {
        String task = "jobs/" + api.createJob("shop", "moved", "handler: note") + "/tasks/a";
        api.put(task, json("in: 1h, param: order")).expect(200);

        assertThat(api.put(task, json("in: 2h")).json().getString("param")).isEqualTo("order");
        client.schedule("shop/moved", TaskRequest.in("a", Duration.ofHours(3)));
        assertThat(api.delete(task).json().getString("param")).isEqualTo("order");
        assertThat(api.put(task, json("in: 2h")).json().getString("param")).isNull();
    }

    @Test
    void tasksTakeNoPlaceInTheQueueOfTriggers() {
        long job = api.createJob("shop", "queued", "handler: gate, param: queued, queueLimit: 1");
        client.scheduleAll("shop/queued", due(3, "queued"));
        await(() -> counts(job).getInteger("running"), running -> running == 3);

        long fire = api.trigger(job, "param: queued");
        gate("queued").complete();
        api.awaitFire(fire, "succeeded");
    }

    @Test
    void noMoreThanASecondsWorthPilesUpWhileNoExecutorCanRunThem() {
        long job = api.createJob("shop", "unserved", "handler: none, tasks: {perSecond: 2}");
        client.scheduleAll("shop/unserved", due(9, ""));
        api.awaitRuns("state=waiting&job=" + job, 2);
        long later = api.createJob("shop", "unserved-later", "handler: note");
        client.schedule("shop/unserved-later", TaskRequest.in("a", Duration.ofMillis(1100)));
        api.awaitRuns("state=succeeded&job=" + later, 1);

        assertThat(counts(job).getInteger("running")).isBetween(2, 3);
        api.delete("jobs/" + job).expect(204);
    }

    @Test
    void aBulkRerunKeepsToTheLimitsAndWaitsForAPause() {
        long job = api.createJob("shop", "again", "handler: flaky");
        client.scheduleAll(
                "shop/again",
                IntStream.range(0, 4)
                        .mapToObj(i -> TaskRequest.in("k" + i, Duration.ZERO).withParam("again" + i))
                        .toList());
        api.awaitRuns("state=failed&job=" + job, 4);
        api.put("jobs/" + job, json("group: shop, name: again, handler: gate, enabled: false, tasks: {concurrency: 1}"))
                .expect(200);

        assertThat(rerun(job, false).getMap()).containsEntry("fires", 4).containsEntry("more", false);
        assertThat(counts(job)).isEqualTo(json("pending: 4, due: 4, running: 0"));
        assertThat(client.cancel("shop/again", "k3").orElseThrow().state()).isEqualTo("waiting");
        assertThat(rerun(job, true).getInteger("fires")).isZero();

        client.resume("shop/again");
        await(() -> GATES.keySet().stream().anyMatch(name -> name.startsWith("again")), one -> one);
        assertThat(counts(job)).isEqualTo(json("pending: 3, due: 3, running: 1"));
        IntStream.range(0, 4).forEach(i -> gate("again" + i).complete());
        api.awaitRuns("state=succeeded&job=" + job, 4);
        assertThat(client.task("shop/again", "k3").orElseThrow().state()).isEqualTo("succeeded");
    }

    @Test
    void moreFailedTasksOfOneInstantThanOneRerunTakesAreRerunInParts() {
        long job = api.createJob("shop", "many", "handler: note");
        node.database().execute("""
                insert into run (id, fire_id, job_id, group_id, trigger, scheduled_at, detail, shard_index, shard_total, attempt, state, ended_at)
                select id, id, ?, (select group_id from job where name = 'many'), 'task', now(), jsonb_build_object('task', id::text), 0, 1, 1, 'failed', now()
                from (select nextval('run_id') as id from generate_series(0, 10000)) ids
                """, job);

        assertThat(rerun(job, true).getMap()).containsEntry("fires", 10_000).containsEntry("more", true);
    }

    @Test
    void aTaskThatIsEarlierThanAllBeforeItStillStarts() {
        long job = api.createJob("shop", "earlier", "handler: gate, tasks: {concurrency: 1}");
        client.scheduleAll("shop/earlier", due(2, "earlier"));
        await(() -> counts(job).getInteger("running"), running -> running == 1);
        client.schedule("shop/earlier", TaskRequest.at("old", Instant.EPOCH).withParam("earlier"));
        gate("earlier").complete();

        JsonObject old = api.awaitRuns("state=succeeded&job=" + job, 3).get(2);
        assertThat(old.getInstant("scheduledAt")).isEqualTo(Instant.EPOCH);
    }

    @Test
    void aBadItemIsNamedAndNothingOfItsBatchIsStored() {
        long job = api.createJob("shop", "bad", "handler: note");
        String tasks = "jobs/" + job + "/tasks";
        Map.of(
                        "key: b",
                        "at",
                        "key: b, in: 1s, at: '2030-01-01T00:00:00Z'",
                        "at",
                        "key: a, in: 1s",
                        "key",
                        "key: '..', in: 1s",
                        "key",
                        "key: 'b ', in: 1s",
                        "key",
                        "key: b, in: 5",
                        "in",
                        "key: b, in: 1s, parm: x",
                        "parm")
                .forEach((item, field) -> api.post(tasks, List.of(json("key: a, in: 1h"), json(item)))
                        .problem(400, "[1]." + field));
        api.post(tasks, Collections.nCopies(10_001, Map.of())).problem(400, null);
        assertThat(api.get(tasks).items()).isEmpty();

        api.delete(tasks + "/%2E%2E").expect(400);
        assertThatThrownBy(() -> client.cancel("shop/bad", "..")).isInstanceOf(CarillonException.class);
        api.get("jobs/" + job).expect(200);
    }

    @Test
    void aParameterNeverBecomesACommandLine() {
        long command = api.createJob("shop", "command", "handler: command, param: 'true'");
        api.put("jobs/" + command + "/tasks/a", json("in: 1h, param: date")).problem(400, "param");
        long job = api.createJob("shop", "turning", "handler: note");
        api.put("jobs/" + job + "/tasks/a", json("in: 1h, param: date")).expect(200);
        api.put("jobs/" + job, json("group: shop, name: turning, handler: command"))
                .problem(409, "handler");
    }

    @Test
    void tasksWaitForAPauseAndForTheirLimitButNotForEachOther() {
        long job = api.createJob(
                "shop", "limited", "handler: gate, overlap: skip, enabled: false, tasks: {concurrency: 2}");
        Instant past = Instant.now().minusSeconds(86_400);
        client.scheduleAll(
                "shop/limited",
                IntStream.range(0, 5)
                        .mapToObj(i ->
                                TaskRequest.at("k" + i, past.plusSeconds(i)).withParam("limited" + i))
                        .toList());
        api.createJob("shop", "other", "handler: note");
        client.schedule("shop/other", TaskRequest.in("later", Duration.ZERO).withParam("other"));
        await(() -> STARTS.containsKey("other"), started -> started);
        assertThat(counts(job)).isEqualTo(json("pending: 5, due: 5, running: 0"));

        client.resume("shop/limited");
        await(() -> GATES.keySet().containsAll(List.of("limited0", "limited1")), both -> both);
        assertThat(counts(job)).isEqualTo(json("pending: 3, due: 3, running: 2"));
        assertThat(client.cancel("shop/limited", "k2").orElseThrow().hasStarted())
                .isFalse();
        gate("limited1").complete();
        await(() -> GATES.containsKey("limited3"), next -> next);
        assertThat(counts(job)).isEqualTo(json("pending: 1, due: 1, running: 2"));
        Stream.of(0, 3, 4).forEach(i -> gate("limited" + i).complete());
        api.awaitRuns("state=succeeded&job=" + job, 4);
    }

    @Test
    void aRateSpreadsABacklog() {
        long job = api.createJob("shop", "paced", "handler: note, tasks: {perSecond: 20}");
        Instant before = Instant.now();
        client.scheduleAll(
                "shop/paced",
                IntStream.range(0, 12)
                        .mapToObj(i -> TaskRequest.in("k" + i, Duration.ZERO))
                        .toList());
        assertThat(api.awaitRuns("state=succeeded&job=" + job, 12))
                .anyMatch(run -> run.getInstant("startedAt").isAfter(before.plusMillis(490)));
    }

    @Test
    void failedTasksAreFoundAndRerunTogether() {
        long job = api.createJob("shop", "flaky", "handler: flaky");
        Instant at = Instant.now().minusSeconds(1);
        STARTS.put("flaky-a2", 1);
        client.scheduleAll(
                "shop/flaky",
                Stream.of("a1", "a2", "a3", "b1")
                        .map(key -> TaskRequest.at(key, at).withParam("flaky-" + key))
                        .toList());
        api.awaitFire(api.trigger(job, "param: flaky-manual"), "failed");
        api.awaitRuns("state=failed,succeeded&trigger=task&job=" + job, 4);
        assertThat(keys(job, "state=failed")).containsExactly("a1", "a3", "b1");
        assertThat(keys(job, "state=started&prefix=a")).containsExactly("a1", "a2", "a3");

        JsonObject rerun = json("job: %d, trigger: task, from: '%s', to: '%s'"
                .formatted(job, at.minusSeconds(60), at.plusSeconds(600)));
        assertThat(api.post("runs/rerun", rerun).json().getInteger("fires")).isEqualTo(3);
        api.awaitRuns("state=succeeded&job=" + job, 4);
        assertThat(keys(job, "state=failed")).isEmpty();
        assertThat(client.task("shop/flaky", "b1").orElseThrow().state()).isEqualTo("succeeded");
        assertThat(STARTS).containsEntry("flaky-manual", 1);
    }

    @Test
    void whatIsYetToRunIsListedApartFromRunsAndGoesWithItsJob() {
        long job = api.createJob("shop", "listed", "handler: note");
        Instant at = Instant.now().plusSeconds(3600);
        client.scheduleAll(
                "shop/listed",
                List.of(
                        TaskRequest.at("z", at),
                        TaskRequest.at("b c", at.plusSeconds(1)),
                        TaskRequest.at("a", at.plusSeconds(1)),
                        TaskRequest.at("%", at.plusSeconds(2))));
        api.trigger(job, "at: '" + at + "'");
        assertThat(keys(job, "")).containsExactly("z", "a", "b c", "%");
        assertThat(keys(job, "prefix=%25")).containsExactly("%");
        assertThat(api.runs("job=" + job)).isEmpty();
        assertThat(api.runs("state=scheduled&trigger=manual&job=" + job)).hasSize(1);

        api.delete("jobs/" + job).expect(204);
        node.database().execute("update task set at = now() where job_id = ?", job);
        await(() -> node.database().number("select count(*) from task where job_id = ?", job), left -> left == 0);
        assertThat(api.runs("trigger=task&job=" + job)).isEmpty();
    }

    @Test
    void onlyClosedTasksPastRetentionArePurged() {
        long job = api.createJob("shop", "purged", "handler: note");
        Stream.of("old", "new", "pending")
                .forEach(key -> client.schedule("shop/purged", TaskRequest.in(key, Duration.ofHours(1))));
        Stream.of("old", "new").forEach(key -> client.cancel("shop/purged", key));
        node.database()
                .execute("update task set closed_at = now() - interval '9 days' where job_id = ? and key = 'old'", job);

        node.node()
                .wiring()
                .backend()
                .database()
                .session(tx -> TaskStore.purge(tx, Duration.ofDays(7)))
                .await();
        assertThat(Stream.of("old", "new", "pending")
                        .filter(key -> client.task("shop/purged", key).isPresent()))
                .containsExactly("new", "pending");
    }

    @Test
    void concurrentCallsTravelTogetherAndABadOneFailsAlone() {
        long job = api.createJob("shop", "batched", "handler: note");
        List<CompletableFuture<TaskStatus>> calls = IntStream.range(0, 600)
                .mapToObj(i -> client.async()
                        .schedule(
                                "shop/batched",
                                TaskRequest.in(i == 77 ? "a\nb" : "k" + i % 500, Duration.ofHours(1))
                                        .withParam("p" + i)))
                .toList();

        for (int i = 0; i < calls.size(); i++) {
            assertThat(calls.get(i)
                            .handle((task, failure) ->
                                    task != null ? task.key() : ((CarillonException) failure).field())
                            .join())
                    .isEqualTo(i == 77 ? "key" : "k" + i % 500);
        }
        assertThat(client.task("shop/batched", "k5").orElseThrow().param()).isEqualTo("p505");
        assertThat(node.database().number("select count(distinct xmin::text) from task where job_id = ?", job))
                .isLessThan(100);
    }

    /** Each change is made about when its task is due, so some come just before the start and some just after. */
    @Test
    void aRaceWithTheStartHasOneWinnerWhichTheReplyTells() {
        long job = api.createJob("shop", "race", "handler: note");
        Random random = new Random(21);
        Map<String, CompletableFuture<TaskStatus>> answers = new HashMap<>();
        for (int i = 0; i < 150; i++) {
            String key = "race" + i;
            boolean cancels = random.nextBoolean();
            int delay = i == 0 ? 3_600_000 : random.nextInt(60);
            Duration pause = Duration.ofMillis(random.nextInt(80));
            answers.put(
                    key,
                    client.async()
                            .schedule(
                                    "shop/race",
                                    TaskRequest.in(key, Duration.ofMillis(delay))
                                            .withParam(key))
                            .thenComposeAsync(
                                    made -> cancels
                                            ? client.async()
                                                    .cancel("shop/race", key)
                                                    .thenApply(Optional::orElseThrow)
                                            : client.async()
                                                    .schedule("shop/race", TaskRequest.in(key, Duration.ofHours(1))),
                                    CompletableFuture.delayedExecutor(pause.toMillis(), TimeUnit.MILLISECONDS)));

            if (i % 15 == 14) {
                answers.get(key).join();
            }
        }
        answers.values().forEach(CompletableFuture::join);
        await(() -> counts(job), now -> now.getInteger("due") + now.getInteger("running") == 0);

        answers.forEach((key, answer) -> assertThat(STARTS.getOrDefault(key, 0))
                .as(key)
                .isEqualTo(answer.join().hasStarted() ? 1 : 0));
        assertThat(answers.values().stream().map(answer -> answer.join().hasStarted()))
                .contains(true, false);
    }
}
