package io.carillon.cli.client;

import io.carillon.input.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the commands for jobs and for flows have in common. */
enum Named {
    JOB,
    FLOW;

    static final String HELP = "group/name, an id, or a name that only one group has.";

    /** Its path in the API. */
    String path(Api api, String reference) {
        return all() + "/" + id(api, reference);
    }

    String id(Api api, String reference) {
        return String.valueOf(api.id(this, reference));
    }

    Exit list(Api api, Output out, Map<String, Object> filters, @Nullable Integer limit) {
        return out.list(
                api.list(all(), filters, Objects.requireNonNullElse(limit, Integer.MAX_VALUE)),
                "ID,NAME,STATUS,NEXT FIRE,LAST RESULT,SCHEDULE",
                each -> List.of(
                        each.text("id"),
                        each.named("name"),
                        status(each),
                        each.time("nextFireAt"),
                        each.object("lastResult").text("state"),
                        each.text("scheduleDescription").isEmpty() ? "On demand" : each.text("scheduleDescription")));
    }

    Exit pause(Api api, Output out, String reference, PauseOptions pause) {
        return tellStatus(out, api.post(path(api, reference) + "/pause", pause.order()));
    }

    Exit resume(Api api, Output out, String reference) {
        return tellStatus(out, api.post(path(api, reference) + "/resume", Map.of()));
    }

    private static Exit tellStatus(Output out, Item changed) {
        return out.show(changed, () -> out.line(changed.named("name") + " is " + status(changed)));
    }

    Exit trigger(Api api, Output out, String reference, Map<String, Object> order, Wait wait) {
        boolean waits = wait.start();
        Item made = api.post(path(api, reference) + "/trigger", order);
        String id = made.text(this == JOB ? "fireId" : "flowRunId");
        String told = (this == JOB ? "Fire " : "Flow run ")
                + id
                + (made.is("duplicate") ? " was triggered before" : " triggered");
        if (!waits) {
            return out.show(made, () -> out.line(told));
        }
        out.remark(told);
        return this == JOB ? new FireWatch(api, out, wait).follow(id) : FlowRunsCommand.follow(api, out, wait, id);
    }

    private static String status(Item job) {
        if (!job.text("problem").isEmpty()) {
            return "flagged";
        }
        return !job.is("enabled") ? "paused" : job.is("finished") ? "finished" : "enabled";
    }

    private String all() {
        return Words.of(this) + "s";
    }
}
