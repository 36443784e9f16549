package io.carillon.xxljob.management;

import io.carillon.core.group.GroupView;
import io.carillon.core.job.Action;
import io.carillon.core.job.Job;
import io.carillon.core.run.RunState;
import io.carillon.job.JobView;
import io.carillon.run.RunView;
import io.carillon.xxljob.Descriptions;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Groups, jobs and runs in the shapes of XXL-JOB's replies. */
public final class Views {
    /** How XXL-JOB writes a time in the installation's zone. */
    public static final DateTimeFormatter WALL_TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");

    private static final DateTimeFormatter DATE_FIELD =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSxxx").withZone(ZoneOffset.UTC);
    private static final int SUCCESS = 200;
    private static final int FAILURE = 500;
    private static final int TIMEOUT = 502;

    private static final Set<String> NEVER_TAKEN = Set.of("dispatch.refused", "xxljob.notSent");

    private Views() {}

    static JsonObject group(GroupView view) {
        List<String> listed = view.group().settings().addresses();
        List<String> addresses = listed.isEmpty()
                ? view.executors().stream()
                        .map(GroupView.LiveExecutor::address)
                        .distinct()
                        .toList()
                : listed;
        return new JsonObject()
                .put("id", view.group().id())
                .put("appname", view.group().name())
                .put("title", title(view))
                .put("addressType", listed.isEmpty() ? 0 : 1)
                .put("addressList", addresses.isEmpty() ? null : String.join(",", addresses))
                .put("registryList", addresses.isEmpty() ? null : addresses)
                .put("updateTime", date(view.group().createdAt()));
    }

    /** XXL-JOB requires a title, and its clients count on one. */
    static String title(GroupView view) {
        String title = view.group().settings().title();
        return title.isEmpty() ? view.group().name() : title;
    }

    static JsonObject job(NumberedJobs.Listed listed) {
        JobView view = listed.view();
        Job job = view.job();
        boolean running = job.status() == Job.Status.ENABLED && !view.standing().finished();
        Instant last = view.recentRuns().stream()
                .findFirst()
                .map(JobView.RecentRun::scheduledAt)
                .orElse(null);
        return new JsonObject(JobFields.of(job.spec()))
                .put("id", job.id())
                .put("jobGroup", job.groupId())
                .put("jobDesc", Descriptions.of(job))
                .put("addTime", date(view.standing().createdAt()))
                .put("updateTime", date(view.standing().updatedAt()))
                .put("glueRemark", "")
                .put("glueUpdatetime", date(Instant.ofEpochMilli(job.scriptVersion())))
                .put(
                        "childJobId",
                        listed.children().stream().map(String::valueOf).collect(Collectors.joining(",")))
                .put("triggerStatus", running ? 1 : 0)
                .put("triggerLastTime", running ? millis(last) : 0)
                .put("triggerNextTime", millis(view.standing().nextFireAt()));
    }

    /** The handler, and a parameter that the fire did not override, are the job's present ones. */
    static JsonObject run(NumberedRuns.Listed listed) {
        RunView run = listed.run();
        Job job = listed.job();
        int handleCode = wasNeverTaken(run) ? 0 : handleCode(run.state());
        return new JsonObject()
                .put("id", run.id())
                .put("jobGroup", run.groupId())
                .put("jobId", run.jobId())
                .put("executorAddress", run.executor())
                .put(
                        "executorHandler",
                        job != null && job.spec().action() instanceof Action.Handler own ? own.name() : "")
                .put("executorParam", listed.param())
                .put("executorShardingParam", run.shardTotal() > 1 ? run.shardIndex() + "/" + run.shardTotal() : null)
                .put(
                        "executorFailRetryCount",
                        job == null ? 0 : Math.max(0, job.spec().retry().max() + 1 - run.attempt()))
                .put("triggerTime", date(run.scheduledAt()))
                .put("triggerCode", triggerCode(run))
                .put("triggerMsg", handleCode == 0 ? html(run.message().toString()) : "")
                .put("handleTime", handleCode == 0 ? null : date(run.endedAt()))
                .put("handleCode", handleCode)
                .put("handleMsg", handleCode == 0 ? null : html(run.message().toString()))
                .put("alarmStatus", 0);
    }

    /** Clients put these fields into pages as they are, and expect no markup but line breaks. */
    static String html(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("&lt;br&gt;", "<br>");
    }

    private static int triggerCode(RunView run) {
        if (run.state() == RunState.SCHEDULED || run.state() == RunState.WAITING) {
            return 0;
        }
        return wasNeverTaken(run) || run.executor() == null || run.state() == RunState.SKIPPED ? FAILURE : SUCCESS;
    }

    /** XXL-JOB shows such a run as a failed trigger that has no result. */
    private static boolean wasNeverTaken(RunView run) {
        return run.state() == RunState.FAILED
                && (run.executor() == null || NEVER_TAKEN.contains(run.message().code()));
    }

    private static int handleCode(RunState state) {
        return switch (state) {
            case SCHEDULED, WAITING, RUNNING, STOPPING, SKIPPED, CANCELLED -> 0;
            case SUCCEEDED -> SUCCESS;
            case TIMED_OUT -> TIMEOUT;
            case FAILED, KILLED, LOST -> FAILURE;
        };
    }

    private static @Nullable String date(@Nullable Instant instant) {
        return instant == null ? null : DATE_FIELD.format(instant);
    }

    private static long millis(@Nullable Instant instant) {
        return instant == null ? 0 : instant.toEpochMilli();
    }
}
