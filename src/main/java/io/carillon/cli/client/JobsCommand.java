package io.carillon.cli.client;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "jobs", description = "List, show, trigger, pause and resume jobs.")
public final class JobsCommand {
    @Command(description = "List jobs.")
    int list(
            @Option(names = "--group", paramLabel = "NAME", description = "Only this group's.") @Nullable String group,
            @Option(
                            names = "--search",
                            paramLabel = "TEXT",
                            description = "Part of the name, description, handler or owner.")
                    @Nullable
                    String search,
            @Option(
                            names = "--state",
                            paramLabel = "STATE",
                            description = "failing, finished, flagged, running or waiting.")
                    @Nullable
                    String state,
            @Option(names = "--paused", description = "Only paused ones.") boolean paused,
            @Option(names = "--limit", paramLabel = "N", description = "Default: all.") @Nullable Integer limit,
            @Mixin Client client) {
        Map<String, Object> filters =
                Api.fields("group", group, "q", search, "state", state, "enabled", paused ? "false" : null);
        return client.run((api, out) -> Named.JOB.list(api, out, filters, limit));
    }

    @Command(description = "Run a job for past dates, oldest first.")
    int backfill(
            @Parameters(paramLabel = "JOB", description = Named.HELP) String reference,
            @Mixin BackfillOptions range,
            @Mixin Client client) {
        return client.run((api, out) -> range.send(api, out, Named.JOB.path(api, reference), false));
    }

    @Command(description = "Show a job's settings and its last runs.")
    int show(@Parameters(paramLabel = "JOB", description = Named.HELP) String reference, @Mixin Client client) {
        return client.run((api, out) -> {
            Item job = api.get(Named.JOB.path(api, reference) + "?recent=5");
            return out.show(job, () -> {
                out.details(job, "recentRuns");
                if (!job.list("recentRuns").isEmpty()) {
                    out.line("");
                    out.table(
                            "RUN,STATE,SCHEDULED,TOOK",
                            job.items("recentRuns"),
                            run -> List.of(run.text("id"), run.text("state"), run.time("scheduledAt"), run.took()));
                }
            });
        });
    }

    @Command(description = "Fire a job once. With --wait, follow its log.")
    int trigger(
            @Parameters(paramLabel = "JOB", description = Named.HELP) String reference,
            @Option(names = "--param", paramLabel = "TEXT", description = "In place of the job's parameter.") @Nullable
                    String param,
            @Option(
                            names = "--at",
                            paramLabel = "INSTANT",
                            description = "Such as 2027-01-31T18:30:00+08:00. Default: now.")
                    @Nullable
                    String at,
            @Option(names = "--executor", paramLabel = "ADDRESS", description = "Run on this executor.") @Nullable
                    String executor,
            @Mixin WorkOrder work,
            @Mixin Wait wait,
            @Mixin Client client) {
        Map<String, Object> order = work.keyed(Api.fields("param", param, "at", at, "executor", executor));
        return client.run((api, out) -> Named.JOB.trigger(api, out, reference, order, wait));
    }

    @Command(description = "Stop firing a job by its schedule.")
    int pause(
            @Parameters(paramLabel = "JOB", description = Named.HELP) String reference,
            @Mixin PauseOptions pause,
            @Mixin Client client) {
        return client.run((api, out) -> Named.JOB.pause(api, out, reference, pause));
    }

    @Command(description = "Fire a job by its schedule again.")
    int resume(@Parameters(paramLabel = "JOB", description = Named.HELP) String reference, @Mixin Client client) {
        return client.run((api, out) -> Named.JOB.resume(api, out, reference));
    }
}
